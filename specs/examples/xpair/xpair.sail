// An example of an ISE with memory: a pair of words that one instruction loads or stores.
// As RoCC wants, funct3 says which of rd, rs1 and rs2 an instruction has.

enum clause extension = Ext_Xpair
function clause currentlyEnabled(Ext_Xpair) = xlen == 32

register pair : vector(2, bits(32)) = [0x00000000, 0x00000000]

// *****************************************************************
/*! Load the pair
    Loads word 0 of the pair from the address in `rs1`, and then word 1 from the next word of memory. */
union clause instruction = XPAIR_LOAD : regidx

mapping clause encdec = XPAIR_LOAD(rs1)
  <-> 0b1000100 @ 0b00000 @ encdec_reg(rs1) @ 0b010 @ 0b00000 @ 0b0101011
  when currentlyEnabled(Ext_Xpair)

mapping clause assembly = XPAIR_LOAD(rs1)
  <-> "xpair.load" ^ spc() ^ reg_name(rs1)

function clause execute XPAIR_LOAD(rs1) = {
  pair[0] = load_word(X(rs1))[31..0];
  pair[1] = load_word(X(rs1) + xlen_bytes)[31..0];
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Store the pair
    Stores word 0 of the pair at the address in `rs1`, and then word 1 in the next word of memory. */
union clause instruction = XPAIR_STORE : regidx

mapping clause encdec = XPAIR_STORE(rs1)
  <-> 0b1000101 @ 0b00000 @ encdec_reg(rs1) @ 0b010 @ 0b00000 @ 0b0101011
  when currentlyEnabled(Ext_Xpair)

mapping clause assembly = XPAIR_STORE(rs1)
  <-> "xpair.store" ^ spc() ^ reg_name(rs1)

function clause execute XPAIR_STORE(rs1) = {
  store_word(X(rs1), sign_extend(pair[0]));
  store_word(X(rs1) + xlen_bytes, sign_extend(pair[1]));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! XOR into one word of the pair
    XORs `rs1` into word `index` of the pair, and copies that word's new value to `rd`. */
union clause instruction = XPAIR_XOR : (bits(1), regidx, regidx)

mapping clause encdec = XPAIR_XOR(index, rs1, rd)
  <-> 0b1000110 @ 0b0000 @ index @ encdec_reg(rs1) @ 0b110 @ encdec_reg(rd) @ 0b0101011
  when currentlyEnabled(Ext_Xpair)

mapping clause assembly = XPAIR_XOR(index, rs1, rd)
  <-> "xpair.xor" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ hex_bits_1(index)

function clause execute XPAIR_XOR(index, rs1, rd) = {
  let mixed = pair[unsigned(index)] ^ X(rs1)[31..0];
  pair[unsigned(index)] = mixed;
  X(rd) = sign_extend(mixed);
  RETIRE_SUCCESS
}
