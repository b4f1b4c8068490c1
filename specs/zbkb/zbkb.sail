// Zbkb: bit manipulation for cryptography, on RV32 and RV64.
// From "RISC-V Cryptography Extensions, Volume I: Scalar & Entropy Source Instructions".

enum clause extension = Ext_Zbkb
function clause currentlyEnabled(Ext_Zbkb) = hartSupports(Ext_Zbkb)

function zbkb_reverse_bits(x : bits(8)) -> bits(8) =
  x[0..0] @ x[1..1] @ x[2..2] @ x[3..3] @ x[4..4] @ x[5..5] @ x[6..6] @ x[7..7]

function zbkb_reverse_bytes(x : bits(32)) -> bits(32) =
  x[7..0] @ x[15..8] @ x[23..16] @ x[31..24]

// *****************************************************************
/*! AND with an inverted operand.

    Keeps the bits of `rs1` that are clear in `rs2`. */
union clause instruction = ZBKB_ANDN : (regidx, regidx, regidx)

mapping clause encdec = ZBKB_ANDN(rs2, rs1, rd)
  <-> 0b0100000 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0110011
  when currentlyEnabled(Ext_Zbkb)

mapping clause assembly = ZBKB_ANDN(rs2, rs1, rd)
  <-> "andn" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute ZBKB_ANDN(rs2, rs1, rd) = {
  X(rd) = X(rs1) & ~(X(rs2));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! OR with an inverted operand.

    Sets the bits that are set in `rs1` or clear in `rs2`. */
union clause instruction = ZBKB_ORN : (regidx, regidx, regidx)

mapping clause encdec = ZBKB_ORN(rs2, rs1, rd)
  <-> 0b0100000 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b110 @ encdec_reg(rd) @ 0b0110011
  when currentlyEnabled(Ext_Zbkb)

mapping clause assembly = ZBKB_ORN(rs2, rs1, rd)
  <-> "orn" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute ZBKB_ORN(rs2, rs1, rd) = {
  X(rd) = X(rs1) | ~(X(rs2));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Inverted exclusive OR.

    Sets the bits in which `rs1` and `rs2` agree. */
union clause instruction = ZBKB_XNOR : (regidx, regidx, regidx)

mapping clause encdec = ZBKB_XNOR(rs2, rs1, rd)
  <-> 0b0100000 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b100 @ encdec_reg(rd) @ 0b0110011
  when currentlyEnabled(Ext_Zbkb)

mapping clause assembly = ZBKB_XNOR(rs2, rs1, rd)
  <-> "xnor" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute ZBKB_XNOR(rs2, rs1, rd) = {
  X(rd) = ~(X(rs1) ^ X(rs2));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Rotate left.

    Rotates `rs1` left by `rs2` modulo XLEN. */
union clause instruction = ZBKB_ROL : (regidx, regidx, regidx)

mapping clause encdec = ZBKB_ROL(rs2, rs1, rd)
  <-> 0b0110000 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b001 @ encdec_reg(rd) @ 0b0110011
  when currentlyEnabled(Ext_Zbkb)

mapping clause assembly = ZBKB_ROL(rs2, rs1, rd)
  <-> "rol" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute ZBKB_ROL(rs2, rs1, rd) = {
  X(rd) = X(rs1) <<< X(rs2)[log2_xlen - 1 .. 0];
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Rotate right.

    Rotates `rs1` right by `rs2` modulo XLEN. */
union clause instruction = ZBKB_ROR : (regidx, regidx, regidx)

mapping clause encdec = ZBKB_ROR(rs2, rs1, rd)
  <-> 0b0110000 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b101 @ encdec_reg(rd) @ 0b0110011
  when currentlyEnabled(Ext_Zbkb)

mapping clause assembly = ZBKB_ROR(rs2, rs1, rd)
  <-> "ror" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute ZBKB_ROR(rs2, rs1, rd) = {
  X(rd) = X(rs1) >>> X(rs2)[log2_xlen - 1 .. 0];
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Rotate right by a constant.

    Rotates `rs1` right by `shamt`, which must be less than XLEN. */
union clause instruction = ZBKB_RORI : (bits(6), regidx, regidx)

mapping clause encdec = ZBKB_RORI(shamt, rs1, rd)
  <-> 0b011000 @ shamt @ encdec_reg(rs1) @ 0b101 @ encdec_reg(rd) @ 0b0010011
  when currentlyEnabled(Ext_Zbkb) & unsigned(shamt) < xlen

mapping clause assembly = ZBKB_RORI(shamt, rs1, rd)
  <-> "rori" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ hex_bits_6(shamt)

function clause execute ZBKB_RORI(shamt, rs1, rd) = {
  X(rd) = X(rs1) >>> shamt[log2_xlen - 1 .. 0];
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Pack two halves.

    Joins the low halves of both sources, with that of `rs1` below. */
union clause instruction = ZBKB_PACK : (regidx, regidx, regidx)

mapping clause encdec = ZBKB_PACK(rs2, rs1, rd)
  <-> 0b0000100 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b100 @ encdec_reg(rd) @ 0b0110011
  when currentlyEnabled(Ext_Zbkb)

mapping clause assembly = ZBKB_PACK(rs2, rs1, rd)
  <-> "pack" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute ZBKB_PACK(rs2, rs1, rd) = {
  X(rd) = X(rs2)[4 * xlen_bytes - 1 .. 0] @ X(rs1)[4 * xlen_bytes - 1 .. 0];
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Pack two bytes.

    Joins the low bytes of both sources, with that of `rs1` below, and clears the other bits. */
union clause instruction = ZBKB_PACKH : (regidx, regidx, regidx)

mapping clause encdec = ZBKB_PACKH(rs2, rs1, rd)
  <-> 0b0000100 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0110011
  when currentlyEnabled(Ext_Zbkb)

mapping clause assembly = ZBKB_PACKH(rs2, rs1, rd)
  <-> "packh" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute ZBKB_PACKH(rs2, rs1, rd) = {
  X(rd) = zero_extend(X(rs2)[7..0] @ X(rs1)[7..0]);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Reverse the bits of each byte.

    Each byte of `rs1` keeps its place, and its bits take the opposite order. */
union clause instruction = ZBKB_BREV8 : (regidx, regidx)

mapping clause encdec = ZBKB_BREV8(rs1, rd)
  <-> 0b011010000111 @ encdec_reg(rs1) @ 0b101 @ encdec_reg(rd) @ 0b0010011
  when currentlyEnabled(Ext_Zbkb)

mapping clause assembly = ZBKB_BREV8(rs1, rd)
  <-> "brev8" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1)

function clause execute ZBKB_BREV8(rs1, rd) = {
  let x = X(rs1);
  var result : xlenbits = zeros();
  $[unroll 8] foreach (i from 0 to sizeof(xlen_bytes - 1)) {
    result[8 * i + 7 .. 8 * i] = zbkb_reverse_bits(x[8 * i + 7 .. 8 * i])
  };
  X(rd) = result;
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Reverse the bytes.

    Writes the four bytes of `rs1` in the opposite order. RV64 has another encoding. */
union clause instruction = ZBKB_REV8_RV32 : (regidx, regidx)

mapping clause encdec = ZBKB_REV8_RV32(rs1, rd)
  <-> 0b011010011000 @ encdec_reg(rs1) @ 0b101 @ encdec_reg(rd) @ 0b0010011
  when currentlyEnabled(Ext_Zbkb) & xlen == 32

mapping clause assembly = ZBKB_REV8_RV32(rs1, rd)
  <-> "rev8" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1)

function clause execute ZBKB_REV8_RV32(rs1, rd) = {
  X(rd) = sign_extend(zbkb_reverse_bytes(X(rs1)[31..0]));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Interleave two halves.

    Spreads the low half of `rs1` over the even bits, and the high half over the odd bits. */
union clause instruction = ZBKB_ZIP : (regidx, regidx)

mapping clause encdec = ZBKB_ZIP(rs1, rd)
  <-> 0b000010001111 @ encdec_reg(rs1) @ 0b001 @ encdec_reg(rd) @ 0b0010011
  when currentlyEnabled(Ext_Zbkb) & xlen == 32

mapping clause assembly = ZBKB_ZIP(rs1, rd)
  <-> "zip" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1)

function clause execute ZBKB_ZIP(rs1, rd) = {
  let x = X(rs1)[31..0];
  var result : bits(32) = zeros();
  foreach (i from 0 to 15) {
    result[2 * i] = x[i];
    result[2 * i + 1] = x[16 + i]
  };
  X(rd) = sign_extend(result);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Separate even and odd bits.

    Gathers the even bits of `rs1` in the low half, and the odd bits in the high half, which undoes
    `zip`. */
union clause instruction = ZBKB_UNZIP : (regidx, regidx)

mapping clause encdec = ZBKB_UNZIP(rs1, rd)
  <-> 0b000010001111 @ encdec_reg(rs1) @ 0b101 @ encdec_reg(rd) @ 0b0010011
  when currentlyEnabled(Ext_Zbkb) & xlen == 32

mapping clause assembly = ZBKB_UNZIP(rs1, rd)
  <-> "unzip" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1)

function clause execute ZBKB_UNZIP(rs1, rd) = {
  let x = X(rs1)[31..0];
  var result : bits(32) = zeros();
  foreach (i from 0 to 15) {
    result[i] = x[2 * i];
    result[16 + i] = x[2 * i + 1]
  };
  X(rd) = sign_extend(result);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Reverse the bytes.

    Writes the eight bytes of `rs1` in the opposite order. RV32 has another encoding. */
union clause instruction = ZBKB_REV8_RV64 : (regidx, regidx)

mapping clause encdec = ZBKB_REV8_RV64(rs1, rd)
  <-> 0b011010111000 @ encdec_reg(rs1) @ 0b101 @ encdec_reg(rd) @ 0b0010011
  when currentlyEnabled(Ext_Zbkb) & xlen == 64

mapping clause assembly = ZBKB_REV8_RV64(rs1, rd)
  <-> "rev8" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1)

function clause execute ZBKB_REV8_RV64(rs1, rd) = {
  let x : bits(64) = zero_extend(X(rs1));
  X(rd) = trunc(zbkb_reverse_bytes(x[31..0]) @ zbkb_reverse_bytes(x[63..32]));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Rotate a word left.

    Rotates the low 32 bits of `rs1` left by `rs2` modulo 32. The result is sign-extended. */
union clause instruction = ZBKB_ROLW : (regidx, regidx, regidx)

mapping clause encdec = ZBKB_ROLW(rs2, rs1, rd)
  <-> 0b0110000 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b001 @ encdec_reg(rd) @ 0b0111011
  when currentlyEnabled(Ext_Zbkb) & xlen == 64

mapping clause assembly = ZBKB_ROLW(rs2, rs1, rd)
  <-> "rolw" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute ZBKB_ROLW(rs2, rs1, rd) = {
  X(rd) = sign_extend(X(rs1)[31..0] <<< X(rs2)[4..0]);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Rotate a word right.

    Rotates the low 32 bits of `rs1` right by `rs2` modulo 32. The result is sign-extended. */
union clause instruction = ZBKB_RORW : (regidx, regidx, regidx)

mapping clause encdec = ZBKB_RORW(rs2, rs1, rd)
  <-> 0b0110000 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b101 @ encdec_reg(rd) @ 0b0111011
  when currentlyEnabled(Ext_Zbkb) & xlen == 64

mapping clause assembly = ZBKB_RORW(rs2, rs1, rd)
  <-> "rorw" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute ZBKB_RORW(rs2, rs1, rd) = {
  X(rd) = sign_extend(X(rs1)[31..0] >>> X(rs2)[4..0]);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Rotate a word right by a constant.

    Rotates the low 32 bits of `rs1` right by `shamt`. The result is sign-extended. */
union clause instruction = ZBKB_RORIW : (bits(5), regidx, regidx)

mapping clause encdec = ZBKB_RORIW(shamt, rs1, rd)
  <-> 0b0110000 @ shamt @ encdec_reg(rs1) @ 0b101 @ encdec_reg(rd) @ 0b0011011
  when currentlyEnabled(Ext_Zbkb) & xlen == 64

mapping clause assembly = ZBKB_RORIW(shamt, rs1, rd)
  <-> "roriw" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ hex_bits_5(shamt)

function clause execute ZBKB_RORIW(shamt, rs1, rd) = {
  X(rd) = sign_extend(X(rs1)[31..0] >>> shamt);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Pack two halves of a word.

    Joins the low 16 bits of both sources, with those of `rs1` below. The result is sign-extended. */
union clause instruction = ZBKB_PACK_WORD : (regidx, regidx, regidx)

mapping clause encdec = ZBKB_PACK_WORD(rs2, rs1, rd)
  <-> 0b0000100 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b100 @ encdec_reg(rd) @ 0b0111011
  when currentlyEnabled(Ext_Zbkb) & xlen == 64

mapping clause assembly = ZBKB_PACK_WORD(rs2, rs1, rd)
  <-> "packw" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute ZBKB_PACK_WORD(rs2, rs1, rd) = {
  X(rd) = sign_extend(X(rs2)[15..0] @ X(rs1)[15..0]);
  RETIRE_SUCCESS
}
