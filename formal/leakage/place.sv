// The places that hold data. Each says whether the coming clock edge takes it directly from one value to
// another, neither of them zero. PDR learns a flag far sooner than each bit of a word, hence `zero_q`.

// Flip-flops of the design.
module isecheck_flip_flops #(
  parameter WIDTH = 32
) (
  input  logic             clk_i,
  input  logic [WIDTH-1:0] old_i,
  input  logic [WIDTH-1:0] new_i,
  output logic             direct_o
);
  // This is old_i == 0, from the first edge on. The second term changes nothing, but spares PDR the proof
  // that the flag and the bits agree.
  logic zero_q = 1'b0;
  always_ff @(posedge clk_i) zero_q <= new_i == 0 || (zero_q && new_i == old_i);

  assign direct_o = !zero_q && new_i != 0 && new_i != old_i;
endmodule

// A model of a word. Unless it is Exact, it remembers only a zero, and otherwise holds any value.
module isecheck_word #(
  parameter Exact = 0
) (
  input  logic        clk_i,
  input  logic [31:0] any_i,
  input  logic        write_i,
  input  logic [31:0] value_i,
  // It stands for another word from the next cycle on.
  input  logic        moves_i,
  output logic [31:0] old_o,
  output logic [31:0] new_o,
  output logic        direct_o
);
  logic        zero_q = 1'b0;
  logic [31:0] value_q;
  always_ff @(posedge clk_i) begin
    zero_q <= !moves_i && (write_i ? value_i == 0 : zero_q);
    if (write_i) value_q <= value_i;
  end

  assign old_o    = Exact ? value_q : zero_q ? 32'd0 : any_i;
  assign new_o    = write_i ? value_i : old_o;
  assign direct_o = write_i && old_o != 0 && value_i != 0 && value_i != old_o;
endmodule
