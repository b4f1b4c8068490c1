// The bitwise operations of CrISA-X's Generic-Atomic level that have one result. An operand that the
// original both reads and writes is rs1 and rd here. The encodings are isecheck's own.

enum clause extension = Ext_Xcrisax_atomic
function clause currentlyEnabled(Ext_Xcrisax_atomic) = xlen == 32

// *****************************************************************
// XORNOTAND: one bit of chi.
/*! XOR with an AND whose first operand is inverted
    ANDs the complement of `rs2` with `rs3`, XORs the result with `rs1`, and writes that to `rd`. */
union clause instruction = CRISAX_XORNOTAND : (regidx, regidx, regidx, regidx)

mapping clause encdec = CRISAX_XORNOTAND(rs3, rs2, rs1, rd)
  <-> encdec_reg(rs3) @ 0b00 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b000 @ encdec_reg(rd) @ 0b1011011
  when currentlyEnabled(Ext_Xcrisax_atomic)

mapping clause assembly = CRISAX_XORNOTAND(rs3, rs2, rs1, rd)
  <-> "crisax.xornotand" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)
    ^ sep() ^ reg_name(rs3)

function clause execute CRISAX_XORNOTAND(rs3, rs2, rs1, rd) = {
  X(rd) = X(rs1) ^ (~(X(rs2)) & X(rs3));
  RETIRE_SUCCESS
}

// *****************************************************************
// XORAND.
/*! XOR with an AND
    ANDs `rs2` with `rs3`, XORs the result with `rs1`, and writes that to `rd`. */
union clause instruction = CRISAX_XORAND : (regidx, regidx, regidx, regidx)

mapping clause encdec = CRISAX_XORAND(rs3, rs2, rs1, rd)
  <-> encdec_reg(rs3) @ 0b01 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b000 @ encdec_reg(rd) @ 0b1011011
  when currentlyEnabled(Ext_Xcrisax_atomic)

mapping clause assembly = CRISAX_XORAND(rs3, rs2, rs1, rd)
  <-> "crisax.xorand" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)
    ^ sep() ^ reg_name(rs3)

function clause execute CRISAX_XORAND(rs3, rs2, rs1, rd) = {
  X(rd) = X(rs1) ^ (X(rs2) & X(rs3));
  RETIRE_SUCCESS
}

// *****************************************************************
// XOROR, as GIFT's S-box needs it.
/*! XOR with an OR
    ORs `rs2` with `rs3`, XORs the result with `rs1`, and writes that to `rd`. */
union clause instruction = CRISAX_XOROR : (regidx, regidx, regidx, regidx)

mapping clause encdec = CRISAX_XOROR(rs3, rs2, rs1, rd)
  <-> encdec_reg(rs3) @ 0b10 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b000 @ encdec_reg(rd) @ 0b1011011
  when currentlyEnabled(Ext_Xcrisax_atomic)

mapping clause assembly = CRISAX_XOROR(rs3, rs2, rs1, rd)
  <-> "crisax.xoror" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)
    ^ sep() ^ reg_name(rs3)

function clause execute CRISAX_XOROR(rs3, rs2, rs1, rd) = {
  X(rd) = X(rs1) ^ (X(rs2) | X(rs3));
  RETIRE_SUCCESS
}

// *****************************************************************
// XORNOTOR, as Skinny's S-box needs it.
/*! XOR with a NOR
    Takes the complement of the OR of `rs2` and `rs3`, XORs it with `rs1`, and writes that to `rd`. */
union clause instruction = CRISAX_XORNOTOR : (regidx, regidx, regidx, regidx)

mapping clause encdec = CRISAX_XORNOTOR(rs3, rs2, rs1, rd)
  <-> encdec_reg(rs3) @ 0b11 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b000 @ encdec_reg(rd) @ 0b1011011
  when currentlyEnabled(Ext_Xcrisax_atomic)

mapping clause assembly = CRISAX_XORNOTOR(rs3, rs2, rs1, rd)
  <-> "crisax.xornotor" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)
    ^ sep() ^ reg_name(rs3)

function clause execute CRISAX_XORNOTOR(rs3, rs2, rs1, rd) = {
  X(rd) = X(rs1) ^ ~(X(rs2) | X(rs3));
  RETIRE_SUCCESS
}

// *****************************************************************
// The paper's XOR#, for three operands.
/*! XOR of three registers
    Writes the bitwise XOR of `rs1`, `rs2` and `rs3` to `rd`. */
union clause instruction = CRISAX_XOR3 : (regidx, regidx, regidx, regidx)

mapping clause encdec = CRISAX_XOR3(rs3, rs2, rs1, rd)
  <-> encdec_reg(rs3) @ 0b00 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b001 @ encdec_reg(rd) @ 0b1011011
  when currentlyEnabled(Ext_Xcrisax_atomic)

mapping clause assembly = CRISAX_XOR3(rs3, rs2, rs1, rd)
  <-> "crisax.xor3" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)
    ^ sep() ^ reg_name(rs3)

function clause execute CRISAX_XOR3(rs3, rs2, rs1, rd) = {
  X(rd) = X(rs1) ^ X(rs2) ^ X(rs3);
  RETIRE_SUCCESS
}

// *****************************************************************
// NotAnd.
/*! Bitwise NAND
    Writes the complement of the AND of `rs1` and `rs2` to `rd`. */
union clause instruction = CRISAX_NOTAND : (regidx, regidx, regidx)

mapping clause encdec = CRISAX_NOTAND(rs2, rs1, rd)
  <-> 0b1000000 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b011 @ encdec_reg(rd) @ 0b1011011
  when currentlyEnabled(Ext_Xcrisax_atomic)

mapping clause assembly = CRISAX_NOTAND(rs2, rs1, rd)
  <-> "crisax.notand" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute CRISAX_NOTAND(rs2, rs1, rd) = {
  X(rd) = ~(X(rs1) & X(rs2));
  RETIRE_SUCCESS
}

// *****************************************************************
// XORNOT.
/*! Bitwise XNOR
    Writes the complement of the XOR of `rs1` and `rs2` to `rd`. */
union clause instruction = CRISAX_XORNOT : (regidx, regidx, regidx)

mapping clause encdec = CRISAX_XORNOT(rs2, rs1, rd)
  <-> 0b1000001 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b011 @ encdec_reg(rd) @ 0b1011011
  when currentlyEnabled(Ext_Xcrisax_atomic)

mapping clause assembly = CRISAX_XORNOT(rs2, rs1, rd)
  <-> "crisax.xornot" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute CRISAX_XORNOT(rs2, rs1, rd) = {
  X(rd) = ~(X(rs1) ^ X(rs2));
  RETIRE_SUCCESS
}
