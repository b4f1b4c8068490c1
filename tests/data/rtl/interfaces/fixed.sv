// Xoodyak's xorrol in two stages, with no handshake.
module fixed_unit (
  input  logic        clk_i, rst_ni, req_valid_i,
  input  logic [31:0] insn_i, rs1_i, rs2_i,
  output logic        claim_o, rsp_valid_o,
  output logic [31:0] rd_o
);
  logic [31:0] a_q, b_q;
  logic        valid_q;
  assign claim_o = (insn_i & 32'hfe00707f) == 32'h4000702b;
  wire [31:0] right = {a_q[26:0], a_q[31:27]} ^ {b_q[17:0], b_q[31:18]};

  always_ff @(posedge clk_i) begin
    {a_q, b_q} <= {rs1_i, rs2_i};
    rd_o <= right;
    {rsp_valid_o, valid_q} <= rst_ni ? {valid_q, req_valid_i && claim_o} : 2'b00;
  end
endmodule
