// The fix-sliced GIFT ISE: the lane rotations and the key schedule of fix-sliced GIFT-128.
// gift.key.updstd, which also belongs to it, is in ../common/gift_key.sail.
// From Cheng et al., "RISC-V Instruction Set Extensions for Lightweight Symmetric Cryptography".

enum clause extension = Ext_Xgift_fs
function clause currentlyEnabled(Ext_Xgift_fs) = xlen == 32

// *****************************************************************
/*! Exchange bits within a word
    Exchanges the bits of `rs1` under the mask in `rs2` with those that lie `imm` places higher, and
    writes the result to `rd`. */
union clause instruction = GIFT_SWAPMOVE : (bits(5), regidx, regidx, regidx)

mapping clause encdec = GIFT_SWAPMOVE(imm, rs2, rs1, rd)
  <-> 0b00 @ imm @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0001011
  when currentlyEnabled(Ext_Xgift_fs)

mapping clause assembly = GIFT_SWAPMOVE(imm, rs2, rs1, rd)
  <-> "gift.swapmove" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2) ^ sep() ^ hex_bits_5(imm)

function clause execute GIFT_SWAPMOVE(imm, rs2, rs1, rd) = {
  X(rd) = sign_extend(swapmove32(X(rs1)[31..0], X(rs2)[31..0], unsigned(imm)));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Rotate each nibble right
    Rotates each nibble of `rs1` right by `imm` bits, and writes the result to `rd`. */
union clause instruction = GIFT_RORI_N : (bits(5), regidx, regidx)

mapping clause encdec = GIFT_RORI_N(imm, rs1, rd)
  <-> 0b01 @ imm @ 0b00000 @ encdec_reg(rs1) @ 0b110 @ encdec_reg(rd) @ 0b0001011
  when currentlyEnabled(Ext_Xgift_fs) & unsigned(imm) < 4

mapping clause assembly = GIFT_RORI_N(imm, rs1, rd)
  <-> "gift.rori.n" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ hex_bits_5(imm)

function clause execute GIFT_RORI_N(imm, rs1, rd) = {
  let x = X(rs1)[31..0];
  let n = imm[1..0];
  let result = (x[31..28] >>> n) @ (x[27..24] >>> n) @ (x[23..20] >>> n) @ (x[19..16] >>> n) @
               (x[15..12] >>> n) @ (x[11..8]  >>> n) @ (x[7..4]   >>> n) @ (x[3..0]   >>> n);
  X(rd) = sign_extend(result);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Rotate each byte right
    Rotates each byte of `rs1` right by `imm` bits, and writes the result to `rd`. */
union clause instruction = GIFT_RORI_B : (bits(5), regidx, regidx)

mapping clause encdec = GIFT_RORI_B(imm, rs1, rd)
  <-> 0b10 @ imm @ 0b00000 @ encdec_reg(rs1) @ 0b110 @ encdec_reg(rd) @ 0b0001011
  when currentlyEnabled(Ext_Xgift_fs) & unsigned(imm) < 8

mapping clause assembly = GIFT_RORI_B(imm, rs1, rd)
  <-> "gift.rori.b" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ hex_bits_5(imm)

function clause execute GIFT_RORI_B(imm, rs1, rd) = {
  let x = X(rs1)[31..0];
  let n = imm[2..0];
  X(rd) = sign_extend((x[31..24] >>> n) @ (x[23..16] >>> n) @ (x[15..8] >>> n) @ (x[7..0] >>> n));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Rotate each halfword right
    Rotates each halfword of `rs1` right by `imm` bits, and writes the result to `rd`. */
union clause instruction = GIFT_RORI_H : (bits(5), regidx, regidx)

mapping clause encdec = GIFT_RORI_H(imm, rs1, rd)
  <-> 0b11 @ imm @ 0b00000 @ encdec_reg(rs1) @ 0b110 @ encdec_reg(rd) @ 0b0001011
  when currentlyEnabled(Ext_Xgift_fs) & unsigned(imm) < 16

mapping clause assembly = GIFT_RORI_H(imm, rs1, rd)
  <-> "gift.rori.h" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ hex_bits_5(imm)

function clause execute GIFT_RORI_H(imm, rs1, rd) = {
  let x = X(rs1)[31..0];
  let n = imm[3..0];
  X(rd) = sign_extend((x[31..16] >>> n) @ (x[15..0] >>> n));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Put a round key word into fix-sliced order
    Permutes the bits of `rs1` into the one of the four fix-sliced bit orders that `imm` chooses, and
    writes the result to `rd`. */
union clause instruction = GIFT_KEY_REORG : (bits(5), regidx, regidx)

mapping clause encdec = GIFT_KEY_REORG(imm, rs1, rd)
  <-> 0b00 @ imm @ 0b00000 @ encdec_reg(rs1) @ 0b110 @ encdec_reg(rd) @ 0b0101011
  when currentlyEnabled(Ext_Xgift_fs) & unsigned(imm) < 4

mapping clause assembly = GIFT_KEY_REORG(imm, rs1, rd)
  <-> "gift.key.reorg" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ hex_bits_5(imm)

function clause execute GIFT_KEY_REORG(imm, rs1, rd) = {
  var x : bits(32) = X(rs1)[31..0];
  match imm {
    0b00000 => {
      x = swapmove32(x, 0x00550055,  9);
      x = swapmove32(x, 0x00003333, 18);
      x = swapmove32(x, 0x000F000F, 12)
    },
    0b00001 => {
      x = swapmove32(x, 0x11111111,  3);
      x = swapmove32(x, 0x03030303,  6);
      x = swapmove32(x, 0x000F000F, 12)
    },
    0b00010 => {
      x = swapmove32(x, 0x0000AAAA, 15);
      x = swapmove32(x, 0x00003333, 18);
      x = swapmove32(x, 0x0000F0F0, 12)
    },
    _ => {
      x = swapmove32(x, 0x0A0A0A0A,  3);
      x = swapmove32(x, 0x00CC00CC,  6);
      x = swapmove32(x, 0x0000F0F0, 12)
    },
  };
  X(rd) = sign_extend(swapmove32(x, 0x000000FF, 24));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Key update of GIFT-128 on a fix-sliced word
    Applies the key update to the fix-sliced word in `rs1`, and writes the result to `rd`. There are two
    forms for each round of a group of five, and `imm` chooses one. */
union clause instruction = GIFT_KEY_UPDFIX : (bits(5), regidx, regidx)

mapping clause encdec = GIFT_KEY_UPDFIX(imm, rs1, rd)
  <-> 0b10 @ imm @ 0b00000 @ encdec_reg(rs1) @ 0b110 @ encdec_reg(rd) @ 0b0101011
  when currentlyEnabled(Ext_Xgift_fs) & unsigned(imm) < 10

mapping clause assembly = GIFT_KEY_UPDFIX(imm, rs1, rd)
  <-> "gift.key.updfix" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ hex_bits_5(imm)

function clause execute GIFT_KEY_UPDFIX(imm, rs1, rd) = {
  let x = X(rs1)[31..0];
  let result : bits(32) = match imm {
    0b00000 => swapmove32(swapmove32(x, 0x00003333, 16), 0x55554444, 1),
    0b00001 => swapmove32(((x & 0x33333333) >>> 24) | ((x & 0xCCCCCCCC) >>> 16), 0x55551100, 1),
    0b00010 => ((x >>  4) & 0x0F000F00) | ((x & 0x0F000F00) <<  4) |
               ((x >>  6) & 0x00030003) | ((x & 0x003F003F) <<  2),
    0b00011 => ((x >>  6) & 0x03000300) | ((x & 0x3F003F00) <<  2) |
               ((x >>  5) & 0x00070007) | ((x & 0x001F001F) <<  3),
    0b00100 => ((x & 0xAAAAAAAA) >>> 24) | ((x & 0x55555555) >>> 16),
    0b00101 => ((x & 0x55555555) >>> 24) | ((x & 0xAAAAAAAA) >>> 20),
    0b00110 => ((x >>  2) & 0x03030303) | ((x & 0x03030303) <<  2) |
               ((x >>  1) & 0x70707070) | ((x & 0x10101010) <<  3),
    0b00111 => ((x >> 18) & 0x00003030) | ((x & 0x01010101) <<  3) |
               ((x >> 14) & 0x0000C0C0) | ((x & 0x0000E0E0) << 15) |
               ((x >>  1) & 0x07070707) | ((x & 0x00001010) << 19),
    0b01000 => ((x >>  4) & 0x0FFF0000) | ((x & 0x000F0000) << 12) |
               ((x >>  8) & 0x000000FF) | ((x & 0x000000FF) <<  8),
    _       => ((x >>  6) & 0x03FF0000) | ((x & 0x003F0000) << 10) |
               ((x >>  4) & 0x00000FFF) | ((x & 0x0000000F) << 12),
  };
  X(rd) = sign_extend(result);
  RETIRE_SUCCESS
}
