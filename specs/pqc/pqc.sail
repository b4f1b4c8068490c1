// Lanes of modular arithmetic for the number-theoretic transforms of ML-KEM (FIPS 203) and ML-DSA
// (FIPS 204). This ISE is isecheck's own design.
//
// A register holds four coefficients of ML-KEM, 16 bits apart, or two of ML-DSA, 32 bits apart. An
// operand is the low 12 or 23 bits of its lane, and need not be below q. A result always is.

enum clause extension = Ext_Xpqc
function clause currentlyEnabled(Ext_Xpqc) = xlen == 64

function kem_residue(value : int) -> bits(16) = to_bits_truncate(emod_int(value, 3329))
function dsa_residue(value : int) -> bits(32) = to_bits_truncate(emod_int(value, 8380417))

function kem_lane(r : xlenbits, i : range(0, 3)) -> range(0, 4095) =
  unsigned(zero_extend(64, r)[16 * i + 11 .. 16 * i])
function dsa_lane(r : xlenbits, i : range(0, 1)) -> range(0, 8388607) =
  unsigned(zero_extend(64, r)[32 * i + 22 .. 32 * i])

// *****************************************************************
/*! Modular addition, for ML-KEM.

    Each of the four lanes of `rd` is `rs1` + `rs2` modulo 3329. It gives the first output of a
    Gentleman-Sande butterfly. */
union clause instruction = PQC_KEM_ADD : (regidx, regidx, regidx)

mapping clause encdec = PQC_KEM_ADD(rs2, rs1, rd)
  <-> 0b0000000 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b000 @ encdec_reg(rd) @ 0b1011011
  when currentlyEnabled(Ext_Xpqc)

mapping clause assembly = PQC_KEM_ADD(rs2, rs1, rd)
  <-> "kem.add" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute PQC_KEM_ADD(rs2, rs1, rd) = {
  var result : bits(64) = zeros();
  foreach (i from 0 to 3) {
    let a = kem_lane(X(rs1), i);
    let b = kem_lane(X(rs2), i);
    result[16 * i + 15 .. 16 * i] = kem_residue(a + b)
  };
  X(rd) = trunc(result);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Modular subtraction, for ML-KEM.

    Each of the four lanes of `rd` is `rs1` - `rs2` modulo 3329. */
union clause instruction = PQC_KEM_SUB : (regidx, regidx, regidx)

mapping clause encdec = PQC_KEM_SUB(rs2, rs1, rd)
  <-> 0b0000000 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b001 @ encdec_reg(rd) @ 0b1011011
  when currentlyEnabled(Ext_Xpqc)

mapping clause assembly = PQC_KEM_SUB(rs2, rs1, rd)
  <-> "kem.sub" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute PQC_KEM_SUB(rs2, rs1, rd) = {
  var result : bits(64) = zeros();
  foreach (i from 0 to 3) {
    let a = kem_lane(X(rs1), i);
    let b = kem_lane(X(rs2), i);
    result[16 * i + 15 .. 16 * i] = kem_residue(a - b)
  };
  X(rd) = trunc(result);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Modular multiplication, for ML-KEM.

    Each of the four lanes of `rd` is `rs1` * `rs2` modulo 3329, with no Montgomery factor. */
union clause instruction = PQC_KEM_MUL : (regidx, regidx, regidx)

mapping clause encdec = PQC_KEM_MUL(rs2, rs1, rd)
  <-> 0b0000000 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b010 @ encdec_reg(rd) @ 0b1011011
  when currentlyEnabled(Ext_Xpqc)

mapping clause assembly = PQC_KEM_MUL(rs2, rs1, rd)
  <-> "kem.mul" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute PQC_KEM_MUL(rs2, rs1, rd) = {
  var result : bits(64) = zeros();
  foreach (i from 0 to 3) {
    let a = kem_lane(X(rs1), i);
    let b = kem_lane(X(rs2), i);
    result[16 * i + 15 .. 16 * i] = kem_residue(a * b)
  };
  X(rd) = trunc(result);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Cooley-Tukey butterfly, first output, for ML-KEM.

    Each of the four lanes of `rd` is `rs3` + `rs1` * `rs2` modulo 3329. */
union clause instruction = PQC_KEM_MULADD : (regidx, regidx, regidx, regidx)

mapping clause encdec = PQC_KEM_MULADD(rs3, rs2, rs1, rd)
  <-> encdec_reg(rs3) @ 0b00 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b011 @ encdec_reg(rd) @ 0b1011011
  when currentlyEnabled(Ext_Xpqc)

mapping clause assembly = PQC_KEM_MULADD(rs3, rs2, rs1, rd)
  <-> "kem.muladd" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2) ^ sep() ^ reg_name(rs3)

function clause execute PQC_KEM_MULADD(rs3, rs2, rs1, rd) = {
  var result : bits(64) = zeros();
  foreach (i from 0 to 3) {
    let a = kem_lane(X(rs1), i);
    let b = kem_lane(X(rs2), i);
    let c = kem_lane(X(rs3), i);
    result[16 * i + 15 .. 16 * i] = kem_residue(c + a * b)
  };
  X(rd) = trunc(result);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Cooley-Tukey butterfly, second output, for ML-KEM.

    Each of the four lanes of `rd` is `rs3` - `rs1` * `rs2` modulo 3329. */
union clause instruction = PQC_KEM_MULSUB : (regidx, regidx, regidx, regidx)

mapping clause encdec = PQC_KEM_MULSUB(rs3, rs2, rs1, rd)
  <-> encdec_reg(rs3) @ 0b00 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b100 @ encdec_reg(rd) @ 0b1011011
  when currentlyEnabled(Ext_Xpqc)

mapping clause assembly = PQC_KEM_MULSUB(rs3, rs2, rs1, rd)
  <-> "kem.mulsub" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2) ^ sep() ^ reg_name(rs3)

function clause execute PQC_KEM_MULSUB(rs3, rs2, rs1, rd) = {
  var result : bits(64) = zeros();
  foreach (i from 0 to 3) {
    let a = kem_lane(X(rs1), i);
    let b = kem_lane(X(rs2), i);
    let c = kem_lane(X(rs3), i);
    result[16 * i + 15 .. 16 * i] = kem_residue(c - a * b)
  };
  X(rd) = trunc(result);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Gentleman-Sande butterfly, second output, for ML-KEM.

    Each of the four lanes of `rd` is (`rs1` - `rs2`) * `rs3` modulo 3329. */
union clause instruction = PQC_KEM_SUBMUL : (regidx, regidx, regidx, regidx)

mapping clause encdec = PQC_KEM_SUBMUL(rs3, rs2, rs1, rd)
  <-> encdec_reg(rs3) @ 0b00 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b101 @ encdec_reg(rd) @ 0b1011011
  when currentlyEnabled(Ext_Xpqc)

mapping clause assembly = PQC_KEM_SUBMUL(rs3, rs2, rs1, rd)
  <-> "kem.submul" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2) ^ sep() ^ reg_name(rs3)

function clause execute PQC_KEM_SUBMUL(rs3, rs2, rs1, rd) = {
  var result : bits(64) = zeros();
  foreach (i from 0 to 3) {
    let a = kem_lane(X(rs1), i);
    let b = kem_lane(X(rs2), i);
    let c = kem_lane(X(rs3), i);
    result[16 * i + 15 .. 16 * i] = kem_residue(unsigned(kem_residue(a - b)) * c)
  };
  X(rd) = trunc(result);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Modular addition, for ML-DSA.

    Each of the two lanes of `rd` is `rs1` + `rs2` modulo 8380417. It gives the first output of a
    Gentleman-Sande butterfly. */
union clause instruction = PQC_DSA_ADD : (regidx, regidx, regidx)

mapping clause encdec = PQC_DSA_ADD(rs2, rs1, rd)
  <-> 0b0000001 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b000 @ encdec_reg(rd) @ 0b1011011
  when currentlyEnabled(Ext_Xpqc)

mapping clause assembly = PQC_DSA_ADD(rs2, rs1, rd)
  <-> "dsa.add" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute PQC_DSA_ADD(rs2, rs1, rd) = {
  var result : bits(64) = zeros();
  foreach (i from 0 to 1) {
    let a = dsa_lane(X(rs1), i);
    let b = dsa_lane(X(rs2), i);
    result[32 * i + 31 .. 32 * i] = dsa_residue(a + b)
  };
  X(rd) = trunc(result);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Modular subtraction, for ML-DSA.

    Each of the two lanes of `rd` is `rs1` - `rs2` modulo 8380417. */
union clause instruction = PQC_DSA_SUB : (regidx, regidx, regidx)

mapping clause encdec = PQC_DSA_SUB(rs2, rs1, rd)
  <-> 0b0000001 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b001 @ encdec_reg(rd) @ 0b1011011
  when currentlyEnabled(Ext_Xpqc)

mapping clause assembly = PQC_DSA_SUB(rs2, rs1, rd)
  <-> "dsa.sub" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute PQC_DSA_SUB(rs2, rs1, rd) = {
  var result : bits(64) = zeros();
  foreach (i from 0 to 1) {
    let a = dsa_lane(X(rs1), i);
    let b = dsa_lane(X(rs2), i);
    result[32 * i + 31 .. 32 * i] = dsa_residue(a - b)
  };
  X(rd) = trunc(result);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Modular multiplication, for ML-DSA.

    Each of the two lanes of `rd` is `rs1` * `rs2` modulo 8380417, with no Montgomery factor. */
union clause instruction = PQC_DSA_MUL : (regidx, regidx, regidx)

mapping clause encdec = PQC_DSA_MUL(rs2, rs1, rd)
  <-> 0b0000001 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b010 @ encdec_reg(rd) @ 0b1011011
  when currentlyEnabled(Ext_Xpqc)

mapping clause assembly = PQC_DSA_MUL(rs2, rs1, rd)
  <-> "dsa.mul" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute PQC_DSA_MUL(rs2, rs1, rd) = {
  var result : bits(64) = zeros();
  foreach (i from 0 to 1) {
    let a = dsa_lane(X(rs1), i);
    let b = dsa_lane(X(rs2), i);
    result[32 * i + 31 .. 32 * i] = dsa_residue(a * b)
  };
  X(rd) = trunc(result);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Cooley-Tukey butterfly, first output, for ML-DSA.

    Each of the two lanes of `rd` is `rs3` + `rs1` * `rs2` modulo 8380417. */
union clause instruction = PQC_DSA_MULADD : (regidx, regidx, regidx, regidx)

mapping clause encdec = PQC_DSA_MULADD(rs3, rs2, rs1, rd)
  <-> encdec_reg(rs3) @ 0b01 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b011 @ encdec_reg(rd) @ 0b1011011
  when currentlyEnabled(Ext_Xpqc)

mapping clause assembly = PQC_DSA_MULADD(rs3, rs2, rs1, rd)
  <-> "dsa.muladd" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2) ^ sep() ^ reg_name(rs3)

function clause execute PQC_DSA_MULADD(rs3, rs2, rs1, rd) = {
  var result : bits(64) = zeros();
  foreach (i from 0 to 1) {
    let a = dsa_lane(X(rs1), i);
    let b = dsa_lane(X(rs2), i);
    let c = dsa_lane(X(rs3), i);
    result[32 * i + 31 .. 32 * i] = dsa_residue(c + a * b)
  };
  X(rd) = trunc(result);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Cooley-Tukey butterfly, second output, for ML-DSA.

    Each of the two lanes of `rd` is `rs3` - `rs1` * `rs2` modulo 8380417. */
union clause instruction = PQC_DSA_MULSUB : (regidx, regidx, regidx, regidx)

mapping clause encdec = PQC_DSA_MULSUB(rs3, rs2, rs1, rd)
  <-> encdec_reg(rs3) @ 0b01 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b100 @ encdec_reg(rd) @ 0b1011011
  when currentlyEnabled(Ext_Xpqc)

mapping clause assembly = PQC_DSA_MULSUB(rs3, rs2, rs1, rd)
  <-> "dsa.mulsub" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2) ^ sep() ^ reg_name(rs3)

function clause execute PQC_DSA_MULSUB(rs3, rs2, rs1, rd) = {
  var result : bits(64) = zeros();
  foreach (i from 0 to 1) {
    let a = dsa_lane(X(rs1), i);
    let b = dsa_lane(X(rs2), i);
    let c = dsa_lane(X(rs3), i);
    result[32 * i + 31 .. 32 * i] = dsa_residue(c - a * b)
  };
  X(rd) = trunc(result);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Gentleman-Sande butterfly, second output, for ML-DSA.

    Each of the two lanes of `rd` is (`rs1` - `rs2`) * `rs3` modulo 8380417. */
union clause instruction = PQC_DSA_SUBMUL : (regidx, regidx, regidx, regidx)

mapping clause encdec = PQC_DSA_SUBMUL(rs3, rs2, rs1, rd)
  <-> encdec_reg(rs3) @ 0b01 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b101 @ encdec_reg(rd) @ 0b1011011
  when currentlyEnabled(Ext_Xpqc)

mapping clause assembly = PQC_DSA_SUBMUL(rs3, rs2, rs1, rd)
  <-> "dsa.submul" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2) ^ sep() ^ reg_name(rs3)

function clause execute PQC_DSA_SUBMUL(rs3, rs2, rs1, rd) = {
  var result : bits(64) = zeros();
  foreach (i from 0 to 1) {
    let a = dsa_lane(X(rs1), i);
    let b = dsa_lane(X(rs2), i);
    let c = dsa_lane(X(rs3), i);
    result[32 * i + 31 .. 32 * i] = dsa_residue(unsigned(dsa_residue(a - b)) * c)
  };
  X(rd) = trunc(result);
  RETIRE_SUCCESS
}
