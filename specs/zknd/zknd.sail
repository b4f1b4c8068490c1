// Zknd: AES decryption, one byte of a round at a time. These are the RV32 instructions only.
// From "RISC-V Cryptography Extensions, Volume I: Scalar & Entropy Source Instructions".

enum clause extension = Ext_Zknd
function clause currentlyEnabled(Ext_Zknd) = hartSupports(Ext_Zknd)

// InvSubBytes: the inverse of the affine map, then inversion.
function zknd_sbox(x : bits(8)) -> bits(8) = aes32_invert((x <<< 1) ^ (x <<< 3) ^ (x <<< 6) ^ 0x05)

// InvMixColumns of a column that has x in row 0 and zero elsewhere. Row 0 is the low byte.
function zknd_mix(x : bits(8)) -> bits(32) =
  aes32_multiply(x, 0x0B) @ aes32_multiply(x, 0x0D) @ aes32_multiply(x, 0x09) @ aes32_multiply(x, 0x0E)

// *****************************************************************
// For the final round, which has no InvMixColumns.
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
// For the middle rounds.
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
