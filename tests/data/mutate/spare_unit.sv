// The unit of tests/data/core/blend, with a spare datapath that no legal word uses.
// With LOOSE it ignores funct3, and so claims words that do use it.
module spare_unit (
  input  logic [31:0] insn_i,
  input  logic [31:0] rs1_i, rs2_i, rs3_i,
  output logic        claim_o,
  output logic [31:0] rd_o
);
  logic legal, right_form;
  logic [31:0] spare, result;
  assign right_form = {insn_i[26:25], insn_i[6:0]} == 9'b11_1011011;
  assign legal      = insn_i[14:12] == 3'b111;
  assign spare      = rs1_i & rs2_i;
`ifdef WRONG
  assign result = rs3_i ^ (rs1_i + rs2_i);
`else
  assign result = rs3_i ^ (rs1_i - rs2_i);
`endif

`ifdef LOOSE
  assign claim_o = right_form;
`else
  assign claim_o = right_form && legal;
`endif
  assign rd_o = !right_form ? 'x : legal ? result : spare;
endmodule
