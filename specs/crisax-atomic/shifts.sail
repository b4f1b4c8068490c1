// The shifts and rotations of CrISA-X's Generic-Atomic level. Where the original has two amounts that
// must add up to 32 to make a rotation, there is one here.

// The 32 bits from bit n of two neighbouring words.
function crisax_window(high : bits(32), low : bits(32), n : bits(5)) -> bits(32) = ((high @ low) >> n)[31..0]

function crisax_turn_bytes(x : bits(32), n : bits(3)) -> bits(32) =
  (x[31..24] <<< n) @ (x[23..16] <<< n) @ (x[15..8] <<< n) @ (x[7..0] <<< n)

// *****************************************************************
// XORROTimd.
/*! XOR with a rotated register
    Rotates `rs2` right by `i` bits, XORs it with `rs1`, and writes that to `rd`. */
union clause instruction = CRISAX_XORROT : (bits(5), regidx, regidx, regidx)

mapping clause encdec = CRISAX_XORROT(i, rs2, rs1, rd)
  <-> 0b00 @ i @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b010 @ encdec_reg(rd) @ 0b1011011
  when currentlyEnabled(Ext_Xcrisax_atomic)

mapping clause assembly = CRISAX_XORROT(i, rs2, rs1, rd)
  <-> "crisax.xorrot" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)
    ^ sep() ^ hex_bits_5(i)

function clause execute CRISAX_XORROT(i, rs2, rs1, rd) = {
  X(rd) = X(rs1) ^ (X(rs2) >>> i);
  RETIRE_SUCCESS
}

// *****************************************************************
// XORROTOR, with the low word in rs2.
/*! XOR with a funnel shift
    Shifts right by `i` bits the 64-bit value whose high word is `rs3` and whose low word is `rs2`. The
    low word of the result, XORed with `rs1`, goes to `rd`. */
union clause instruction = CRISAX_XORROTOR : (bits(5), regidx, regidx, regidx, regidx)

mapping clause encdec = CRISAX_XORROTOR(i, rs3, rs2, rs1, rd)
  <-> encdec_reg(rs3) @ i[4..3] @ encdec_reg(rs2) @ encdec_reg(rs1) @ i[2..0] @ encdec_reg(rd) @ 0b0001011
  when currentlyEnabled(Ext_Xcrisax_atomic)

mapping clause assembly = CRISAX_XORROTOR(i, rs3, rs2, rs1, rd)
  <-> "crisax.xorrotor" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2) ^ sep() ^ reg_name(rs3)
    ^ sep() ^ hex_bits_5(i)

function clause execute CRISAX_XORROTOR(i, rs3, rs2, rs1, rd) = {
  X(rd) = X(rs1) ^ crisax_window(X(rs3), X(rs2), i);
  RETIRE_SUCCESS
}

// *****************************************************************
// ROTORimd, with the low word in rs1.
/*! Funnel shift by an immediate
    Shifts right by `i` bits the 64-bit value whose high word is `rs2` and whose low word is `rs1`. The
    low word of the result goes to `rd`. */
union clause instruction = CRISAX_ROTORIMD : (bits(5), regidx, regidx, regidx)

mapping clause encdec = CRISAX_ROTORIMD(i, rs2, rs1, rd)
  <-> 0b01 @ i @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b010 @ encdec_reg(rd) @ 0b1011011
  when currentlyEnabled(Ext_Xcrisax_atomic)

mapping clause assembly = CRISAX_ROTORIMD(i, rs2, rs1, rd)
  <-> "crisax.rotorimd" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)
    ^ sep() ^ hex_bits_5(i)

function clause execute CRISAX_ROTORIMD(i, rs2, rs1, rd) = {
  X(rd) = crisax_window(X(rs2), X(rs1), i);
  RETIRE_SUCCESS
}

// *****************************************************************
// ROTOR: the same, with the amount in rs3.
/*! Funnel shift by a register
    Shifts right the 64-bit value whose high word is `rs2` and whose low word is `rs1`, by the number in
    the low five bits of `rs3`. The low word of the result goes to `rd`. */
union clause instruction = CRISAX_ROTOR : (regidx, regidx, regidx, regidx)

mapping clause encdec = CRISAX_ROTOR(rs3, rs2, rs1, rd)
  <-> encdec_reg(rs3) @ 0b01 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b001 @ encdec_reg(rd) @ 0b1011011
  when currentlyEnabled(Ext_Xcrisax_atomic)

mapping clause assembly = CRISAX_ROTOR(rs3, rs2, rs1, rd)
  <-> "crisax.rotor" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)
    ^ sep() ^ reg_name(rs3)

function clause execute CRISAX_ROTOR(rs3, rs2, rs1, rd) = {
  X(rd) = crisax_window(X(rs2), X(rs1), X(rs3)[4..0]);
  RETIRE_SUCCESS
}

// *****************************************************************
// ROTXOR rotates a lane of Keccak-f[200]. That it does so in all four bytes is isecheck's choice.
/*! XOR with rotated bytes
    Rotates each byte of `rs2` left by `i` bits, XORs the result with `rs1`, and writes that to `rd`. */
union clause instruction = CRISAX_ROTXOR : (bits(3), regidx, regidx, regidx)

mapping clause encdec = CRISAX_ROTXOR(i, rs2, rs1, rd)
  <-> 0b0100 @ i @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b011 @ encdec_reg(rd) @ 0b1011011
  when currentlyEnabled(Ext_Xcrisax_atomic)

mapping clause assembly = CRISAX_ROTXOR(i, rs2, rs1, rd)
  <-> "crisax.rotxor" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)
    ^ sep() ^ hex_bits_3(i)

function clause execute CRISAX_ROTXOR(i, rs2, rs1, rd) = {
  X(rd) = X(rs1) ^ crisax_turn_bytes(X(rs2), i);
  RETIRE_SUCCESS
}

// *****************************************************************
// ROTXOR2.
/*! XOR of two rotated registers
    Rotates `rs1` left by `i` bits and `rs2` left by `j` bits, and writes their XOR to `rd`. */
union clause instruction = CRISAX_ROTXOR2 : (bits(5), bits(5), regidx, regidx, regidx)

mapping clause encdec = CRISAX_ROTXOR2(j, i, rs2, rs1, rd)
  <-> i @ j[4..3] @ encdec_reg(rs2) @ encdec_reg(rs1) @ j[2..0] @ encdec_reg(rd) @ 0b0101011
  when currentlyEnabled(Ext_Xcrisax_atomic)

mapping clause assembly = CRISAX_ROTXOR2(j, i, rs2, rs1, rd)
  <-> "crisax.rotxor2" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)
    ^ sep() ^ hex_bits_5(i) ^ sep() ^ hex_bits_5(j)

function clause execute CRISAX_ROTXOR2(j, i, rs2, rs1, rd) = {
  X(rd) = (X(rs1) <<< i) ^ (X(rs2) <<< j);
  RETIRE_SUCCESS
}

// *****************************************************************
// XORROTimdgift: rotates each lane of i + j bits right by i, if rs2 has the low j bits of each lane set.
/*! Merge two shifts under a mask
    Where `rs2` has a one, `rd` gets the bit of `rs1` shifted right by `i`. Elsewhere it gets the bit of
    `rs1` shifted left by `j`. */
union clause instruction = CRISAX_XORROTGIFT : (bits(4), bits(4), regidx, regidx, regidx)

mapping clause encdec = CRISAX_XORROTGIFT(i, j, rs2, rs1, rd)
  <-> i @ j[3..1] @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b11 @ j[0..0] @ encdec_reg(rd) @ 0b1011011
  when currentlyEnabled(Ext_Xcrisax_atomic)

mapping clause assembly = CRISAX_XORROTGIFT(i, j, rs2, rs1, rd)
  <-> "crisax.xorrotgift" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)
    ^ sep() ^ hex_bits_4(i) ^ sep() ^ hex_bits_4(j)

function clause execute CRISAX_XORROTGIFT(i, j, rs2, rs1, rd) = {
  X(rd) = ((X(rs1) >> i) & X(rs2)) | ((X(rs1) << j) & ~(X(rs2)));
  RETIRE_SUCCESS
}

// *****************************************************************
// SHIFTLXOR.
/*! XOR with a left shift
    Shifts `rs2` left by `i` bits, XORs it with `rs1`, and writes that to `rd`. */
union clause instruction = CRISAX_SHIFTLXOR : (bits(5), regidx, regidx, regidx)

mapping clause encdec = CRISAX_SHIFTLXOR(i, rs2, rs1, rd)
  <-> 0b10 @ i @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b010 @ encdec_reg(rd) @ 0b1011011
  when currentlyEnabled(Ext_Xcrisax_atomic)

mapping clause assembly = CRISAX_SHIFTLXOR(i, rs2, rs1, rd)
  <-> "crisax.shiftlxor" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)
    ^ sep() ^ hex_bits_5(i)

function clause execute CRISAX_SHIFTLXOR(i, rs2, rs1, rd) = {
  X(rd) = X(rs1) ^ (X(rs2) << i);
  RETIRE_SUCCESS
}

// *****************************************************************
// SHIFTRXOR.
/*! XOR with a right shift
    Shifts `rs2` right by `i` bits, filling with zeros, XORs it with `rs1`, and writes that to `rd`. */
union clause instruction = CRISAX_SHIFTRXOR : (bits(5), regidx, regidx, regidx)

mapping clause encdec = CRISAX_SHIFTRXOR(i, rs2, rs1, rd)
  <-> 0b11 @ i @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b010 @ encdec_reg(rd) @ 0b1011011
  when currentlyEnabled(Ext_Xcrisax_atomic)

mapping clause assembly = CRISAX_SHIFTRXOR(i, rs2, rs1, rd)
  <-> "crisax.shiftrxor" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)
    ^ sep() ^ hex_bits_5(i)

function clause execute CRISAX_SHIFTRXOR(i, rs2, rs1, rd) = {
  X(rd) = X(rs1) ^ (X(rs2) >> i);
  RETIRE_SUCCESS
}

// *****************************************************************
// SHIFTLOR.
/*! OR with a left shift
    Shifts `rs2` left by `i` bits, ORs it with `rs1`, and writes that to `rd`. */
union clause instruction = CRISAX_SHIFTLOR : (bits(5), regidx, regidx, regidx)

mapping clause encdec = CRISAX_SHIFTLOR(i, rs2, rs1, rd)
  <-> 0b00 @ i @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b011 @ encdec_reg(rd) @ 0b1011011
  when currentlyEnabled(Ext_Xcrisax_atomic)

mapping clause assembly = CRISAX_SHIFTLOR(i, rs2, rs1, rd)
  <-> "crisax.shiftlor" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)
    ^ sep() ^ hex_bits_5(i)

function clause execute CRISAX_SHIFTLOR(i, rs2, rs1, rd) = {
  X(rd) = X(rs1) | (X(rs2) << i);
  RETIRE_SUCCESS
}

// *****************************************************************
// SHIFTRXORAND.
/*! XOR with a masked right shift
    Shifts `rs2` right by `i` bits, filling with zeros, and keeps the bits under the mask in `rs3`. The
    result, XORed with `rs1`, goes to `rd`. */
union clause instruction = CRISAX_SHIFTRXORAND : (bits(3), regidx, regidx, regidx, regidx)

mapping clause encdec = CRISAX_SHIFTRXORAND(i, rs3, rs2, rs1, rd)
  <-> encdec_reg(rs3) @ i[2..1] @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b10 @ i[0..0] @ encdec_reg(rd) @ 0b1011011
  when currentlyEnabled(Ext_Xcrisax_atomic)

mapping clause assembly = CRISAX_SHIFTRXORAND(i, rs3, rs2, rs1, rd)
  <-> "crisax.shiftrxorand" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2) ^ sep() ^ reg_name(rs3)
    ^ sep() ^ hex_bits_3(i)

function clause execute CRISAX_SHIFTRXORAND(i, rs3, rs2, rs1, rd) = {
  X(rd) = X(rs1) ^ ((X(rs2) >> i) & X(rs3));
  RETIRE_SUCCESS
}

// *****************************************************************
// ORSFTRL moves a bit of rs2 into rs1. That rs3 names the two places, in its low two bytes,
// is isecheck's choice.
/*! OR one bit into another place
    Takes the bit of `rs2` that bits 4 to 0 of `rs3` name, and ORs it into `rs1` at the place that bits
    12 to 8 of `rs3` name. The result goes to `rd`. */
union clause instruction = CRISAX_ORSFTRL : (regidx, regidx, regidx, regidx)

mapping clause encdec = CRISAX_ORSFTRL(rs3, rs2, rs1, rd)
  <-> encdec_reg(rs3) @ 0b10 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b001 @ encdec_reg(rd) @ 0b1011011
  when currentlyEnabled(Ext_Xcrisax_atomic)

mapping clause assembly = CRISAX_ORSFTRL(rs3, rs2, rs1, rd)
  <-> "crisax.orsftrl" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)
    ^ sep() ^ reg_name(rs3)

function clause execute CRISAX_ORSFTRL(rs3, rs2, rs1, rd) = {
  let moved = (X(rs2) >> X(rs3)[4..0]) & 0x00000001;
  X(rd) = X(rs1) | (moved << X(rs3)[12..8]);
  RETIRE_SUCCESS
}
