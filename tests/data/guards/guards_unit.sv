// A right unit for guards.sail.
module guards_unit (
  input  logic [31:0] insn_i, rs1_i, rs2_i,
  output logic        claim_o,
  output logic [31:0] rd_o
);
  wire [4:0] rd = insn_i[11:7], rs1 = insn_i[19:15], rs2 = insn_i[24:20];
  wire [6:0] funct7 = insn_i[31:25];
  wire r_type = funct7 == 0 ? rd[0] && rs1[0] : funct7 == 1 ? rd == rs1 : funct7 == 2 && rd != rs2;
  wire i_type = insn_i[31:22] == 0 && rd != 0 && (rs2 != 0 || rs1 != 0);

  assign claim_o = insn_i[6:0] == 7'h0b && insn_i[14:13] == 2'b11 && (insn_i[12] ? r_type : i_type);
  assign rd_o = rs1_i + (insn_i[12] ? rs2_i : 32'(rs2));
endmodule
