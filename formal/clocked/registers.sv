// The unit's registers, which start with any value. One process a bit lets a proof drop those
// that its assertions cannot see.
module isecheck_registers #(
  parameter int Width = 1
) (
  input  logic             clk_i,
  input  logic [Width-1:0] d_i,
  output logic [Width-1:0] q_o
);
  for (genvar i = 0; i < Width; i++) begin : gen_bit
    always_ff @(posedge clk_i) q_o[i] <= d_i[i];
  end
endmodule

// Keeps the value that an input has in the first cycle.
module isecheck_constant #(
  parameter int Width = 1
) (
  input  logic             clk_i,
  input  logic [Width-1:0] choice_i,
  output logic [Width-1:0] value_o
);
  logic             chosen_q = 1'b0;
  logic [Width-1:0] value_q = '0;
  assign value_o = chosen_q ? value_q : choice_i;
  always_ff @(posedge clk_i) {chosen_q, value_q} <= {1'b1, value_o};
endmodule
