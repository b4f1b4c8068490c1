// The operations of CrISA-X's Generic-Atomic level that have two results or more than three sources.
// XOR2imd is the state file's crisax.xor.
//
// A word cannot name six operands. So isecheck takes neighbours: pair p is the words 2p and 2p + 1,
// and a run from word a goes on at word 0 after word 15. Every result comes from the old values.

enum clause extension = Ext_Xcrisax_atomic_wide
function clause currentlyEnabled(Ext_Xcrisax_atomic_wide) = xlen == 32

function crisax_word(a : bits(4)) -> bits(32) = crisax[unsigned(a)]
function crisax_even(p : bits(3)) -> bits(32) = crisax_word(p @ 0b0)
function crisax_odd(p : bits(3)) -> bits(32) = crisax_word(p @ 0b1)

function crisax_add(a : bits(4), value : bits(32)) -> unit = crisax[unsigned(a)] = crisax_word(a) ^ value

function crisax_set_pair(p : bits(3), even : bits(32), odd : bits(32)) -> unit = {
  crisax[unsigned(p @ 0b0)] = even;
  crisax[unsigned(p @ 0b1)] = odd
}

// *****************************************************************
// XOR2.
/*! XOR two pairs of state words
    Writes the XOR of the pairs `p` and `q`, word by word, to the pair `r`. Pair n is the state words 2n
    and 2n + 1. */
union clause instruction = CRISAX_XOR2 : (bits(3), bits(3), bits(3))

mapping clause encdec = CRISAX_XOR2(r, p, q)
  <-> 0b1100000 @ 0b00 @ q @ 0b00 @ p @ 0b000 @ 0b00 @ r @ 0b1111011
  when currentlyEnabled(Ext_Xcrisax_atomic_wide)

mapping clause assembly = CRISAX_XOR2(r, p, q)
  <-> "crisax.xor2" ^ spc() ^ hex_bits_3(r) ^ sep() ^ hex_bits_3(p) ^ sep() ^ hex_bits_3(q)

function clause execute CRISAX_XOR2(r, p, q) = {
  crisax_set_pair(r, crisax_even(p) ^ crisax_even(q), crisax_odd(p) ^ crisax_odd(q));
  RETIRE_SUCCESS
}

// *****************************************************************
// XORAND2.
/*! XOR and AND on two pairs of state words
    XORs the even word of the pair `q` into that of the pair `p`, and ANDs the odd word of `q` into that
    of `p`. */
union clause instruction = CRISAX_XORAND2 : (bits(3), bits(3))

mapping clause encdec = CRISAX_XORAND2(p, q)
  <-> 0b1100001 @ 0b00000 @ 0b00 @ q @ 0b000 @ 0b00 @ p @ 0b1111011
  when currentlyEnabled(Ext_Xcrisax_atomic_wide)

mapping clause assembly = CRISAX_XORAND2(p, q)
  <-> "crisax.xorand2" ^ spc() ^ hex_bits_3(p) ^ sep() ^ hex_bits_3(q)

function clause execute CRISAX_XORAND2(p, q) = {
  crisax_set_pair(p, crisax_even(p) ^ crisax_even(q), crisax_odd(p) & crisax_odd(q));
  RETIRE_SUCCESS
}

// *****************************************************************
// XOROR2.
/*! XOR and OR on two pairs of state words
    XORs the even word of the pair `q` into that of the pair `p`, and ORs the odd word of `q` into that
    of `p`. */
union clause instruction = CRISAX_XOROR2 : (bits(3), bits(3))

mapping clause encdec = CRISAX_XOROR2(p, q)
  <-> 0b1100010 @ 0b00000 @ 0b00 @ q @ 0b000 @ 0b00 @ p @ 0b1111011
  when currentlyEnabled(Ext_Xcrisax_atomic_wide)

mapping clause assembly = CRISAX_XOROR2(p, q)
  <-> "crisax.xoror2" ^ spc() ^ hex_bits_3(p) ^ sep() ^ hex_bits_3(q)

function clause execute CRISAX_XOROR2(p, q) = {
  crisax_set_pair(p, crisax_even(p) ^ crisax_even(q), crisax_odd(p) | crisax_odd(q));
  RETIRE_SUCCESS
}

// *****************************************************************
// XOR5, of the run from word a.
/*! XOR of five state words
    Writes the XOR of the five state words from word `a` on to the word `r`. Word 0 follows word 15. */
union clause instruction = CRISAX_XOR5 : (bits(4), bits(4))

mapping clause encdec = CRISAX_XOR5(r, a)
  <-> 0b1100011 @ 0b00000 @ 0b0 @ a @ 0b000 @ 0b0 @ r @ 0b1111011
  when currentlyEnabled(Ext_Xcrisax_atomic_wide)

mapping clause assembly = CRISAX_XOR5(r, a)
  <-> "crisax.xor5" ^ spc() ^ hex_bits_4(r) ^ sep() ^ hex_bits_4(a)

function clause execute CRISAX_XOR5(r, a) = {
  crisax[unsigned(r)] = crisax_word(a) ^ crisax_word(a + 0x1) ^ crisax_word(a + 0x2)
    ^ crisax_word(a + 0x3) ^ crisax_word(a + 0x4);
  RETIRE_SUCCESS
}

// *****************************************************************
// XOR5m adds word a to each word of the run from word r.
/*! XOR one state word into five
    XORs the old value of the state word `a` into each of the five words from word `r` on. Word 0
    follows word 15. */
union clause instruction = CRISAX_XOR5M : (bits(4), bits(4))

mapping clause encdec = CRISAX_XOR5M(r, a)
  <-> 0b1100100 @ 0b00000 @ 0b0 @ a @ 0b000 @ 0b0 @ r @ 0b1111011
  when currentlyEnabled(Ext_Xcrisax_atomic_wide)

mapping clause assembly = CRISAX_XOR5M(r, a)
  <-> "crisax.xor5m" ^ spc() ^ hex_bits_4(r) ^ sep() ^ hex_bits_4(a)

function clause execute CRISAX_XOR5M(r, a) = {
  let added = crisax_word(a);
  crisax_add(r, added);
  crisax_add(r + 0x1, added);
  crisax_add(r + 0x2, added);
  crisax_add(r + 0x3, added);
  crisax_add(r + 0x4, added);
  RETIRE_SUCCESS
}

// *****************************************************************
// OR4, of the run from word a.
/*! OR of four state words
    Writes the OR of the four state words from word `a` on to the word `r`. Word 0 follows word 15. */
union clause instruction = CRISAX_OR4 : (bits(4), bits(4))

mapping clause encdec = CRISAX_OR4(r, a)
  <-> 0b1100101 @ 0b00000 @ 0b0 @ a @ 0b000 @ 0b0 @ r @ 0b1111011
  when currentlyEnabled(Ext_Xcrisax_atomic_wide)

mapping clause assembly = CRISAX_OR4(r, a)
  <-> "crisax.or4" ^ spc() ^ hex_bits_4(r) ^ sep() ^ hex_bits_4(a)

function clause execute CRISAX_OR4(r, a) = {
  crisax[unsigned(r)] = crisax_word(a) | crisax_word(a + 0x1) | crisax_word(a + 0x2) | crisax_word(a + 0x3);
  RETIRE_SUCCESS
}

// *****************************************************************
// XORSHFTAND and SWAPMOVEt exchange the bits of word b under the mask in rs1 with those of word a
// that lie rs2 places higher. If a is b, that word takes both changes.
/*! Exchange bits between two state words
    Exchanges the bits of the state word `b` under the mask in `rs1` with the bits of the word `a` that
    lie `rs2` places higher. Only the low five bits of `rs2` count. */
union clause instruction = CRISAX_XORSHFTAND : (regidx, regidx, bits(4), bits(4))

mapping clause encdec = CRISAX_XORSHFTAND(rs2, rs1, a, b)
  <-> 0b1101 @ a[3..1] @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b011 @ a[0..0] @ b @ 0b1111011
  when currentlyEnabled(Ext_Xcrisax_atomic_wide)

mapping clause assembly = CRISAX_XORSHFTAND(rs2, rs1, a, b)
  <-> "crisax.xorshftand" ^ spc() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)
    ^ sep() ^ hex_bits_4(a) ^ sep() ^ hex_bits_4(b)

function clause execute CRISAX_XORSHFTAND(rs2, rs1, a, b) = {
  let n = X(rs2)[4..0];
  let t = (crisax_word(b) ^ (crisax_word(a) >> n)) & X(rs1);
  crisax_add(b, t);
  crisax_add(a, t << n);
  RETIRE_SUCCESS
}
