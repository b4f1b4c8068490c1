// The reduced-radix multi-precision ISE for RV64: multiply-add and carries in radix 2^51 or 2^57.
// All 64 bits of both factors count, and rs3 is added after the product is split.
// From chapter 8 of Cheng, "Efficient and Side-Channel Resistant Implementations of
// Next-Generation Cryptography".

enum clause extension = Ext_Xmp_reduced
function clause currentlyEnabled(Ext_Xmp_reduced) = xlen == 64

// *****************************************************************
/*! Multiply and add in radix 2^51, low limb
    Adds bits 50 to 0 of the unsigned product of `rs1` and `rs2` to `rs3`, and writes the sum to
    `rd`. */
union clause instruction = MP_REDUCED_MADD51LU : (regidx, regidx, regidx, regidx)

mapping clause encdec = MP_REDUCED_MADD51LU(rs3, rs2, rs1, rd)
  <-> encdec_reg(rs3) @ 0b00 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b1111011
  when currentlyEnabled(Ext_Xmp_reduced)

mapping clause assembly = MP_REDUCED_MADD51LU(rs3, rs2, rs1, rd)
  <-> "madd51lu" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2) ^ sep() ^ reg_name(rs3)

function clause execute MP_REDUCED_MADD51LU(rs3, rs2, rs1, rd) = {
  let product = mp_product(mp_limb(rs1), mp_limb(rs2));
  X(rd) = trunc(zero_extend(64, product[50..0]) + mp_limb(rs3));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Multiply and add in radix 2^51, high limb
    Adds bits 114 to 51 of the unsigned product of `rs1` and `rs2` to `rs3`, and writes the sum to
    `rd`. */
union clause instruction = MP_REDUCED_MADD51HU : (regidx, regidx, regidx, regidx)

mapping clause encdec = MP_REDUCED_MADD51HU(rs3, rs2, rs1, rd)
  <-> encdec_reg(rs3) @ 0b01 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b1111011
  when currentlyEnabled(Ext_Xmp_reduced)

mapping clause assembly = MP_REDUCED_MADD51HU(rs3, rs2, rs1, rd)
  <-> "madd51hu" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2) ^ sep() ^ reg_name(rs3)

function clause execute MP_REDUCED_MADD51HU(rs3, rs2, rs1, rd) = {
  let product = mp_product(mp_limb(rs1), mp_limb(rs2));
  X(rd) = trunc(product[114..51] + mp_limb(rs3));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Multiply and add in radix 2^57, low limb
    Adds bits 56 to 0 of the unsigned product of `rs1` and `rs2` to `rs3`, and writes the sum to
    `rd`. */
union clause instruction = MP_REDUCED_MADD57LU : (regidx, regidx, regidx, regidx)

mapping clause encdec = MP_REDUCED_MADD57LU(rs3, rs2, rs1, rd)
  <-> encdec_reg(rs3) @ 0b10 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b1111011
  when currentlyEnabled(Ext_Xmp_reduced)

mapping clause assembly = MP_REDUCED_MADD57LU(rs3, rs2, rs1, rd)
  <-> "madd57lu" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2) ^ sep() ^ reg_name(rs3)

function clause execute MP_REDUCED_MADD57LU(rs3, rs2, rs1, rd) = {
  let product = mp_product(mp_limb(rs1), mp_limb(rs2));
  X(rd) = trunc(zero_extend(64, product[56..0]) + mp_limb(rs3));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Multiply and add in radix 2^57, high limb
    Adds bits 120 to 57 of the unsigned product of `rs1` and `rs2` to `rs3`, and writes the sum to
    `rd`. */
union clause instruction = MP_REDUCED_MADD57HU : (regidx, regidx, regidx, regidx)

mapping clause encdec = MP_REDUCED_MADD57HU(rs3, rs2, rs1, rd)
  <-> encdec_reg(rs3) @ 0b11 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b1111011
  when currentlyEnabled(Ext_Xmp_reduced)

mapping clause assembly = MP_REDUCED_MADD57HU(rs3, rs2, rs1, rd)
  <-> "madd57hu" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2) ^ sep() ^ reg_name(rs3)

function clause execute MP_REDUCED_MADD57HU(rs3, rs2, rs1, rd) = {
  let product = mp_product(mp_limb(rs1), mp_limb(rs2));
  X(rd) = trunc(product[120..57] + mp_limb(rs3));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Add the signed carry out of a limb
    Shifts `rs2` right by `imm` bits, keeping its sign, adds it to `rs1`, and writes the sum to `rd`.
    That propagates a carry in radix 2^`imm`. */
union clause instruction = MP_REDUCED_SRAIADD : (bits(6), regidx, regidx, regidx)

mapping clause encdec = MP_REDUCED_SRAIADD(imm, rs2, rs1, rd)
  <-> 0b1 @ imm @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0101011
  when currentlyEnabled(Ext_Xmp_reduced)

mapping clause assembly = MP_REDUCED_SRAIADD(imm, rs2, rs1, rd)
  <-> "sraiadd" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2) ^ sep() ^ hex_bits_6(imm)

function clause execute MP_REDUCED_SRAIADD(imm, rs2, rs1, rd) = {
  X(rd) = trunc(mp_limb(rs1) + shift_bits_right_arith(mp_limb(rs2), imm));
  RETIRE_SUCCESS
}
