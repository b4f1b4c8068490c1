// The four custom operations of HOKSTER, an 8-bit core. Each call reads the low bytes of its sources
// and writes one byte, so a wide operation is a fixed run of calls. Each run has its own counter, and
// anything else may come between its calls.
//
// The RISC-V encodings are isecheck's own: custom-3, with funct7 0x78 plus HOKSTER's unit number.

enum clause extension = Ext_Xhokster
function clause currentlyEnabled(Ext_Xhokster) = true

function hokster_pair(rs2 : regidx, rs1 : regidx) -> bits(16) = X(rs2)[7..0] @ X(rs1)[7..0]

// *****************************************************************
/*! The AES S-box
    Applies the S-box to the low byte of `rs1`, and writes the result to `rd`, zero-extended. */
union clause instruction = HOKSTER_ASB : (regidx, regidx)

mapping clause encdec = HOKSTER_ASB(rs1, rd)
  <-> 0b1111000 @ 0b00000 @ encdec_reg(rs1) @ 0b110 @ encdec_reg(rd) @ 0b1111011
  when currentlyEnabled(Ext_Xhokster)

mapping clause assembly = HOKSTER_ASB(rs1, rd)
  <-> "asb" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1)

function clause execute HOKSTER_ASB(rs1, rd) = {
  let b = aes_field_invert(X(rs1)[7..0]);
  X(rd) = zero_extend(b ^ (b >>> 4) ^ (b >>> 5) ^ (b >>> 6) ^ (b >>> 7) ^ 0x63);
  RETIRE_SUCCESS
}

// *****************************************************************
// The calls made so far, and the column, with its top row in the low byte.
register amc_calls : bits(3) = 0b000
register amc_column : bits(32) = 0x00000000

function hokster_mix_row(s : bits(32)) -> bits(8) =
  aes_field_multiply(s[7..0], 0x02) ^ aes_field_multiply(s[15..8], 0x03) ^ s[23..16] ^ s[31..24]

function hokster_mix_column(s : bits(32)) -> bits(32) =
  hokster_mix_row(s >>> 24) @ hokster_mix_row(s >>> 16) @ hokster_mix_row(s >>> 8) @ hokster_mix_row(s)

/*! One of the five calls of AES MixColumns
    The first two calls load the column from the low bytes of `rs1` and `rs2`. From the second on, each
    call writes one byte of the mixed column to `rd`, bottom row first. */
union clause instruction = HOKSTER_AMC : (regidx, regidx, regidx)

mapping clause encdec = HOKSTER_AMC(rs2, rs1, rd)
  <-> 0b1111010 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b1111011
  when currentlyEnabled(Ext_Xhokster)

mapping clause assembly = HOKSTER_AMC(rs2, rs1, rd)
  <-> "amc" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute HOKSTER_AMC(rs2, rs1, rd) = {
  let pair = hokster_pair(rs2, rs1);
  if amc_calls == 0b000 then amc_column = amc_column[31..16] @ pair;
  if amc_calls == 0b001 then amc_column = hokster_mix_column(pair @ amc_column[15..0]);
  let byte : bits(8) = match amc_calls {
    0b000 => 0x00,
    0b001 => amc_column[31..24],
    0b010 => amc_column[23..16],
    0b011 => amc_column[15..8],
    _     => amc_column[7..0],
  };
  amc_calls = if amc_calls == 0b100 then 0b000 else amc_calls + 0b001;
  X(rd) = zero_extend(byte);
  RETIRE_SUCCESS
}

// *****************************************************************
register swd_calls : bits(3) = 0b000
register swd_word : bits(32) = 0x00000000
// The low byte of the last result, which the two loading calls give again.
register swd_stale : bits(8) = 0x00

/*! One of the six calls of a 32-bit left rotation
    The first two calls load the word from the low bytes of `rs1` and `rs2`, and the third has the
    amount in `rs1`. From that one on, each call writes one byte of the result to `rd`, high byte
    first. */
union clause instruction = HOKSTER_SWD : (regidx, regidx, regidx)

mapping clause encdec = HOKSTER_SWD(rs2, rs1, rd)
  <-> 0b1111100 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b1111011
  when currentlyEnabled(Ext_Xhokster)

mapping clause assembly = HOKSTER_SWD(rs2, rs1, rd)
  <-> "swd" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute HOKSTER_SWD(rs2, rs1, rd) = {
  let pair = hokster_pair(rs2, rs1);
  if swd_calls == 0b000 then swd_word = swd_word[31..16] @ pair;
  if swd_calls == 0b001 then swd_word = pair @ swd_word[15..0];
  if swd_calls == 0b010 then {
    swd_word = swd_word <<< pair[4..0];
    swd_stale = swd_word[7..0]
  };
  let byte : bits(8) = match swd_calls {
    0b010 => swd_word[31..24],
    0b011 => swd_word[23..16],
    0b100 => swd_word[15..8],
    _     => swd_stale,
  };
  swd_calls = if swd_calls == 0b101 then 0b000 else swd_calls + 0b001;
  X(rd) = zero_extend(byte);
  RETIRE_SUCCESS
}

// *****************************************************************
register gsp_calls : bits(5) = 0b00000
register gsp_block : bits(128) = 0x00000000000000000000000000000000

// Nibble n is the image of n.
let hokster_gift_sbox : bits(64) = 0xE8057BD293F6C4A1

// GIFT-128's SubCells, then PermBits, on the classical form of the state.
function hokster_gift_round(block : bits(128)) -> bits(128) = {
  var moved : bits(128) = zeros();
  foreach (row from 0 to 7) {
    foreach (cell from 0 to 3) {
      let low = 16 * row + 4 * cell;
      let image = (hokster_gift_sbox >> (block[low + 3 .. low] @ 0b00))[3..0];
      foreach (b from 0 to 3) {
        let quarter = unsigned(to_bits_truncate(2, 3 * cell + b));
        moved[4 * row + 32 * quarter + b] = image[b]
      }
    }
  };
  moved
}

/*! One of the 23 calls of GIFT-128's SubCells and PermBits
    The first eight calls load the block from the low bytes of `rs1` and `rs2`, low bytes first. From
    the eighth on, each call writes one byte of the result to `rd`, high byte first. The first gives the
    low byte of the last result again. */
union clause instruction = HOKSTER_GSP : (regidx, regidx, regidx)

mapping clause encdec = HOKSTER_GSP(rs2, rs1, rd)
  <-> 0b1111101 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b1111011
  when currentlyEnabled(Ext_Xhokster)

mapping clause assembly = HOKSTER_GSP(rs2, rs1, rd)
  <-> "gsp" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute HOKSTER_GSP(rs2, rs1, rd) = {
  let pair = hokster_pair(rs2, rs1);
  let calls = unsigned(gsp_calls);
  var byte : bits(8) = if calls == 0 then gsp_block[7..0] else 0x00;
  foreach (k from 0 to 7) {
    if calls == k then gsp_block[16 * k + 15 .. 16 * k] = pair
  };
  if calls == 7 then gsp_block = hokster_gift_round(gsp_block);
  foreach (k from 0 to 15) {
    if calls == 22 - k then byte = gsp_block[8 * k + 7 .. 8 * k]
  };
  gsp_calls = if calls == 22 then 0b00000 else gsp_calls + 0b00001;
  X(rd) = zero_extend(byte);
  RETIRE_SUCCESS
}
