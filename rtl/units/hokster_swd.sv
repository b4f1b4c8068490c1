// HOKSTER's swd: a left rotation in six calls. The third waits one cycle to rotate by bytes, and
// one to rotate by bits.
module hokster_swd
  import ise_pkg::*;
(
  input  logic            clk_i,
  input  logic            rst_ni,

  input  logic            call_i,
  input  logic [1:0][7:0] pair_i,
  output logic            waiting_o,
  output logic [7:0]      answer_o,   // to the last call, once it has stopped waiting

  output logic [2:0]      calls_o,
  output logic [3:0][7:0] word_o,
  output logic [7:0]      stale_o
);
  logic [2:0]      calls_q;
  logic [1:0]      waits_q;
  logic [4:0]      amount_q;
  logic [3:0][7:0] word_q, by_bytes, by_bits;
  logic [7:0]      stale_q;

  assign by_bytes = rol32(word_q, {amount_q[4:3], 3'b0});
  assign by_bits  = rol32(word_q, {2'b0, amount_q[2:0]});

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      calls_q <= '0;
      waits_q <= '0;
      word_q  <= '0;
      stale_q <= '0;
    end else begin
      waits_q <= {waits_q[0], call_i && calls_q == 3'd2};
      if (call_i) calls_q <= calls_q == 3'd5 ? '0 : calls_q + 1'b1;
      if (call_i && calls_q == 3'd0) word_q[1:0] <= pair_i;
      if (call_i && calls_q == 3'd1) word_q[3:2] <= pair_i;
      if (waits_q[0]) word_q <= by_bytes;
      if (waits_q[1]) {word_q, stale_q} <= {by_bits, by_bits[0]};
    end
  end

  always_ff @(posedge clk_i) if (call_i) amount_q <= pair_i[0][4:0];

  assign waiting_o = |waits_q;
  assign answer_o  = calls_q < 3'd3 ? stale_q : word_q[2'(3'd6 - calls_q)];
  assign calls_o   = calls_q;
  assign word_o    = word_q;
  assign stale_o   = stale_q;
endmodule
