// What is hard for a test generator: a protocol of calls, an address in the state, a change that only
// a reset undoes, and an effect that nothing shows.

register calls : bits(2) = 0b00
register word : bits(32) = 0x5A000001
register pointer : bits(32) = 0x00000000
register locked : bool = false
register note : bits(32) = 0x00000000

union clause instruction = TALLY_BYTE : (regidx, regidx)

mapping clause encdec = TALLY_BYTE(rs1, rd)
  <-> 0b0000000 @ 0b00000 @ encdec_reg(rs1) @ 0b110 @ encdec_reg(rd) @ 0b0001011

mapping clause assembly = TALLY_BYTE(rs1, rd) <-> "tally.byte" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1)

function clause execute TALLY_BYTE(rs1, rd) = {
  word = word[23..0] @ X(rs1)[7..0];
  X(rd) = if calls == 0b11 then zero_extend(word) else zeros();
  calls = calls + 0b01;
  RETIRE_SUCCESS
}

union clause instruction = TALLY_POINT : regidx

mapping clause encdec = TALLY_POINT(rs1)
  <-> 0b0000001 @ 0b00000 @ encdec_reg(rs1) @ 0b010 @ 0b00000 @ 0b0001011

mapping clause assembly = TALLY_POINT(rs1) <-> "tally.point" ^ spc() ^ reg_name(rs1)

function clause execute TALLY_POINT(rs1) = {
  let address = X(rs1)[31..0];
  if locked == false then pointer = address;
  RETIRE_SUCCESS
}

union clause instruction = TALLY_PUT : regidx

mapping clause encdec = TALLY_PUT(rs1)
  <-> 0b0000010 @ 0b00000 @ encdec_reg(rs1) @ 0b010 @ 0b00000 @ 0b0001011

mapping clause assembly = TALLY_PUT(rs1) <-> "tally.put" ^ spc() ^ reg_name(rs1)

function clause execute TALLY_PUT(rs1) = {
  store_word(zero_extend(pointer), X(rs1) ^ zero_extend(word));
  pointer = pointer + 0x00000004;
  RETIRE_SUCCESS
}

union clause instruction = TALLY_LOCK : unit

mapping clause encdec = TALLY_LOCK()
  <-> 0b0000011 @ 0b00000 @ 0b00000 @ 0b000 @ 0b00000 @ 0b0001011

mapping clause assembly = TALLY_LOCK() <-> "tally.lock"

function clause execute TALLY_LOCK() = {
  locked = true;
  RETIRE_SUCCESS
}

union clause instruction = TALLY_NOTE : regidx

mapping clause encdec = TALLY_NOTE(rs1)
  <-> 0b0000100 @ 0b00000 @ encdec_reg(rs1) @ 0b010 @ 0b00000 @ 0b0001011

mapping clause assembly = TALLY_NOTE(rs1) <-> "tally.note" ^ spc() ^ reg_name(rs1)

function clause execute TALLY_NOTE(rs1) = {
  note = X(rs1)[31..0];
  RETIRE_SUCCESS
}
