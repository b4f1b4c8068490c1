// The Ascon unit with faults that the architectural tests must find.

// ascon.sigma.lo is wrong for immediate 3, and ascon.sigma.hi takes the undefined immediate 21.
module wrong_immediates (
  input  logic [31:0] insn_i, rs1_i, rs2_i,
  output logic        claim_o,
  output logic [31:0] rd_o
);
  logic [31:0] insn, result;

  assign insn = insn_i[31:25] == {2'b01, 5'd21} ? {2'b01, 5'd0, insn_i[24:0]} : insn_i;
  ascon_unit right (.insn_i(insn), .rs1_i, .rs2_i, .claim_o, .rd_o(result));
  assign rd_o = result ^ (insn_i[31:25] == {2'b00, 5'd3} ? 32'h20 : 32'h0);
endmodule

// ascon.sigma.hi is wrong when rs2 is gp, ascon.sigma.lo is missed when rd is sp, and bit 12 is ignored.
module wrong_registers (
  input  logic [31:0] insn_i, rs1_i, rs2_i,
  output logic        claim_o,
  output logic [31:0] rd_o
);
  logic        claim;
  logic [31:0] result;

  ascon_unit right (.insn_i(insn_i | 32'h1000), .rs1_i, .rs2_i, .claim_o(claim), .rd_o(result));
  assign claim_o = claim && (insn_i[30] || insn_i[12:7] != {1'b1, 5'd2});
  assign rd_o    = insn_i[30] && insn_i[24:20] == 5'd3 ? ~result : result;
endmodule
