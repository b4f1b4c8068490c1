// The M extension, from the prose of the ISA manual.
module m_unit #(
  parameter int XLEN = 32
) (
  input  logic [31:0]     insn_i,
  input  logic [XLEN-1:0] rs1_i, rs2_i,
  output logic            claim_o,
  output logic [XLEN-1:0] rd_o
);
  logic [2:0] funct3;
  logic is_word;
  assign {funct3, is_word} = {insn_i[14:12], insn_i[3]};
  assign claim_o = insn_i[31:25] == 1 && insn_i[6:0] ==? 7'b011?011
                && (!is_word || (XLEN == 64 && (funct3 == 0 || funct3[2])));

  logic signed [XLEN:0] a, b, quotient, remainder;
  logic signed [2*XLEN-1:0] product;
  logic a_signed, b_signed;
  assign a_signed = funct3[2] ? !funct3[0] : funct3 != 3;
  assign b_signed = funct3[2] ? !funct3[0] : !funct3[1];
  assign a = is_word ? (XLEN + 1)'(signed'({a_signed & rs1_i[31], rs1_i[31:0]})) : {a_signed & rs1_i[XLEN-1], rs1_i};
  assign b = is_word ? (XLEN + 1)'(signed'({b_signed & rs2_i[31], rs2_i[31:0]})) : {b_signed & rs2_i[XLEN-1], rs2_i};
  assign product   = a * b;
  assign quotient  = b == 0 ? -1 : a / b;
  assign remainder = b == 0 ? a : a % b;

  logic [XLEN-1:0] result;
  assign result = funct3[2] ? XLEN'(funct3[1] ? remainder : quotient) : product[(funct3 == 0 ? 0 : XLEN)+:XLEN];
  assign rd_o   = is_word ? XLEN'(signed'(result[31:0])) : result;
endmodule
