// Zknh: the four sigma functions of SHA-256 and of SHA-512, on RV32 and RV64.
// From "RISC-V Cryptography Extensions, Volume I: Scalar & Entropy Source Instructions".

enum clause extension = Ext_Zknh
function clause currentlyEnabled(Ext_Zknh) = hartSupports(Ext_Zknh)

// FIPS 180-4, 4.1.2. "sum" is the capital sigma of the rounds, and "sig" the small one of the schedule.
function zknh_sum0_256(x : bits(32)) -> bits(32) = (x >>> 2) ^ (x >>> 13) ^ (x >>> 22)
function zknh_sum1_256(x : bits(32)) -> bits(32) = (x >>> 6) ^ (x >>> 11) ^ (x >>> 25)
function zknh_sig0_256(x : bits(32)) -> bits(32) = (x >>> 7) ^ (x >>> 18) ^ (x >> 3)
function zknh_sig1_256(x : bits(32)) -> bits(32) = (x >>> 17) ^ (x >>> 19) ^ (x >> 10)

// FIPS 180-4, 4.1.3.
function zknh_sum0_512(x : bits(64)) -> bits(64) = (x >>> 28) ^ (x >>> 34) ^ (x >>> 39)
function zknh_sum1_512(x : bits(64)) -> bits(64) = (x >>> 14) ^ (x >>> 18) ^ (x >>> 41)
function zknh_sig0_512(x : bits(64)) -> bits(64) = (x >>> 1) ^ (x >>> 8) ^ (x >> 7)
function zknh_sig1_512(x : bits(64)) -> bits(64) = (x >>> 19) ^ (x >>> 61) ^ (x >> 6)

// *****************************************************************
/*! Sigma0 of SHA-256.

    Applies to the low 32 bits of `rs1` the function that the rounds apply to the variable a. On RV64
    the result is sign-extended. */
union clause instruction = ZKNH_SHA256SUM0 : (regidx, regidx)

mapping clause encdec = ZKNH_SHA256SUM0(rs1, rd)
  <-> 0b000100000000 @ encdec_reg(rs1) @ 0b001 @ encdec_reg(rd) @ 0b0010011
  when currentlyEnabled(Ext_Zknh)

mapping clause assembly = ZKNH_SHA256SUM0(rs1, rd)
  <-> "sha256sum0" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1)

function clause execute ZKNH_SHA256SUM0(rs1, rd) = {
  X(rd) = sign_extend(zknh_sum0_256(X(rs1)[31..0]));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Sigma1 of SHA-256.

    Applies to the low 32 bits of `rs1` the function that the rounds apply to the variable e. On RV64
    the result is sign-extended. */
union clause instruction = ZKNH_SHA256SUM1 : (regidx, regidx)

mapping clause encdec = ZKNH_SHA256SUM1(rs1, rd)
  <-> 0b000100000001 @ encdec_reg(rs1) @ 0b001 @ encdec_reg(rd) @ 0b0010011
  when currentlyEnabled(Ext_Zknh)

mapping clause assembly = ZKNH_SHA256SUM1(rs1, rd)
  <-> "sha256sum1" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1)

function clause execute ZKNH_SHA256SUM1(rs1, rd) = {
  X(rd) = sign_extend(zknh_sum1_256(X(rs1)[31..0]));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! sigma0 of SHA-256.

    Applies to the low 32 bits of `rs1` the function that the message schedule applies to the word 15
    places back. On RV64 the result is sign-extended. */
union clause instruction = ZKNH_SHA256SIG0 : (regidx, regidx)

mapping clause encdec = ZKNH_SHA256SIG0(rs1, rd)
  <-> 0b000100000010 @ encdec_reg(rs1) @ 0b001 @ encdec_reg(rd) @ 0b0010011
  when currentlyEnabled(Ext_Zknh)

mapping clause assembly = ZKNH_SHA256SIG0(rs1, rd)
  <-> "sha256sig0" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1)

function clause execute ZKNH_SHA256SIG0(rs1, rd) = {
  X(rd) = sign_extend(zknh_sig0_256(X(rs1)[31..0]));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! sigma1 of SHA-256.

    Applies to the low 32 bits of `rs1` the function that the message schedule applies to the word 2
    places back. On RV64 the result is sign-extended. */
union clause instruction = ZKNH_SHA256SIG1 : (regidx, regidx)

mapping clause encdec = ZKNH_SHA256SIG1(rs1, rd)
  <-> 0b000100000011 @ encdec_reg(rs1) @ 0b001 @ encdec_reg(rd) @ 0b0010011
  when currentlyEnabled(Ext_Zknh)

mapping clause assembly = ZKNH_SHA256SIG1(rs1, rd)
  <-> "sha256sig1" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1)

function clause execute ZKNH_SHA256SIG1(rs1, rd) = {
  X(rd) = sign_extend(zknh_sig1_256(X(rs1)[31..0]));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Sigma0 of SHA-512, either half.

    `rs1` holds the low half of a 64-bit word, and `rs2` the high half. The result is the low half of
    its Sigma0. With the sources exchanged, it is the high half. */
union clause instruction = ZKNH_SHA512SUM0R : (regidx, regidx, regidx)

mapping clause encdec = ZKNH_SHA512SUM0R(rs2, rs1, rd)
  <-> 0b0101000 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b000 @ encdec_reg(rd) @ 0b0110011
  when currentlyEnabled(Ext_Zknh) & xlen == 32

mapping clause assembly = ZKNH_SHA512SUM0R(rs2, rs1, rd)
  <-> "sha512sum0r" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute ZKNH_SHA512SUM0R(rs2, rs1, rd) = {
  X(rd) = sign_extend(zknh_sum0_512(X(rs2)[31..0] @ X(rs1)[31..0])[31..0]);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Sigma1 of SHA-512, either half.

    `rs1` holds the low half of a 64-bit word, and `rs2` the high half. The result is the low half of
    its Sigma1. With the sources exchanged, it is the high half. */
union clause instruction = ZKNH_SHA512SUM1R : (regidx, regidx, regidx)

mapping clause encdec = ZKNH_SHA512SUM1R(rs2, rs1, rd)
  <-> 0b0101001 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b000 @ encdec_reg(rd) @ 0b0110011
  when currentlyEnabled(Ext_Zknh) & xlen == 32

mapping clause assembly = ZKNH_SHA512SUM1R(rs2, rs1, rd)
  <-> "sha512sum1r" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute ZKNH_SHA512SUM1R(rs2, rs1, rd) = {
  X(rd) = sign_extend(zknh_sum1_512(X(rs2)[31..0] @ X(rs1)[31..0])[31..0]);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! sigma0 of SHA-512, low half.

    `rs1` holds the low half of a 64-bit word, and `rs2` the high half. The result is the low half of
    its sigma0. */
union clause instruction = ZKNH_SHA512SIG0L : (regidx, regidx, regidx)

mapping clause encdec = ZKNH_SHA512SIG0L(rs2, rs1, rd)
  <-> 0b0101010 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b000 @ encdec_reg(rd) @ 0b0110011
  when currentlyEnabled(Ext_Zknh) & xlen == 32

mapping clause assembly = ZKNH_SHA512SIG0L(rs2, rs1, rd)
  <-> "sha512sig0l" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute ZKNH_SHA512SIG0L(rs2, rs1, rd) = {
  X(rd) = sign_extend(zknh_sig0_512(X(rs2)[31..0] @ X(rs1)[31..0])[31..0]);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! sigma0 of SHA-512, high half.

    `rs1` holds the high half of a 64-bit word, and `rs2` the low half. The result is the high half of
    its sigma0. */
union clause instruction = ZKNH_SHA512SIG0H : (regidx, regidx, regidx)

mapping clause encdec = ZKNH_SHA512SIG0H(rs2, rs1, rd)
  <-> 0b0101110 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b000 @ encdec_reg(rd) @ 0b0110011
  when currentlyEnabled(Ext_Zknh) & xlen == 32

mapping clause assembly = ZKNH_SHA512SIG0H(rs2, rs1, rd)
  <-> "sha512sig0h" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute ZKNH_SHA512SIG0H(rs2, rs1, rd) = {
  X(rd) = sign_extend(zknh_sig0_512(X(rs1)[31..0] @ X(rs2)[31..0])[63..32]);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! sigma1 of SHA-512, low half.

    `rs1` holds the low half of a 64-bit word, and `rs2` the high half. The result is the low half of
    its sigma1. */
union clause instruction = ZKNH_SHA512SIG1L : (regidx, regidx, regidx)

mapping clause encdec = ZKNH_SHA512SIG1L(rs2, rs1, rd)
  <-> 0b0101011 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b000 @ encdec_reg(rd) @ 0b0110011
  when currentlyEnabled(Ext_Zknh) & xlen == 32

mapping clause assembly = ZKNH_SHA512SIG1L(rs2, rs1, rd)
  <-> "sha512sig1l" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute ZKNH_SHA512SIG1L(rs2, rs1, rd) = {
  X(rd) = sign_extend(zknh_sig1_512(X(rs2)[31..0] @ X(rs1)[31..0])[31..0]);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! sigma1 of SHA-512, high half.

    `rs1` holds the high half of a 64-bit word, and `rs2` the low half. The result is the high half of
    its sigma1. */
union clause instruction = ZKNH_SHA512SIG1H : (regidx, regidx, regidx)

mapping clause encdec = ZKNH_SHA512SIG1H(rs2, rs1, rd)
  <-> 0b0101111 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b000 @ encdec_reg(rd) @ 0b0110011
  when currentlyEnabled(Ext_Zknh) & xlen == 32

mapping clause assembly = ZKNH_SHA512SIG1H(rs2, rs1, rd)
  <-> "sha512sig1h" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute ZKNH_SHA512SIG1H(rs2, rs1, rd) = {
  X(rd) = sign_extend(zknh_sig1_512(X(rs1)[31..0] @ X(rs2)[31..0])[63..32]);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Sigma0 of SHA-512.

    Applies to `rs1` the function that the rounds apply to the variable a. */
union clause instruction = ZKNH_SHA512SUM0 : (regidx, regidx)

mapping clause encdec = ZKNH_SHA512SUM0(rs1, rd)
  <-> 0b000100000100 @ encdec_reg(rs1) @ 0b001 @ encdec_reg(rd) @ 0b0010011
  when currentlyEnabled(Ext_Zknh) & xlen == 64

mapping clause assembly = ZKNH_SHA512SUM0(rs1, rd)
  <-> "sha512sum0" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1)

function clause execute ZKNH_SHA512SUM0(rs1, rd) = {
  X(rd) = trunc(zknh_sum0_512(zero_extend(64, X(rs1))));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Sigma1 of SHA-512.

    Applies to `rs1` the function that the rounds apply to the variable e. */
union clause instruction = ZKNH_SHA512SUM1 : (regidx, regidx)

mapping clause encdec = ZKNH_SHA512SUM1(rs1, rd)
  <-> 0b000100000101 @ encdec_reg(rs1) @ 0b001 @ encdec_reg(rd) @ 0b0010011
  when currentlyEnabled(Ext_Zknh) & xlen == 64

mapping clause assembly = ZKNH_SHA512SUM1(rs1, rd)
  <-> "sha512sum1" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1)

function clause execute ZKNH_SHA512SUM1(rs1, rd) = {
  X(rd) = trunc(zknh_sum1_512(zero_extend(64, X(rs1))));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! sigma0 of SHA-512.

    Applies to `rs1` the function that the message schedule applies to the word 15 places back. */
union clause instruction = ZKNH_SHA512SIG0 : (regidx, regidx)

mapping clause encdec = ZKNH_SHA512SIG0(rs1, rd)
  <-> 0b000100000110 @ encdec_reg(rs1) @ 0b001 @ encdec_reg(rd) @ 0b0010011
  when currentlyEnabled(Ext_Zknh) & xlen == 64

mapping clause assembly = ZKNH_SHA512SIG0(rs1, rd)
  <-> "sha512sig0" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1)

function clause execute ZKNH_SHA512SIG0(rs1, rd) = {
  X(rd) = trunc(zknh_sig0_512(zero_extend(64, X(rs1))));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! sigma1 of SHA-512.

    Applies to `rs1` the function that the message schedule applies to the word 2 places back. */
union clause instruction = ZKNH_SHA512SIG1 : (regidx, regidx)

mapping clause encdec = ZKNH_SHA512SIG1(rs1, rd)
  <-> 0b000100000111 @ encdec_reg(rs1) @ 0b001 @ encdec_reg(rd) @ 0b0010011
  when currentlyEnabled(Ext_Zknh) & xlen == 64

mapping clause assembly = ZKNH_SHA512SIG1(rs1, rd)
  <-> "sha512sig1" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1)

function clause execute ZKNH_SHA512SIG1(rs1, rd) = {
  X(rd) = trunc(zknh_sig1_512(zero_extend(64, X(rs1))));
  RETIRE_SUCCESS
}
