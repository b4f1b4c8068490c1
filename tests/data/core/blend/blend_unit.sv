// The unit of blend.sail.
module blend_unit (
  input  logic [31:0] insn_i,
  input  logic [31:0] rs1_i, rs2_i, rs3_i,
  output logic        claim_o,
  output logic [31:0] rd_o
);
  assign claim_o = insn_i ==? 32'b?????_11_?????_?????_111_?????_1011011;
  assign rd_o    = rs3_i ^ (rs1_i + ~rs2_i + 1);
endmodule
