// Zknd: AES decryption, by the byte on RV32 and by half of the state on RV64.
// From "RISC-V Cryptography Extensions, Volume I: Scalar & Entropy Source Instructions".

enum clause extension = Ext_Zknd
function clause currentlyEnabled(Ext_Zknd) = hartSupports(Ext_Zknd)

// The inverse S-box, in the standard's order.
let zknd_table : vector(256, bits(8)) = [
  0x52, 0x09, 0x6A, 0xD5, 0x30, 0x36, 0xA5, 0x38, 0xBF, 0x40, 0xA3, 0x9E, 0x81, 0xF3, 0xD7, 0xFB,
  0x7C, 0xE3, 0x39, 0x82, 0x9B, 0x2F, 0xFF, 0x87, 0x34, 0x8E, 0x43, 0x44, 0xC4, 0xDE, 0xE9, 0xCB,
  0x54, 0x7B, 0x94, 0x32, 0xA6, 0xC2, 0x23, 0x3D, 0xEE, 0x4C, 0x95, 0x0B, 0x42, 0xFA, 0xC3, 0x4E,
  0x08, 0x2E, 0xA1, 0x66, 0x28, 0xD9, 0x24, 0xB2, 0x76, 0x5B, 0xA2, 0x49, 0x6D, 0x8B, 0xD1, 0x25,
  0x72, 0xF8, 0xF6, 0x64, 0x86, 0x68, 0x98, 0x16, 0xD4, 0xA4, 0x5C, 0xCC, 0x5D, 0x65, 0xB6, 0x92,
  0x6C, 0x70, 0x48, 0x50, 0xFD, 0xED, 0xB9, 0xDA, 0x5E, 0x15, 0x46, 0x57, 0xA7, 0x8D, 0x9D, 0x84,
  0x90, 0xD8, 0xAB, 0x00, 0x8C, 0xBC, 0xD3, 0x0A, 0xF7, 0xE4, 0x58, 0x05, 0xB8, 0xB3, 0x45, 0x06,
  0xD0, 0x2C, 0x1E, 0x8F, 0xCA, 0x3F, 0x0F, 0x02, 0xC1, 0xAF, 0xBD, 0x03, 0x01, 0x13, 0x8A, 0x6B,
  0x3A, 0x91, 0x11, 0x41, 0x4F, 0x67, 0xDC, 0xEA, 0x97, 0xF2, 0xCF, 0xCE, 0xF0, 0xB4, 0xE6, 0x73,
  0x96, 0xAC, 0x74, 0x22, 0xE7, 0xAD, 0x35, 0x85, 0xE2, 0xF9, 0x37, 0xE8, 0x1C, 0x75, 0xDF, 0x6E,
  0x47, 0xF1, 0x1A, 0x71, 0x1D, 0x29, 0xC5, 0x89, 0x6F, 0xB7, 0x62, 0x0E, 0xAA, 0x18, 0xBE, 0x1B,
  0xFC, 0x56, 0x3E, 0x4B, 0xC6, 0xD2, 0x79, 0x20, 0x9A, 0xDB, 0xC0, 0xFE, 0x78, 0xCD, 0x5A, 0xF4,
  0x1F, 0xDD, 0xA8, 0x33, 0x88, 0x07, 0xC7, 0x31, 0xB1, 0x12, 0x10, 0x59, 0x27, 0x80, 0xEC, 0x5F,
  0x60, 0x51, 0x7F, 0xA9, 0x19, 0xB5, 0x4A, 0x0D, 0x2D, 0xE5, 0x7A, 0x9F, 0x93, 0xC9, 0x9C, 0xEF,
  0xA0, 0xE0, 0x3B, 0x4D, 0xAE, 0x2A, 0xF5, 0xB0, 0xC8, 0xEB, 0xBB, 0x3C, 0x83, 0x53, 0x99, 0x61,
  0x17, 0x2B, 0x04, 0x7E, 0xBA, 0x77, 0xD6, 0x26, 0xE1, 0x69, 0x14, 0x63, 0x55, 0x21, 0x0C, 0x7D
]

function zknd_sbox(x : bits(8)) -> bits(8) = zknd_table[unsigned(~(x))]

function zknd_substitute_column(c : bits(32)) -> bits(32) =
  zknd_sbox(c[31..24]) @ zknd_sbox(c[23..16]) @ zknd_sbox(c[15..8]) @ zknd_sbox(c[7..0])

// InvMixColumns of a column that has x in row 0 and zero elsewhere.
function zknd_mix(x : bits(8)) -> bits(32) =
  aes_field_multiply(x, 0x0B) @ aes_field_multiply(x, 0x0D) @
  aes_field_multiply(x, 0x09) @ aes_field_multiply(x, 0x0E)

function zknd_mix_column(c : bits(32)) -> bits(32) =
  zknd_mix(c[7..0]) ^ (zknd_mix(c[15..8]) <<< 8) ^ (zknd_mix(c[23..16]) <<< 16) ^ (zknd_mix(c[31..24]) <<< 24)

// Columns 0 and 1 after InvShiftRows and InvSubBytes.
function zknd_half_round(low : xlenbits, high : xlenbits) -> (bits(32), bits(32)) = {
  let (c0, c1, c2, c3) = aes64_columns(low, high);
  (zknd_substitute_column(aes_diagonal(c0, c3, c2, c1)), zknd_substitute_column(aes_diagonal(c1, c0, c3, c2)))
}

// *****************************************************************
/*! AES decryption, one byte of the final round.

    Applies the inverse S-box to byte `bs` of `rs2`, and adds the result to row `bs` of the column in
    `rs1`. */
union clause instruction = ZKND_AES32DSI : (bits(2), regidx, regidx, regidx)

mapping clause encdec = ZKND_AES32DSI(bs, rs2, rs1, rd)
  <-> bs @ 0b10101 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b000 @ encdec_reg(rd) @ 0b0110011
  when currentlyEnabled(Ext_Zknd) & xlen == 32

mapping clause assembly = ZKND_AES32DSI(bs, rs2, rs1, rd)
  <-> "aes32dsi" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2) ^ sep() ^ hex_bits_2(bs)

function clause execute ZKND_AES32DSI(bs, rs2, rs1, rd) = {
  let substituted = zknd_sbox(aes32_select_byte(X(rs2)[31..0], bs));
  X(rd) = sign_extend(aes32_accumulate(X(rs1)[31..0], 0x000000 @ substituted, bs));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! AES decryption, one byte of a middle round.

    Applies the inverse S-box to byte `bs` of `rs2`, and adds to the column in `rs1` what InvMixColumns
    makes of that value in row `bs`. */
union clause instruction = ZKND_AES32DSMI : (bits(2), regidx, regidx, regidx)

mapping clause encdec = ZKND_AES32DSMI(bs, rs2, rs1, rd)
  <-> bs @ 0b10111 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b000 @ encdec_reg(rd) @ 0b0110011
  when currentlyEnabled(Ext_Zknd) & xlen == 32

mapping clause assembly = ZKND_AES32DSMI(bs, rs2, rs1, rd)
  <-> "aes32dsmi" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2) ^ sep() ^ hex_bits_2(bs)

function clause execute ZKND_AES32DSMI(bs, rs2, rs1, rd) = {
  let substituted = zknd_sbox(aes32_select_byte(X(rs2)[31..0], bs));
  X(rd) = sign_extend(aes32_accumulate(X(rs1)[31..0], zknd_mix(substituted), bs));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! AES decryption, half of the final round.

    `rs1` holds columns 0 and 1 of the state, and `rs2` columns 2 and 3. The result is columns 0 and 1
    after InvShiftRows and InvSubBytes. With the sources exchanged, it gives columns 2 and 3. The round
    key is not added. */
union clause instruction = ZKND_AES64DS : (regidx, regidx, regidx)

mapping clause encdec = ZKND_AES64DS(rs2, rs1, rd)
  <-> 0b0011101 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b000 @ encdec_reg(rd) @ 0b0110011
  when currentlyEnabled(Ext_Zknd) & xlen == 64

mapping clause assembly = ZKND_AES64DS(rs2, rs1, rd)
  <-> "aes64ds" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute ZKND_AES64DS(rs2, rs1, rd) = {
  let (low, high) = zknd_half_round(X(rs1), X(rs2));
  X(rd) = trunc(high @ low);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! AES decryption, half of a middle round.

    `rs1` holds columns 0 and 1 of the state, and `rs2` columns 2 and 3. The result is columns 0 and 1
    after InvShiftRows, InvSubBytes and InvMixColumns. With the sources exchanged, it gives columns 2
    and 3. The round key is not added. */
union clause instruction = ZKND_AES64DSM : (regidx, regidx, regidx)

mapping clause encdec = ZKND_AES64DSM(rs2, rs1, rd)
  <-> 0b0011111 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b000 @ encdec_reg(rd) @ 0b0110011
  when currentlyEnabled(Ext_Zknd) & xlen == 64

mapping clause assembly = ZKND_AES64DSM(rs2, rs1, rd)
  <-> "aes64dsm" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute ZKND_AES64DSM(rs2, rs1, rd) = {
  let (low, high) = zknd_half_round(X(rs1), X(rs2));
  X(rd) = trunc(zknd_mix_column(high) @ zknd_mix_column(low));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! AES InvMixColumns of two columns.

    Applies InvMixColumns to each half of `rs1`. That turns half of a round key into the form that the
    equivalent inverse cipher needs. */
union clause instruction = ZKND_AES64IM : (regidx, regidx)

mapping clause encdec = ZKND_AES64IM(rs1, rd)
  <-> 0b001100000000 @ encdec_reg(rs1) @ 0b001 @ encdec_reg(rd) @ 0b0010011
  when currentlyEnabled(Ext_Zknd) & xlen == 64

mapping clause assembly = ZKND_AES64IM(rs1, rd)
  <-> "aes64im" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1)

function clause execute ZKND_AES64IM(rs1, rd) = {
  let columns : bits(64) = zero_extend(X(rs1));
  X(rd) = trunc(zknd_mix_column(columns[63..32]) @ zknd_mix_column(columns[31..0]));
  RETIRE_SUCCESS
}
