// The Elephant ISE: the S-box layer and the bit permutation of Spongent-pi[160].
// From Cheng et al., "RISC-V Instruction Set Extensions for Lightweight Symmetric Cryptography".

enum clause extension = Ext_Xelephant
function clause currentlyEnabled(Ext_Xelephant) = xlen == 32

function elephant_sbox(x : bits(4)) -> bits(4) =
  match x {
    0x0 => 0xE, 0x1 => 0xD, 0x2 => 0xB, 0x3 => 0x0,
    0x4 => 0x2, 0x5 => 0x1, 0x6 => 0x4, 0x7 => 0xF,
    0x8 => 0x7, 0x9 => 0xA, 0xA => 0x8, 0xB => 0x5,
    0xC => 0x9, 0xD => 0xC, 0xE => 0x3, _   => 0x6,
  }

// *****************************************************************
/*! First word of an exchange in Spongent's bit permutation
    The state words in `rs1` and `rs2` exchange the bytes that step `imm` chooses, and `rd` gets the new
    value of the first. Steps 4 to 6 are that word's last exchange, so they also rotate it into
    place. */
union clause instruction = ELEPHANT_PSTEP_X : (bits(3), regidx, regidx, regidx)

mapping clause encdec = ELEPHANT_PSTEP_X(imm, rs2, rs1, rd)
  <-> 0b0000 @ imm @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0001011
  when currentlyEnabled(Ext_Xelephant) & unsigned(imm) < 7

mapping clause assembly = ELEPHANT_PSTEP_X(imm, rs2, rs1, rd)
  <-> "elephant.pstep.x" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)
      ^ sep() ^ hex_bits_3(imm)

function clause execute ELEPHANT_PSTEP_X(imm, rs2, rs1, rd) = {
  let x = X(rs1)[31..0];
  let y = X(rs2)[31..0];
  let result : bits(32) = match imm {
    0b000 => swapmove32_x(x, y, 0x000000FF,  8),
    0b001 => swapmove32_x(x, y, 0x000000FF, 16),
    0b010 => swapmove32_x(x, y, 0x000000FF, 24),
    0b011 => swapmove32_x(x, y, 0x0000FF00,  8),
    0b100 => swapmove32_x(x, y, 0x000000FF, 24) >>> 24,
    0b101 => swapmove32_x(x, y, 0x0000FF00, 16) >>> 16,
    _     => swapmove32_x(x, y, 0x00FF0000,  8) >>>  8,
  };
  X(rd) = sign_extend(result);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Second word of an exchange in Spongent's bit permutation
    The state words in `rs1` and `rs2` exchange the bytes that step `imm` chooses, and `rd` gets the new
    value of the second. */
union clause instruction = ELEPHANT_PSTEP_Y : (bits(3), regidx, regidx, regidx)

mapping clause encdec = ELEPHANT_PSTEP_Y(imm, rs2, rs1, rd)
  <-> 0b0001 @ imm @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0001011
  when currentlyEnabled(Ext_Xelephant) & unsigned(imm) < 7

mapping clause assembly = ELEPHANT_PSTEP_Y(imm, rs2, rs1, rd)
  <-> "elephant.pstep.y" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)
      ^ sep() ^ hex_bits_3(imm)

function clause execute ELEPHANT_PSTEP_Y(imm, rs2, rs1, rd) = {
  let x = X(rs1)[31..0];
  let y = X(rs2)[31..0];
  let result : bits(32) = match imm {
    0b000 => swapmove32_y(x, y, 0x000000FF,  8),
    0b001 => swapmove32_y(x, y, 0x000000FF, 16),
    0b010 => swapmove32_y(x, y, 0x000000FF, 24),
    0b011 => swapmove32_y(x, y, 0x0000FF00,  8),
    0b100 => swapmove32_y(x, y, 0x000000FF, 24),
    0b101 => swapmove32_y(x, y, 0x0000FF00, 16),
    _     => swapmove32_y(x, y, 0x00FF0000,  8),
  };
  X(rd) = sign_extend(result);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Eight S-boxes of Spongent
    Applies the S-box to each nibble of `rs1`. Byte i of `rd` then gathers bit i of every nibble. */
union clause instruction = ELEPHANT_SSTEP : (regidx, regidx)

mapping clause encdec = ELEPHANT_SSTEP(rs1, rd)
  <-> 0b0010000 @ 0b00000 @ encdec_reg(rs1) @ 0b110 @ encdec_reg(rd) @ 0b0001011
  when currentlyEnabled(Ext_Xelephant)

mapping clause assembly = ELEPHANT_SSTEP(rs1, rd)
  <-> "elephant.sstep" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1)

function clause execute ELEPHANT_SSTEP(rs1, rd) = {
  let x = X(rs1)[31..0];
  var result : bits(32) =
    elephant_sbox(x[31..28]) @ elephant_sbox(x[27..24]) @ elephant_sbox(x[23..20]) @ elephant_sbox(x[19..16]) @
    elephant_sbox(x[15..12]) @ elephant_sbox(x[11..8])  @ elephant_sbox(x[7..4])   @ elephant_sbox(x[3..0]);
  result = swapmove32(result, 0x0A0A0A0A,  3);
  result = swapmove32(result, 0x00CC00CC,  6);
  result = swapmove32(result, 0x0000F0F0, 12);
  result = swapmove32(result, 0x0000FF00,  8);
  X(rd) = sign_extend(result);
  RETIRE_SUCCESS
}
