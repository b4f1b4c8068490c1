// The TinyJAMBU ISE: the four taps of its feedback shift register, 32 clocks at a time.
// From Cheng et al., "RISC-V Instruction Set Extensions for Lightweight Symmetric Cryptography".

enum clause extension = Ext_Xtinyjambu
function clause currentlyEnabled(Ext_Xtinyjambu) = xlen == 32

// The 32 bits from bit n of two neighbouring state words, with the high word in rs2.
function tinyjambu_tap(rs1 : regidx, rs2 : regidx, n : range(0, 31)) -> bits(32) =
  ((X(rs2)[31..0] @ X(rs1)[31..0]) >> n)[31..0]

// *****************************************************************
/*! Tap 47 of TinyJAMBU's shift register
    Shifts right by 15 bits the 64-bit value whose high word is `rs2` and whose low word is `rs1`, and
    writes the low word of the result to `rd`. On the state words 1 and 2, that is the tap over the next
    32 steps. */
union clause instruction = TINYJAMBU_FSR_15 : (regidx, regidx, regidx)

mapping clause encdec = TINYJAMBU_FSR_15(rs2, rs1, rd)
  <-> 0b0000000 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b1111011
  when currentlyEnabled(Ext_Xtinyjambu)

mapping clause assembly = TINYJAMBU_FSR_15(rs2, rs1, rd)
  <-> "jambu.fsr.15" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute TINYJAMBU_FSR_15(rs2, rs1, rd) = {
  X(rd) = sign_extend(tinyjambu_tap(rs1, rs2, 15));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Tap 70 of TinyJAMBU's shift register
    Shifts right by 6 bits the 64-bit value whose high word is `rs2` and whose low word is `rs1`, and
    writes the low word of the result to `rd`. On the state words 2 and 3, that is the tap over the next
    32 steps. */
union clause instruction = TINYJAMBU_FSR_6 : (regidx, regidx, regidx)

mapping clause encdec = TINYJAMBU_FSR_6(rs2, rs1, rd)
  <-> 0b0000001 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b1111011
  when currentlyEnabled(Ext_Xtinyjambu)

mapping clause assembly = TINYJAMBU_FSR_6(rs2, rs1, rd)
  <-> "jambu.fsr.6" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute TINYJAMBU_FSR_6(rs2, rs1, rd) = {
  X(rd) = sign_extend(tinyjambu_tap(rs1, rs2, 6));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Tap 85 of TinyJAMBU's shift register
    Shifts right by 21 bits the 64-bit value whose high word is `rs2` and whose low word is `rs1`, and
    writes the low word of the result to `rd`. On the state words 2 and 3, that is the tap over the next
    32 steps. */
union clause instruction = TINYJAMBU_FSR_21 : (regidx, regidx, regidx)

mapping clause encdec = TINYJAMBU_FSR_21(rs2, rs1, rd)
  <-> 0b0000010 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b1111011
  when currentlyEnabled(Ext_Xtinyjambu)

mapping clause assembly = TINYJAMBU_FSR_21(rs2, rs1, rd)
  <-> "jambu.fsr.21" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute TINYJAMBU_FSR_21(rs2, rs1, rd) = {
  X(rd) = sign_extend(tinyjambu_tap(rs1, rs2, 21));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Tap 91 of TinyJAMBU's shift register
    Shifts right by 27 bits the 64-bit value whose high word is `rs2` and whose low word is `rs1`, and
    writes the low word of the result to `rd`. On the state words 2 and 3, that is the tap over the next
    32 steps. */
union clause instruction = TINYJAMBU_FSR_27 : (regidx, regidx, regidx)

mapping clause encdec = TINYJAMBU_FSR_27(rs2, rs1, rd)
  <-> 0b0000011 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b1111011
  when currentlyEnabled(Ext_Xtinyjambu)

mapping clause assembly = TINYJAMBU_FSR_27(rs2, rs1, rd)
  <-> "jambu.fsr.27" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute TINYJAMBU_FSR_27(rs2, rs1, rd) = {
  X(rd) = sign_extend(tinyjambu_tap(rs1, rs2, 27));
  RETIRE_SUCCESS
}
