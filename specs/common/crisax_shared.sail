// What the block and procedure levels of CrISA-X both have: 128-bit loads and stores, and a way
// to add small constants. The encodings are ours.

enum clause extension = Ext_Xcrisaxshared
function clause currentlyEnabled(Ext_Xcrisaxshared) = xlen == 32

// Quad q is the words 4q, which is the least significant, to 4q + 3.
function crisax_read_quad(q : bits(2)) -> bits(128) =
  crisax[unsigned(q @ 0b11)] @ crisax[unsigned(q @ 0b10)] @
  crisax[unsigned(q @ 0b01)] @ crisax[unsigned(q @ 0b00)]

function crisax_write_quad(q : bits(2), value : bits(128)) -> unit = {
  crisax[unsigned(q @ 0b00)] = value[31..0];
  crisax[unsigned(q @ 0b01)] = value[63..32];
  crisax[unsigned(q @ 0b10)] = value[95..64];
  crisax[unsigned(q @ 0b11)] = value[127..96]
}

overload crisax_quad = {crisax_read_quad, crisax_write_quad}

// *****************************************************************
// LOAD128B. Ours: it is four accesses of a word, in rising order.
/*! Load four words of the state file
    Loads the words at `rs1`, `rs1` + 4, `rs1` + 8 and `rs1` + 12, in that order, into the state words 4
    `quad` to 4 `quad` + 3. */
union clause instruction = CRISAX_LOAD128 : (regidx, bits(2))

mapping clause encdec = CRISAX_LOAD128(rs1, quad)
  <-> 0b0000100 @ 0b00000 @ encdec_reg(rs1) @ 0b010 @ 0b000 @ quad @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxshared)

mapping clause assembly = CRISAX_LOAD128(rs1, quad)
  <-> "crisax.load128" ^ spc() ^ reg_name(rs1) ^ sep() ^ hex_bits_2(quad)

function clause execute CRISAX_LOAD128(rs1, quad) = {
  let address = X(rs1);
  let w0 = load_word(address);
  let w1 = load_word(address + 4);
  let w2 = load_word(address + 8);
  let w3 = load_word(address + 12);
  crisax_quad(quad) = w3[31..0] @ w2[31..0] @ w1[31..0] @ w0[31..0];
  RETIRE_SUCCESS
}

// *****************************************************************
// STORE128B, likewise.
/*! Store four words of the state file
    Stores the state words 4 `quad` to 4 `quad` + 3 at `rs1`, `rs1` + 4, `rs1` + 8 and `rs1` + 12, in
    that order. */
union clause instruction = CRISAX_STORE128 : (regidx, bits(2))

mapping clause encdec = CRISAX_STORE128(rs1, quad)
  <-> 0b0000101 @ 0b00000 @ encdec_reg(rs1) @ 0b010 @ 0b000 @ quad @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxshared)

mapping clause assembly = CRISAX_STORE128(rs1, quad)
  <-> "crisax.store128" ^ spc() ^ reg_name(rs1) ^ sep() ^ hex_bits_2(quad)

function clause execute CRISAX_STORE128(rs1, quad) = {
  let address = X(rs1);
  let value = crisax_quad(quad);
  store_word(address,      sign_extend(value[31..0]));
  store_word(address + 4,  sign_extend(value[63..32]));
  store_word(address + 8,  sign_extend(value[95..64]));
  store_word(address + 12, sign_extend(value[127..96]));
  RETIRE_SUCCESS
}

// *****************************************************************
// XORimd4. Ours: four bits for each immediate, which is all that the round constants need.
/*! XOR two small constants into a pair of state words
    XORs `i` into the state word 2 `pair`, and `j` into the word after it. Both immediates are
    zero-extended. */
union clause instruction = CRISAX_XORIMD4 : (bits(4), bits(4), bits(2))

mapping clause encdec = CRISAX_XORIMD4(j, i, pair)
  <-> 0b0000011 @ 0b0 @ j @ 0b0 @ i @ 0b000 @ 0b000 @ pair @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxshared)

mapping clause assembly = CRISAX_XORIMD4(j, i, pair)
  <-> "crisax.xorimd4" ^ spc() ^ hex_bits_4(i) ^ sep() ^ hex_bits_4(j) ^ sep() ^ hex_bits_2(pair)

function clause execute CRISAX_XORIMD4(j, i, pair) = {
  crisax_xor_pair(0b0 @ pair, zero_extend(i), zero_extend(j));
  RETIRE_SUCCESS
}
