// xoodyak.xorrol with no latency, and a skid buffer for an answer that is stalled.
module skid_unit (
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
  logic [31:0] result, held_q;
  logic        full_q;

  xoodyak_unit u_datapath (.insn_i, .rs1_i, .rs2_i, .claim_o, .rd_o(result));

  assign req_ready_o = !full_q;
  assign rsp_valid_o = full_q || (req_valid_i && claim_o);
  assign rd_o        = full_q ? held_q : result;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {full_q, held_q} <= '0;
    else         {full_q, held_q} <= {rsp_valid_o && !rsp_ready_i, rd_o};
  end
endmodule
