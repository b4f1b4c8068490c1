// Takes every request of custom-1, and never answers.
module mute_unit (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic [31:0] insn_i,
  input  logic [31:0] rs1_i,
  input  logic [31:0] rs2_i,
  input  logic        req_valid_i,
  output logic        req_ready_o,
  output logic        rsp_valid_o,
  input  logic        rsp_ready_i,
  output logic        claim_o,
  output logic [31:0] rd_o
);
  assign claim_o = insn_i[6:0] == 7'h2b;
  assign req_ready_o = 1'b1;
  assign rsp_valid_o = 1'b0;

  always_ff @(posedge clk_i) rd_o <= rs1_i ^ rs2_i;
endmodule
