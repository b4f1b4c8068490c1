// The Ascon ISE, with a latency that depends on the immediate, and a register that only some
// words load. It is not ready for the first cycles after reset.
module uneven_unit (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        req_valid_i,
  output logic        req_ready_o,
  input  logic [31:0] insn_i,
  input  logic [31:0] rs1_i,
  input  logic [31:0] rs2_i,
  output logic        claim_o,
  output logic        rsp_valid_o,
  input  logic        rsp_ready_i,
  output logic [31:0] rd_o
);
  logic [31:0] result, quick_q, slow_q;
  logic [1:0]  wait_q;
  logic        busy_q, is_slow_q, start;

  ascon_unit u_datapath (.insn_i, .rs1_i, .rs2_i, .claim_o, .rd_o(result));

  assign req_ready_o = !busy_q && wait_q == 0;
  assign rsp_valid_o = busy_q && wait_q == 0;
  assign start       = req_valid_i && req_ready_o && claim_o;
  assign rd_o        = is_slow_q ? slow_q : quick_q;

  always_ff @(posedge clk_i) begin
    if (start) is_slow_q <= insn_i[25];
    if (start && insn_i[25]) slow_q <= result;
    if (start && !insn_i[25]) quick_q <= result;

    if (!rst_ni)          {busy_q, wait_q} <= {1'b0, 2'd2};
    else if (start)       {busy_q, wait_q} <= {1'b1, insn_i[26:25]};
    else if (wait_q != 0) wait_q <= wait_q - 2'd1;
    else if (rsp_ready_i) busy_q <= 1'b0;
  end
endmodule
