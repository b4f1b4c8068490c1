// The key schedule of AES on RV64, which belongs to both Zkne and Zknd.
// From "RISC-V Cryptography Extensions, Volume I: Scalar & Entropy Source Instructions".

// x^rnum in the field of AES.
function aes_round_constant(rnum : bits(4)) -> bits(8) = match rnum {
  0x8 => 0x1B,
  0x9 => 0x36,
  _   => 0x01 << rnum,
}

// *****************************************************************
/*! AES key schedule, the step with S-boxes.

    Takes the high word of `rs1`, applies RotWord and SubWord, adds the constant of round `rnum` + 1,
    and writes the result to both halves of `rd`. With `rnum` = 10 it applies SubWord alone, as AES-256
    needs. A larger `rnum` is illegal. */
union clause instruction = ZKN_AES64KS1I : (bits(4), regidx, regidx)

mapping clause encdec = ZKN_AES64KS1I(rnum, rs1, rd)
  <-> 0b00110001 @ rnum @ encdec_reg(rs1) @ 0b001 @ encdec_reg(rd) @ 0b0010011
  when xlen == 64 & unsigned(rnum) <= 10

mapping clause assembly = ZKN_AES64KS1I(rnum, rs1, rd)
  <-> "aes64ks1i" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ hex_bits_4(rnum)

function clause execute ZKN_AES64KS1I(rnum, rs1, rd) = {
  let source : bits(64) = zero_extend(X(rs1));
  let substituted = aes_substitute_column(source[63..32]);
  let word = if rnum == 0xA then substituted else (substituted >>> 8) ^ (0x000000 @ aes_round_constant(rnum));
  X(rd) = trunc(word @ word);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! AES key schedule, the step with sums.

    Makes two words of a round key. `rs2` holds the two that stand one key length before them, and the
    high word of `rs1` is the word just before them, or the result of `aes64ks1i`. */
union clause instruction = ZKN_AES64KS2 : (regidx, regidx, regidx)

mapping clause encdec = ZKN_AES64KS2(rs2, rs1, rd)
  <-> 0b0111111 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b000 @ encdec_reg(rd) @ 0b0110011
  when xlen == 64

mapping clause assembly = ZKN_AES64KS2(rs2, rs1, rd)
  <-> "aes64ks2" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute ZKN_AES64KS2(rs2, rs1, rd) = {
  let (_, previous, old_low, old_high) = aes64_columns(X(rs1), X(rs2));
  let low = old_low ^ previous;
  X(rd) = trunc((old_high ^ low) @ low);
  RETIRE_SUCCESS
}
