// Xoodyak's xorrol on PCPI. It rotates rs2 by one bit a cycle, and takes longer than the core's timeout.
module pcpi_unit (
  input  logic        clk, resetn,
  input  logic        pcpi_valid,
  input  logic [31:0] pcpi_insn, pcpi_rs1, pcpi_rs2,
  output logic        pcpi_wr, pcpi_wait, pcpi_ready,
  output logic [31:0] pcpi_rd
);
  logic [4:0]  count_q;
  logic [31:0] b_q;
  wire        mine = pcpi_valid && (pcpi_insn & 32'hfe00707f) == 32'h4000702b;
  wire [31:0] right = {pcpi_rs1[26:0], pcpi_rs1[31:27]} ^ b_q;

  assign pcpi_wait  = count_q != 0;
  assign pcpi_ready = count_q == 19;
  assign pcpi_wr    = pcpi_ready;
  assign pcpi_rd    = right;

  always_ff @(posedge clk) begin
    b_q     <= count_q == 0 ? pcpi_rs2 : {b_q[0], b_q[31:1]};
    count_q <= resetn && mine && !pcpi_ready ? count_q + 5'd1 : 5'd0;
  end
endmodule
