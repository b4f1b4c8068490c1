// Zkne, AES encryption, in its RV32 form: aes32esi and aes32esmi.
//
// Both use one S-box and one byte rotator. The final round's aes32esi bypasses MixColumns.
module zkne_unit (
  input  logic [31:0] insn_i,
  input  logic [31:0] rs1_i,
  input  logic [31:0] rs2_i,
  output logic        claim_o,
  output logic [31:0] rd_o
);
  import ise_pkg::*;
  import aes_pkg::*;

  localparam logic [4:0] Funct5Esi  = 5'b10001;
  localparam logic [4:0] Funct5Esmi = 5'b10011;

  logic       mix;
  logic [4:0] byte_lsb;
  assign mix      = is_aes32(insn_i, Funct5Esmi);
  assign claim_o  = mix || is_aes32(insn_i, Funct5Esi);
  assign byte_lsb = {insn_i[31:30], 3'b000};

  // The substituted byte, times 1 and 2.
  logic [7:0] s1, s2;
  assign s1 = sbox(8'(rs2_i >> byte_lsb));
  assign s2 = xtime(s1);

  logic [31:0] column;
  assign column = mix ? {s2 ^ s1, s1, s1, s2} : 32'(s1);
  assign rd_o   = rs1_i ^ rol32(column, byte_lsb);

endmodule
