// Zknd, AES decryption, in its RV32 form: aes32dsi and aes32dsmi.
//
// Both use one inverse S-box and one byte rotator. The final round's aes32dsi bypasses
// InvMixColumns.
module zknd_unit (
  input  logic [31:0] insn_i,
  input  logic [31:0] rs1_i,
  input  logic [31:0] rs2_i,
  output logic        claim_o,
  output logic [31:0] rd_o
);
  import ise_pkg::*;
  import aes_pkg::*;

  localparam logic [4:0] Funct5Dsi  = 5'b10101;
  localparam logic [4:0] Funct5Dsmi = 5'b10111;

  logic       mix;
  logic [4:0] byte_lsb;
  assign mix      = is_aes32(insn_i, Funct5Dsmi);
  assign claim_o  = mix || is_aes32(insn_i, Funct5Dsi);
  assign byte_lsb = {insn_i[31:30], 3'b000};

  // The substituted byte, times 1, 2, 4, 8 and 9.
  logic [7:0] s1, s2, s4, s8, s9;
  assign s1 = inverse_sbox(8'(rs2_i >> byte_lsb));
  assign s2 = xtime(s1);
  assign s4 = xtime(s2);
  assign s8 = xtime(s4);
  assign s9 = s8 ^ s1;

  logic [31:0] column;
  assign column = mix ? {s9 ^ s2, s9 ^ s4, s9, s8 ^ s4 ^ s2} : 32'(s1);
  assign rd_o   = rs1_i ^ rol32(column, byte_lsb);

endmodule
