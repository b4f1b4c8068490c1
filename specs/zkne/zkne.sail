// Zkne: AES encryption, one byte of a round at a time. These are the RV32 instructions only.
// From "RISC-V Cryptography Extensions, Volume I: Scalar & Entropy Source Instructions".

enum clause extension = Ext_Zkne
function clause currentlyEnabled(Ext_Zkne) = hartSupports(Ext_Zkne)

// SubBytes: inversion, then an affine map.
function zkne_sbox(x : bits(8)) -> bits(8) = {
  let b = aes32_invert(x);
  b ^ (b <<< 1) ^ (b <<< 2) ^ (b <<< 3) ^ (b <<< 4) ^ 0x63
}

// MixColumns of a column that has x in row 0 and zero elsewhere. Row 0 is the low byte.
function zkne_mix(x : bits(8)) -> bits(32) = aes32_multiply(x, 0x03) @ x @ x @ aes32_multiply(x, 0x02)

// *****************************************************************
// For the final round, which has no MixColumns.
union clause instruction = ZKNE_AES32ESI : (bits(2), regidx, regidx, regidx)

mapping clause encdec = ZKNE_AES32ESI(bs, rs2, rs1, rd)
  <-> bs @ 0b10001 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b000 @ encdec_reg(rd) @ 0b0110011
  when currentlyEnabled(Ext_Zkne) & xlen == 32

mapping clause assembly = ZKNE_AES32ESI(bs, rs2, rs1, rd)
  <-> "aes32esi" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2) ^ sep() ^ hex_bits_2(bs)

function clause execute ZKNE_AES32ESI(bs, rs2, rs1, rd) = {
  let substituted = zkne_sbox(aes32_select_byte(X(rs2)[31..0], bs));
  X(rd) = sign_extend(aes32_accumulate(X(rs1)[31..0], 0x000000 @ substituted, bs));
  RETIRE_SUCCESS
}

// *****************************************************************
// For the middle rounds.
union clause instruction = ZKNE_AES32ESMI : (bits(2), regidx, regidx, regidx)

mapping clause encdec = ZKNE_AES32ESMI(bs, rs2, rs1, rd)
  <-> bs @ 0b10011 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b000 @ encdec_reg(rd) @ 0b0110011
  when currentlyEnabled(Ext_Zkne) & xlen == 32

mapping clause assembly = ZKNE_AES32ESMI(bs, rs2, rs1, rd)
  <-> "aes32esmi" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2) ^ sep() ^ hex_bits_2(bs)

function clause execute ZKNE_AES32ESMI(bs, rs2, rs1, rd) = {
  let substituted = zkne_sbox(aes32_select_byte(X(rs2)[31..0], bs));
  X(rd) = sign_extend(aes32_accumulate(X(rs1)[31..0], zkne_mix(substituted), bs));
  RETIRE_SUCCESS
}
