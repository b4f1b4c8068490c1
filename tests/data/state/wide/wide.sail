// State wider than the 128 bits at which Sail's SystemVerilog back end cuts values off, on RV64.

register file : vector(16, bits(32)) = vector_init(0x00000007)
register long : bits(320) = 0xa @ zeros(316)

union clause instruction = PUT : (bits(4), regidx)
mapping clause encdec = PUT(index, rs1) <-> 0x00 @ index @ encdec_reg(rs1) @ 0b010 @ 0b00000 @ 0b0001011
mapping clause assembly = PUT(index, rs1) <-> "put" ^ spc() ^ reg_name(rs1) ^ sep() ^ hex_bits_4(index)
function clause execute PUT(index, rs1) = {
  file[unsigned(index)] = X(rs1)[31..0];
  long = (long <<< 67) ^ zero_extend(X(rs1));
  RETIRE_SUCCESS
}

union clause instruction = GET : (regidx, regidx)
mapping clause encdec = GET(rs1, rd) <-> 0x000 @ encdec_reg(rs1) @ 0b110 @ encdec_reg(rd) @ 0b0001011
mapping clause assembly = GET(rs1, rd) <-> "get" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1)
function clause execute GET(rs1, rd) = {
  X(rd) = long[319..288] @ file[unsigned(X(rs1)[3..0])];
  RETIRE_SUCCESS
}

union clause instruction = STIR : unit
mapping clause encdec = STIR() <-> 0x0000000b
mapping clause assembly = STIR() <-> "stir"
function clause execute STIR() = {
  let old = file;
  foreach (i from 0 to 14) file[i] = old[i + 1] ^ (old[i] >>> 3);
  long[319..256] = old[15] @ old[0];
  RETIRE_SUCCESS
}

// The offset is split as in a store. The last one is illegal, though the clause has written by then.
function spill(offset : xlenbits) -> unit = store_word(X(sp) + offset, long[63..0])

union clause instruction = SPILL : (bits(8), regidx)
mapping clause encdec = SPILL(offset, rs1)
  <-> 0x0 @ offset[7..5] @ 0b00000 @ encdec_reg(rs1) @ 0b011 @ offset[4..0] @ 0b0001011
mapping clause assembly = SPILL(offset, rs1) <-> "spill" ^ spc() ^ hex_bits_8(offset) ^ sep() ^ reg_name(rs1)
function clause execute SPILL(offset, rs1) = {
  spill(zero_extend(offset));
  long[63..0] = load_word(X(rs1));
  if offset == 0xff then Illegal_Instruction() else RETIRE_SUCCESS
}
