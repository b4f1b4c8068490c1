// The Ascon unit with two faults: bit 31 is wrong where rd is x13, and imm 5 is claimed.
module faulty_ascon (
  input  logic [31:0] insn_i,
  input  logic [31:0] rs1_i,
  input  logic [31:0] rs2_i,
  output logic        claim_o,
  output logic [31:0] rd_o
);
  logic [31:0] insn, rd;

  assign insn = insn_i[29:25] == 5'd5 ? insn_i ^ 32'h0200_0000 : insn_i;
  assign rd_o = rd ^ {insn_i[11:7] == 5'd13, 31'b0};

  ascon_unit right (.insn_i(insn), .rs1_i, .rs2_i, .claim_o, .rd_o(rd));
endmodule
