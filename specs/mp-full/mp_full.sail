// The full-radix multi-precision ISE for RV64: multiply-add and carries on 64-bit limbs.
// From chapter 8 of Cheng, "Efficient and Side-Channel Resistant Implementations of
// Next-Generation Cryptography".

enum clause extension = Ext_Xmp_full
function clause currentlyEnabled(Ext_Xmp_full) = xlen == 64

// a * b + c, which always fits in 128 bits.
function mp_full_multiply_add(a : bits(64), b : bits(64), c : bits(64)) -> bits(128) =
  mp_product(a, b) + zero_extend(128, c)

// *****************************************************************
/*! Multiply and add, low half
    Multiplies `rs1` by `rs2` and adds `rs3`, all unsigned. Bits 63 to 0 of the sum go to `rd`. */
union clause instruction = MP_FULL_MADDLU : (regidx, regidx, regidx, regidx)

mapping clause encdec = MP_FULL_MADDLU(rs3, rs2, rs1, rd)
  <-> encdec_reg(rs3) @ 0b00 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b1111011
  when currentlyEnabled(Ext_Xmp_full)

mapping clause assembly = MP_FULL_MADDLU(rs3, rs2, rs1, rd)
  <-> "maddlu" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2) ^ sep() ^ reg_name(rs3)

function clause execute MP_FULL_MADDLU(rs3, rs2, rs1, rd) = {
  let sum = mp_full_multiply_add(mp_limb(rs1), mp_limb(rs2), mp_limb(rs3));
  X(rd) = trunc(sum[63..0]);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Multiply and add, high half
    Multiplies `rs1` by `rs2` and adds `rs3`, all unsigned. Bits 127 to 64 of the sum go to `rd`, so the
    carry out of the low half is included. */
union clause instruction = MP_FULL_MADDHU : (regidx, regidx, regidx, regidx)

mapping clause encdec = MP_FULL_MADDHU(rs3, rs2, rs1, rd)
  <-> encdec_reg(rs3) @ 0b01 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b1111011
  when currentlyEnabled(Ext_Xmp_full)

mapping clause assembly = MP_FULL_MADDHU(rs3, rs2, rs1, rd)
  <-> "maddhu" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2) ^ sep() ^ reg_name(rs3)

function clause execute MP_FULL_MADDHU(rs3, rs2, rs1, rd) = {
  let sum = mp_full_multiply_add(mp_limb(rs1), mp_limb(rs2), mp_limb(rs3));
  X(rd) = trunc(sum[127..64]);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Add a carry
    Adds the carry out of the unsigned sum of `rs1` and `rs2` to `rs3`, and writes the result to
    `rd`. */
union clause instruction = MP_FULL_CADD : (regidx, regidx, regidx, regidx)

mapping clause encdec = MP_FULL_CADD(rs3, rs2, rs1, rd)
  <-> encdec_reg(rs3) @ 0b10 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b1111011
  when currentlyEnabled(Ext_Xmp_full)

mapping clause assembly = MP_FULL_CADD(rs3, rs2, rs1, rd)
  <-> "cadd" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2) ^ sep() ^ reg_name(rs3)

function clause execute MP_FULL_CADD(rs3, rs2, rs1, rd) = {
  let sum = (0b0 @ mp_limb(rs1)) + (0b0 @ mp_limb(rs2));
  X(rd) = trunc(mp_limb(rs3) + zero_extend(64, sum[64..64]));
  RETIRE_SUCCESS
}
