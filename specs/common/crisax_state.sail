// The state file of CrISA-X, and the moves between it and the integer registers.
// After Ganon and Levi, "CrISA-X: Unleashing Performance Excellence in Lightweight Symmetric
// Cryptography for Extendable and Deeply Embedded Processors".
//
// The originals name up to ten registers of an Xtensa core, and have no encodings. Ours: the state
// file, the moves and all encodings. Those lie in custom-3, with RoCC's xd, xs1 and xs2 as funct3.

enum clause extension = Ext_Xcrisaxstate
function clause currentlyEnabled(Ext_Xcrisaxstate) = xlen == 32

type crisax_words = vector(16, bits(32))

register crisax : crisax_words = [
  0x00000000, 0x00000000, 0x00000000, 0x00000000, 0x00000000, 0x00000000, 0x00000000, 0x00000000,
  0x00000000, 0x00000000, 0x00000000, 0x00000000, 0x00000000, 0x00000000, 0x00000000, 0x00000000
]

function crisax_xor_pair(pair : bits(3), even : bits(32), odd : bits(32)) -> unit = {
  let i = unsigned(pair @ 0b0);
  let j = unsigned(pair @ 0b1);
  crisax[i] = crisax[i] ^ even;
  crisax[j] = crisax[j] ^ odd
}

// *****************************************************************
/*! Write a pair of state words
    Copies `rs1` to the state word 2 `pair`, and `rs2` to the word after it. */
union clause instruction = CRISAX_PUT : (regidx, regidx, bits(3))

mapping clause encdec = CRISAX_PUT(rs2, rs1, pair)
  <-> 0b0000000 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b011 @ 0b00 @ pair @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxstate)

mapping clause assembly = CRISAX_PUT(rs2, rs1, pair)
  <-> "crisax.put" ^ spc() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2) ^ sep() ^ hex_bits_3(pair)

function clause execute CRISAX_PUT(rs2, rs1, pair) = {
  crisax[unsigned(pair @ 0b0)] = X(rs1)[31..0];
  crisax[unsigned(pair @ 0b1)] = X(rs2)[31..0];
  RETIRE_SUCCESS
}

// *****************************************************************
/*! XOR two registers into a pair of state words
    XORs `rs1` into the state word 2 `pair`, and `rs2` into the word after it. */
union clause instruction = CRISAX_XOR : (regidx, regidx, bits(3))

mapping clause encdec = CRISAX_XOR(rs2, rs1, pair)
  <-> 0b0000001 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b011 @ 0b00 @ pair @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxstate)

mapping clause assembly = CRISAX_XOR(rs2, rs1, pair)
  <-> "crisax.xor" ^ spc() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2) ^ sep() ^ hex_bits_3(pair)

function clause execute CRISAX_XOR(rs2, rs1, pair) = {
  crisax_xor_pair(pair, X(rs1)[31..0], X(rs2)[31..0]);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Read a state word
    Copies the word of the state file whose number is `word` to `rd`. */
union clause instruction = CRISAX_GET : (bits(4), regidx)

mapping clause encdec = CRISAX_GET(word, rd)
  <-> 0b0000010 @ 0b0 @ word @ 0b00000 @ 0b100 @ encdec_reg(rd) @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxstate)

mapping clause assembly = CRISAX_GET(word, rd)
  <-> "crisax.get" ^ spc() ^ reg_name(rd) ^ sep() ^ hex_bits_4(word)

function clause execute CRISAX_GET(word, rd) = {
  X(rd) = sign_extend(crisax[unsigned(word)]);
  RETIRE_SUCCESS
}
