// eLIMInate: counterparts of ten RV32I instructions that never overwrite one share with another.
// From chapter 9 of Hao Cheng's thesis, "Efficient and Side-Channel Resistant Implementations of
// Next-Generation Cryptography".
//
// That promise shows in no result, so it is a property in the manifest. Sources are read before rd is
// written or cleared, so rd may be one of them. A configuration, which is read before this file, says
// how a share gets to memory and back: store_share and load_share.

$include <hex_bits_signed.sail>

enum clause extension = Ext_Xeliminate
function clause currentlyEnabled(Ext_Xeliminate) = xlen == 32

// *****************************************************************
union clause instruction = SEC_RTYPE : (regidx, regidx, regidx, sec_logic)

mapping encdec_sec_logic : sec_logic <-> bits(2) = {
  SEC_AND <-> 0b00,
  SEC_OR  <-> 0b01,
  SEC_XOR <-> 0b10,
}

mapping clause encdec = SEC_RTYPE(rs2, rs1, rd, op)
  <-> 0b0000000 @ encdec_reg(rs2) @ encdec_reg(rs1) @ encdec_sec_logic(op) @ 0b0 @ encdec_reg(rd) @ 0b0001011
  when currentlyEnabled(Ext_Xeliminate)

mapping sec_rtype_mnemonic : sec_logic <-> string = {
  /*! AND of shares
      Writes the bitwise AND of `rs1` and `rs2` to `rd`. */
  SEC_AND <-> "sec.and",
  /*! OR of shares
      Writes the bitwise OR of `rs1` and `rs2` to `rd`. */
  SEC_OR  <-> "sec.or",
  /*! XOR of shares
      Writes the bitwise XOR of `rs1` and `rs2` to `rd`. */
  SEC_XOR <-> "sec.xor",
}

mapping clause assembly = SEC_RTYPE(rs2, rs1, rd, op)
  <-> sec_rtype_mnemonic(op) ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function sec_combine(op : sec_logic, a : xlenbits, b : xlenbits) -> xlenbits =
  match op {
    SEC_AND => a & b,
    SEC_OR  => a | b,
    SEC_XOR => a ^ b,
  }

function clause execute SEC_RTYPE(rs2, rs1, rd, op) = {
  X(rd) = sec_combine(op, X(rs1), X(rs2));
  RETIRE_SUCCESS
}

// *****************************************************************
union clause instruction = SEC_ITYPE : (bits(12), regidx, regidx, sec_logic)

mapping clause encdec = SEC_ITYPE(imm, rs1, rd, op)
  <-> imm @ encdec_reg(rs1) @ encdec_sec_logic(op) @ 0b1 @ encdec_reg(rd) @ 0b0001011
  when currentlyEnabled(Ext_Xeliminate)

mapping sec_itype_mnemonic : sec_logic <-> string = {
  /*! AND of a share with an immediate
      Writes the bitwise AND of `rs1` and the sign-extended `imm` to `rd`. */
  SEC_AND <-> "sec.andi",
  /*! OR of a share with an immediate
      Writes the bitwise OR of `rs1` and the sign-extended `imm` to `rd`. */
  SEC_OR  <-> "sec.ori",
  /*! XOR of a share with an immediate
      Writes the bitwise XOR of `rs1` and the sign-extended `imm` to `rd`. */
  SEC_XOR <-> "sec.xori",
}

mapping clause assembly = SEC_ITYPE(imm, rs1, rd, op)
  <-> sec_itype_mnemonic(op) ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ hex_bits_signed_12(imm)

function clause execute SEC_ITYPE(imm, rs1, rd, op) = {
  X(rd) = sec_combine(op, X(rs1), sign_extend(imm));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Left shift of a share
    Shifts `rs1` left by `imm` bits, and writes the result to `rd`. */
union clause instruction = SEC_SLLI : (bits(5), regidx, regidx)

mapping clause encdec = SEC_SLLI(imm, rs1, rd)
  <-> 0b0000000 @ imm @ encdec_reg(rs1) @ 0b110 @ encdec_reg(rd) @ 0b0001011
  when currentlyEnabled(Ext_Xeliminate)

mapping clause assembly = SEC_SLLI(imm, rs1, rd)
  <-> "sec.slli" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ hex_bits_5(imm)

function clause execute SEC_SLLI(imm, rs1, rd) = {
  X(rd) = X(rs1) << imm;
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Logical right shift of a share
    Shifts `rs1` right by `imm` bits, filling with zeros, and writes the result to `rd`. */
union clause instruction = SEC_SRLI : (bits(5), regidx, regidx)

mapping clause encdec = SEC_SRLI(imm, rs1, rd)
  <-> 0b0000000 @ imm @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0001011
  when currentlyEnabled(Ext_Xeliminate)

mapping clause assembly = SEC_SRLI(imm, rs1, rd)
  <-> "sec.srli" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ hex_bits_5(imm)

function clause execute SEC_SRLI(imm, rs1, rd) = {
  X(rd) = X(rs1) >> imm;
  RETIRE_SUCCESS
}

// *****************************************************************
// The offset is unsigned. An address names the word that it lies in, so no access is misaligned.
function sec_address(base : xlenbits, offset : bits(10)) -> xlenbits =
  (base + zero_extend(offset)) & ~(zero_extend(0b11))

/*! Load a share
    Loads into `rd` the word that holds the address `rs1` plus the unsigned `imm`. The latency-optimised
    configuration removes a mask that comes from the address and the seed `ms`. The area-optimised one
    ignores `ms`, and first stores and loads a zero in the word below the stack. */
union clause instruction = SEC_LW : (bits(2), bits(10), regidx, regidx)

mapping clause encdec = SEC_LW(ms, imm, rs1, rd)
  <-> ms @ imm @ encdec_reg(rs1) @ 0b000 @ encdec_reg(rd) @ 0b0101011
  when currentlyEnabled(Ext_Xeliminate)

mapping clause assembly = SEC_LW(ms, imm, rs1, rd)
  <-> "sec.lw" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ hex_bits_10(imm) ^ sep() ^ hex_bits_2(ms)

function clause execute SEC_LW(ms, imm, rs1, rd) = {
  X(rd) = load_share(sec_address(X(rs1), imm), ms);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Store a share
    Stores `rs2` in the word that holds the address `rs1` plus the unsigned `imm`. The latency-optimised
    configuration adds a mask that comes from the address and the seed `ms`. The area-optimised one
    ignores `ms`, and first stores a zero there. */
union clause instruction = SEC_SW : (bits(2), bits(10), regidx, regidx)

mapping clause encdec = SEC_SW(ms, imm, rs2, rs1)
  <-> ms @ imm[9..5] @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b001 @ imm[4..0] @ 0b0101011
  when currentlyEnabled(Ext_Xeliminate)

mapping clause assembly = SEC_SW(ms, imm, rs2, rs1)
  <-> "sec.sw" ^ spc() ^ reg_name(rs2) ^ sep() ^ reg_name(rs1) ^ sep() ^ hex_bits_10(imm) ^ sep() ^ hex_bits_2(ms)

function clause execute SEC_SW(ms, imm, rs2, rs1) = {
  store_share(sec_address(X(rs1), imm), ms, X(rs2));
  RETIRE_SUCCESS
}
