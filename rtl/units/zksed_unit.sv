// Zksed, the block cipher SM4, in its RV32 or RV64 form: sm4ed and sm4ks.
//
// The S-box is no table here. It is an inversion modulo x^8 + x^7 + x^6 + x^5 + x^4 + x^2 + 1
// between two affine maps, and the inversion is done in the tower field of the AES units.
module zksed_unit #(
  parameter int unsigned XLEN = 32
) (
  input  logic [31:0]     insn_i,
  input  logic [XLEN-1:0] rs1_i,
  input  logic [XLEN-1:0] rs2_i,
  output logic            claim_o,
  output logic [XLEN-1:0] rd_o
);
  import ise_pkg::*;
  import aes_pkg::*;

  if (XLEN != 32 && XLEN != 64) begin : gen_bad_parameter
    $error("XLEN must be 32 or 64");
  end

  localparam logic [4:0] Funct5Ed = 5'b11000;
  localparam logic [4:0] Funct5Ks = 5'b11010;

  // Byte i is the image of bit i. 8'h87 is a root of SM4's polynomial in the tower field.
  localparam logic [7:0][7:0] Sm4ToTower   = 64'h2b_f1_44_f5_cb_c9_87_01;
  localparam logic [7:0][7:0] Sm4FromTower = 64'h5f_70_a7_c9_2a_50_0c_01;

  function automatic logic [7:0] sm4_affine(logic [7:0] v);
    return v ^ rol8(v, 1) ^ rol8(v, 3) ^ rol8(v, 6) ^ rol8(v, 7) ^ 8'hd3;
  endfunction

  // The encoding has the form of AES's on RV32.
  logic       key_schedule;
  logic [4:0] byte_lsb;
  assign key_schedule = is_aes32(insn_i, Funct5Ks);
  assign claim_o      = key_schedule || is_aes32(insn_i, Funct5Ed);
  assign byte_lsb     = {insn_i[31:30], 3'b000};

  logic [7:0] in_tower, s;
  assign in_tower = change_basis(Sm4ToTower, sm4_affine(8'(rs2_i[31:0] >> byte_lsb)));
  assign s        = sm4_affine(change_basis(Sm4FromTower, invert_in_tower(in_tower)));

  // What each linear map makes of the first byte in memory. Bits that a rotation pushes out of a
  // byte go to the byte before it.
  logic [31:0] for_round, for_key;
  assign for_round = {rol8(s, 2), rol8(s, 2), s ^ {6'b0, s[7:6]}, s ^ {s[5:0], 2'b0}};
  assign for_key   = {s[2:0], 5'b0, s[0], 2'b0, s[7:3], 1'b0, s[7:1], s};

  logic [31:0] result;
  assign result = rs1_i[31:0] ^ rol32(key_schedule ? for_key : for_round, byte_lsb);
  assign rd_o   = XLEN'(signed'(result));

  logic unused_operand_bits;
  assign unused_operand_bits = ^{rs1_i, rs2_i};

endmodule
