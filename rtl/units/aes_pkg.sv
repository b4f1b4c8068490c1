// The field arithmetic and decoder that the AES units share. SM4's unit borrows the inverter.
//
// Inversion, the costly part of either S-box, is done in GF(2^4)[y] modulo y^2 + y + Lambda, where
// it takes a few 4-bit multipliers in place of a table of 256 bytes.
package aes_pkg;
  import ise_pkg::*;

  localparam logic [2:0] Funct3Aes = 3'b000;

  localparam logic [7:0] SboxConstant = 8'h63;
  localparam logic [3:0] Lambda       = 4'hc;

  // Changes of basis. Byte i is the image of bit i. ToTower lists the powers of 8'h5a, which is a
  // root of the AES polynomial in the tower field.
  localparam logic [7:0][7:0] ToTower   = 64'hda_4a_92_40_2c_23_5a_01;
  localparam logic [7:0][7:0] FromTower = 64'h82_10_e5_42_b0_5d_e0_01;

  // Inverses in GF(2^4), with entry 0 on the right.
  localparam logic [15:0][3:0] Gf16Inverse = 64'h834a_5c2f_67bd_e910;

  // The top two bits of funct7 select a byte, and the other five name the instruction.
  function automatic logic is_aes32(insn_t insn, logic [4:0] funct5);
    return has_form(insn, OpcodeOp, Funct3Aes) && insn.funct7[4:0] == funct5;
  endfunction

  // On RV64, all of funct7 names the instruction.
  function automatic logic is_aes64(insn_t insn, logic [6:0] funct7);
    return has_form(insn, OpcodeOp, Funct3Aes) && insn.funct7 == funct7;
  endfunction

  function automatic logic [7:0] rol8(logic [7:0] b, int distance);
    return (b << distance) | (b >> (8 - distance));
  endfunction

  // Multiplies by x in the AES field.
  function automatic logic [7:0] xtime(logic [7:0] b);
    return {b[6:0], 1'b0} ^ (8'h1b & {8{b[7]}});
  endfunction

  function automatic logic [7:0] change_basis(logic [7:0][7:0] images, logic [7:0] b);
    logic [7:0] image;
    image = '0;
    for (int i = 0; i < 8; i++) image ^= images[i] & {8{b[i]}};
    return image;
  endfunction

  // An element's inverse is its conjugate divided by its norm, which lies in GF(2^4).
  function automatic logic [7:0] invert_in_tower(logic [7:0] b);
    logic [3:0] high, low, norm, scale;
    {high, low} = b;
    norm        = gf16_mul(gf16_mul(high, high), Lambda) ^ gf16_mul(high ^ low, low);
    scale       = Gf16Inverse[norm];
    return {gf16_mul(high, scale), gf16_mul(high ^ low, scale)};
  endfunction

  function automatic logic [7:0] invert(logic [7:0] b);
    return change_basis(FromTower, invert_in_tower(change_basis(ToTower, b)));
  endfunction

  function automatic logic [7:0] affine(logic [7:0] v);
    return v ^ rol8(v, 1) ^ rol8(v, 2) ^ rol8(v, 3) ^ rol8(v, 4) ^ SboxConstant;
  endfunction

  function automatic logic [7:0] inverse_affine(logic [7:0] b);
    logic [7:0] v;
    v = b ^ SboxConstant;
    return rol8(v, 1) ^ rol8(v, 3) ^ rol8(v, 6);
  endfunction

  function automatic logic [7:0] sbox(logic [7:0] b);
    return affine(invert(b));
  endfunction

  function automatic logic [7:0] inverse_sbox(logic [7:0] b);
    return invert(inverse_affine(b));
  endfunction

  // Each row gains the sum of all four, and twice the sum of itself and the next.
  function automatic logic [3:0][7:0] mix_column(logic [3:0][7:0] rows);
    logic [3:0][7:0] mixed;
    logic [7:0]      sum;
    sum = rows[0] ^ rows[1] ^ rows[2] ^ rows[3];
    for (int r = 0; r < 4; r++) mixed[r] = rows[r] ^ sum ^ xtime(rows[r] ^ rows[(r+1)%4]);
    return mixed;
  endfunction

  // InvMixColumns is MixColumns after a product with the sparse polynomial 4 y^2 + 5.
  function automatic logic [3:0][7:0] inverse_mix_column(logic [3:0][7:0] rows);
    logic [7:0] even, odd;
    even = xtime(xtime(rows[0] ^ rows[2]));
    odd  = xtime(xtime(rows[1] ^ rows[3]));
    return mix_column(rows ^ {2{odd, even}});
  endfunction

endpackage
