// HOKSTER's amc: AES MixColumns in five calls, the second of which waits three cycles.
module hokster_amc
  import aes_pkg::*;
(
  input  logic            clk_i,
  input  logic            rst_ni,

  input  logic            call_i,
  input  logic [1:0][7:0] pair_i,
  output logic            waiting_o,
  output logic [7:0]      answer_o,   // to the last call, once it has stopped waiting

  output logic [2:0]      calls_o,
  output logic [3:0][7:0] column_o
);
  logic [2:0]      calls_q, waits_q;
  logic [3:0][7:0] column_q, mixed;
  logic [7:0]      parity;

  assign parity = column_q[0] ^ column_q[1] ^ column_q[2] ^ column_q[3];
  for (genvar row = 0; row < 4; row++) begin : gen_row
    assign mixed[row] = column_q[row] ^ parity ^ xtime(column_q[row] ^ column_q[(row + 1) % 4]);
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      calls_q  <= '0;
      waits_q  <= '0;
      column_q <= '0;
    end else begin
      waits_q <= {waits_q[1:0], call_i && calls_q == 3'd1};
      if (call_i) calls_q <= calls_q == 3'd4 ? '0 : calls_q + 1'b1;
      if (call_i && calls_q == 3'd0) column_q[1:0] <= pair_i;
      if (call_i && calls_q == 3'd1) column_q[3:2] <= pair_i;
      if (waits_q[2]) column_q <= mixed;
    end
  end

  assign waiting_o = |waits_q;
  assign answer_o  = calls_q == 3'd1 ? '0 : calls_q == 3'd0 ? column_q[0] : column_q[2'(3'd5 - calls_q)];
  assign calls_o   = calls_q;
  assign column_o  = column_q;
endmodule
