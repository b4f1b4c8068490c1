// Zkne: AES encryption, by the byte on RV32 and by half of the state on RV64.
// From "RISC-V Cryptography Extensions, Volume I: Scalar & Entropy Source Instructions".

enum clause extension = Ext_Zkne
function clause currentlyEnabled(Ext_Zkne) = hartSupports(Ext_Zkne)

// MixColumns of a column that has x in row 0 and zero elsewhere.
function zkne_mix(x : bits(8)) -> bits(32) = aes_field_multiply(x, 0x03) @ x @ x @ aes_field_multiply(x, 0x02)

function zkne_mix_column(c : bits(32)) -> bits(32) =
  zkne_mix(c[7..0]) ^ (zkne_mix(c[15..8]) <<< 8) ^ (zkne_mix(c[23..16]) <<< 16) ^ (zkne_mix(c[31..24]) <<< 24)

// Columns 0 and 1 after ShiftRows and SubBytes.
function zkne_half_round(low : xlenbits, high : xlenbits) -> (bits(32), bits(32)) = {
  let (c0, c1, c2, c3) = aes64_columns(low, high);
  (aes_substitute_column(aes_diagonal(c0, c1, c2, c3)), aes_substitute_column(aes_diagonal(c1, c2, c3, c0)))
}

// *****************************************************************
/*! AES encryption, one byte of the final round.

    Applies the S-box to byte `bs` of `rs2`, and adds the result to row `bs` of the column in `rs1`. */
union clause instruction = ZKNE_AES32ESI : (bits(2), regidx, regidx, regidx)

mapping clause encdec = ZKNE_AES32ESI(bs, rs2, rs1, rd)
  <-> bs @ 0b10001 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b000 @ encdec_reg(rd) @ 0b0110011
  when currentlyEnabled(Ext_Zkne) & xlen == 32

mapping clause assembly = ZKNE_AES32ESI(bs, rs2, rs1, rd)
  <-> "aes32esi" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2) ^ sep() ^ hex_bits_2(bs)

function clause execute ZKNE_AES32ESI(bs, rs2, rs1, rd) = {
  let substituted = aes_substitute(aes32_select_byte(X(rs2)[31..0], bs));
  X(rd) = sign_extend(aes32_accumulate(X(rs1)[31..0], 0x000000 @ substituted, bs));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! AES encryption, one byte of a middle round.

    Applies the S-box to byte `bs` of `rs2`, and adds to the column in `rs1` what MixColumns makes of
    that value in row `bs`. */
union clause instruction = ZKNE_AES32ESMI : (bits(2), regidx, regidx, regidx)

mapping clause encdec = ZKNE_AES32ESMI(bs, rs2, rs1, rd)
  <-> bs @ 0b10011 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b000 @ encdec_reg(rd) @ 0b0110011
  when currentlyEnabled(Ext_Zkne) & xlen == 32

mapping clause assembly = ZKNE_AES32ESMI(bs, rs2, rs1, rd)
  <-> "aes32esmi" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2) ^ sep() ^ hex_bits_2(bs)

function clause execute ZKNE_AES32ESMI(bs, rs2, rs1, rd) = {
  let substituted = aes_substitute(aes32_select_byte(X(rs2)[31..0], bs));
  X(rd) = sign_extend(aes32_accumulate(X(rs1)[31..0], zkne_mix(substituted), bs));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! AES encryption, half of the final round.

    `rs1` holds columns 0 and 1 of the state, and `rs2` columns 2 and 3. The result is columns 0 and 1
    after ShiftRows and SubBytes. With the sources exchanged, it gives columns 2 and 3. The round key is
    not added. */
union clause instruction = ZKNE_AES64ES : (regidx, regidx, regidx)

mapping clause encdec = ZKNE_AES64ES(rs2, rs1, rd)
  <-> 0b0011001 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b000 @ encdec_reg(rd) @ 0b0110011
  when currentlyEnabled(Ext_Zkne) & xlen == 64

mapping clause assembly = ZKNE_AES64ES(rs2, rs1, rd)
  <-> "aes64es" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute ZKNE_AES64ES(rs2, rs1, rd) = {
  let (low, high) = zkne_half_round(X(rs1), X(rs2));
  X(rd) = trunc(high @ low);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! AES encryption, half of a middle round.

    `rs1` holds columns 0 and 1 of the state, and `rs2` columns 2 and 3. The result is columns 0 and 1
    after ShiftRows, SubBytes and MixColumns. With the sources exchanged, it gives columns 2 and 3. The
    round key is not added. */
union clause instruction = ZKNE_AES64ESM : (regidx, regidx, regidx)

mapping clause encdec = ZKNE_AES64ESM(rs2, rs1, rd)
  <-> 0b0011011 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b000 @ encdec_reg(rd) @ 0b0110011
  when currentlyEnabled(Ext_Zkne) & xlen == 64

mapping clause assembly = ZKNE_AES64ESM(rs2, rs1, rd)
  <-> "aes64esm" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute ZKNE_AES64ESM(rs2, rs1, rd) = {
  let (low, high) = zkne_half_round(X(rs1), X(rs2));
  X(rd) = trunc(zkne_mix_column(high) @ zkne_mix_column(low));
  RETIRE_SUCCESS
}
