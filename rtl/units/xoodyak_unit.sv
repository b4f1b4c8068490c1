// The effect of a column parity in Xoodoo's theta step: xoodyak.xorrol.
module xoodyak_unit (
  input  logic [31:0] insn_i,
  input  logic [31:0] rs1_i,
  input  logic [31:0] rs2_i,
  output logic        claim_o,
  output logic [31:0] rd_o
);
  import ise_pkg::*;

  localparam logic [6:0] Funct7Xorrol = 7'b0100000;

  assign claim_o = is_two_source(insn_i, OpcodeCustom1) && insn_i[31:25] == Funct7Xorrol;
  assign rd_o    = rol32(rs1_i, 5) ^ rol32(rs2_i, 14);

endmodule
