// xoodyak.xorrol behind one register.
module staged_unit (
  input  logic        clk_i, rst_ni, req_valid_i, rsp_ready_i,
  input  logic [31:0] insn_i, rs1_i, rs2_i,
  output logic        claim_o, req_ready_o, rsp_valid_o,
  output logic [31:0] rd_o
);
  logic [31:0] result_q;

  assign claim_o     = (insn_i & 32'hfe00707f) == 32'h4000702b;
  assign req_ready_o = !rsp_valid_o || rsp_ready_i;
  assign rd_o        = result_q;

  wire taken = req_valid_i && req_ready_o && claim_o;
  always_ff @(posedge clk_i) begin
    rsp_valid_o <= rst_ni && (taken || (rsp_valid_o && !rsp_ready_i));
    if (taken) result_q <= {rs1_i[26:0], rs1_i[31:27]} ^ {rs2_i[17:0], rs2_i[31:18]};
  end
endmodule
