// The fix-sliced Romulus ISE: MixColumns, packing and the tweakey schedule of Skinny-128-384+.
// From Cheng et al., "RISC-V Instruction Set Extensions for Lightweight Symmetric Cryptography".

enum clause extension = Ext_Xromulus_fs
function clause currentlyEnabled(Ext_Xromulus_fs) = xlen == 32

// Adds one row of a slice to another: the mask picks it out between two rotations.
function romulus_add_row(x : bits(32), first : range(0, 31), mask : bits(32), second : range(0, 31)) -> bits(32) =
  x ^ (((x >>> first) & mask) >>> second)

// Exchanges each even bit with the odd bit above it.
function romulus_swap_pairs(x : bits(32)) -> bits(32) = swapmove32(x, 0x55555555, 1)

// *****************************************************************
/*! MixColumns of fix-sliced Skinny on one slice
    Mixes the rows of the slice in `rs1` as in the rounds whose number is `imm` modulo 4, and writes the
    result to `rd`. */
union clause instruction = ROMULUS_MIXCOLUMNS : (bits(3), regidx, regidx)

mapping clause encdec = ROMULUS_MIXCOLUMNS(imm, rs1, rd)
  <-> 0b0000 @ imm @ 0b00000 @ encdec_reg(rs1) @ 0b110 @ encdec_reg(rd) @ 0b1111011
  when currentlyEnabled(Ext_Xromulus_fs) & unsigned(imm) < 4

mapping clause assembly = ROMULUS_MIXCOLUMNS(imm, rs1, rd)
  <-> "romulus.mixcolumns" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ hex_bits_3(imm)

function clause execute ROMULUS_MIXCOLUMNS(imm, rs1, rd) = {
  var x : bits(32) = X(rs1)[31..0];
  match imm {
    0b000 => {
      x = romulus_add_row(x, 24, 0x0C0C0C0C, 30);
      x = romulus_add_row(x, 16, 0xC0C0C0C0,  4);
      x = romulus_add_row(x,  8, 0x0C0C0C0C,  2)
    },
    0b001 => {
      x = romulus_add_row(x, 16, 0x30303030, 30);
      x = romulus_add_row(x,  0, 0x03030303, 28);
      x = romulus_add_row(x, 16, 0x30303030,  2)
    },
    0b010 => {
      x = romulus_add_row(x,  8, 0xC0C0C0C0,  6);
      x = romulus_add_row(x, 16, 0x0C0C0C0C, 28);
      x = romulus_add_row(x, 24, 0xC0C0C0C0,  2)
    },
    _ => {
      x = romulus_add_row(x,  0, 0x03030303, 30);
      x = romulus_add_row(x,  0, 0x30303030,  4);
      x = romulus_add_row(x,  0, 0x03030303, 26)
    },
  };
  X(rd) = sign_extend(x);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! First word of a step that packs Skinny's state
    The words in `rs1` and `rs2` exchange the bits that step `imm` of packing or unpacking chooses, and
    `rd` gets the new value of the first. Step 7 exchanges bits within `rs1`, and ignores `rs2`. */
union clause instruction = ROMULUS_SWAPMOVE_X : (bits(3), regidx, regidx, regidx)

mapping clause encdec = ROMULUS_SWAPMOVE_X(imm, rs2, rs1, rd)
  <-> 0b0001 @ imm @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b1111011
  when currentlyEnabled(Ext_Xromulus_fs)

mapping clause assembly = ROMULUS_SWAPMOVE_X(imm, rs2, rs1, rd)
  <-> "romulus.swapmove.x" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)
      ^ sep() ^ hex_bits_3(imm)

function clause execute ROMULUS_SWAPMOVE_X(imm, rs2, rs1, rd) = {
  let x = X(rs1)[31..0];
  let y = X(rs2)[31..0];
  let result : bits(32) = match imm {
    0b000 => swapmove32_x(x, y, 0x55555555, 1),
    0b001 => swapmove32_x(x, y, 0x30303030, 2),
    0b010 => swapmove32_x(x, y, 0x0C0C0C0C, 4),
    0b011 => swapmove32_x(x, y, 0x03030303, 6),
    0b100 => swapmove32_x(x, y, 0x0C0C0C0C, 2),
    0b101 => swapmove32_x(x, y, 0x03030303, 4),
    0b110 => swapmove32_x(x, y, 0x03030303, 2),
    _     => swapmove32(x, 0x0A0A0A0A, 3),
  };
  X(rd) = sign_extend(result);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Second word of a step that packs Skinny's state
    The words in `rs1` and `rs2` exchange the bits that step `imm` of packing or unpacking chooses, and
    `rd` gets the new value of the second. */
union clause instruction = ROMULUS_SWAPMOVE_Y : (bits(3), regidx, regidx, regidx)

mapping clause encdec = ROMULUS_SWAPMOVE_Y(imm, rs2, rs1, rd)
  <-> 0b0010 @ imm @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b1111011
  when currentlyEnabled(Ext_Xromulus_fs) & unsigned(imm) < 7

mapping clause assembly = ROMULUS_SWAPMOVE_Y(imm, rs2, rs1, rd)
  <-> "romulus.swapmove.y" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)
      ^ sep() ^ hex_bits_3(imm)

function clause execute ROMULUS_SWAPMOVE_Y(imm, rs2, rs1, rd) = {
  let x = X(rs1)[31..0];
  let y = X(rs2)[31..0];
  let result : bits(32) = match imm {
    0b000 => swapmove32_y(x, y, 0x55555555, 1),
    0b001 => swapmove32_y(x, y, 0x30303030, 2),
    0b010 => swapmove32_y(x, y, 0x0C0C0C0C, 4),
    0b011 => swapmove32_y(x, y, 0x03030303, 6),
    0b100 => swapmove32_y(x, y, 0x0C0C0C0C, 2),
    0b101 => swapmove32_y(x, y, 0x03030303, 4),
    _     => swapmove32_y(x, y, 0x03030303, 2),
  };
  X(rd) = sign_extend(result);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Tweakey permutation of fix-sliced Skinny on one slice
    Applies the permutation 2 (`imm` + 1) times to the slice in `rs1`, and writes the result to `rd`. */
union clause instruction = ROMULUS_PERMTK : (bits(3), regidx, regidx)

mapping clause encdec = ROMULUS_PERMTK(imm, rs1, rd)
  <-> 0b0100 @ imm @ 0b00000 @ encdec_reg(rs1) @ 0b110 @ encdec_reg(rd) @ 0b0101011
  when currentlyEnabled(Ext_Xromulus_fs) & unsigned(imm) < 7

mapping clause assembly = ROMULUS_PERMTK(imm, rs1, rd)
  <-> "romulus.permtk" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ hex_bits_3(imm)

function clause execute ROMULUS_PERMTK(imm, rs1, rd) = {
  let x = X(rs1)[31..0];
  let result : bits(32) = match imm {
    0b000 => ((x >>> 14) & 0xCC00CC00) | ((x & 0x000000FF) << 16) | ((x & 0xCC000000) >>  2) |
             ((x & 0x0033CC00) >>  8)  | ((x & 0x00CC0000) >> 18),
    0b001 => ((x >>> 22) & 0xCC0000CC) | ((x >>> 16) & 0x3300CC00) | ((x >>> 24) & 0x00CC3300) |
             ((x & 0x00CC00CC) >>  2),
    0b010 => ((x >>>  6) & 0xCCCC0000) | ((x >>> 24) & 0x330000CC) | ((x >>> 10) & 0x00003333) |
             ((x & 0x000000CC) << 14)  | ((x & 0x00003300) <<  2),
    0b011 => ((x >>> 24) & 0xCC000033) | ((x >>>  8) & 0x33CC0000) | ((x >>> 26) & 0x00333300) |
             ((x & 0x00333300) >>  6),
    0b100 => ((x >>>  8) & 0xCC330000) | ((x >>> 26) & 0x33000033) | ((x >>> 22) & 0x00CCCC00) |
             ((x & 0x00330000) >> 14)  | ((x & 0x0000CC00) >>  2),
    0b101 => ((x >>>  8) & 0x0000CC33) | ((x >>> 30) & 0x00CC00CC) | ((x >>> 10) & 0x33330000) |
             ((x >>> 16) & 0xCC003300),
    _     => ((x >>> 24) & 0x0033CC00) | ((x >>> 14) & 0x00CC0000) | ((x >>> 30) & 0xCC000000) |
             ((x >>> 16) & 0x000000FF) | ((x >>> 18) & 0x33003300),
  };
  X(rd) = sign_extend(result);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Round tweakey of fix-sliced Skinny, with one rotation
    Extracts a round tweakey from the slice in `rs1` into `rd`, for the rounds in which its two rows
    rotate together. `imm` chooses the rotation and the mask. */
union clause instruction = ROMULUS_TKUPD_0 : (bits(3), regidx, regidx)

mapping clause encdec = ROMULUS_TKUPD_0(imm, rs1, rd)
  <-> 0b0101 @ imm @ 0b00000 @ encdec_reg(rs1) @ 0b110 @ encdec_reg(rd) @ 0b0101011
  when currentlyEnabled(Ext_Xromulus_fs) & unsigned(imm) < 3

mapping clause assembly = ROMULUS_TKUPD_0(imm, rs1, rd)
  <-> "romulus.tkupd.0" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ hex_bits_3(imm)

function clause execute ROMULUS_TKUPD_0(imm, rs1, rd) = {
  let x = X(rs1)[31..0];
  let result : bits(32) = match imm {
    0b000 => (x >>> 26) & 0xC3C3C3C3,
    0b001 => (x >>> 16) & 0xF0F0F0F0,
    _     => (x >>> 10) & 0xC3C3C3C3,
  };
  X(rd) = sign_extend(result);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Round tweakey of fix-sliced Skinny, with two rotations
    Extracts a round tweakey from the slice in `rs1` into `rd`, for the rounds in which each row has its
    own rotation. `imm` chooses the rotations and the masks. */
union clause instruction = ROMULUS_TKUPD_1 : (bits(3), regidx, regidx)

mapping clause encdec = ROMULUS_TKUPD_1(imm, rs1, rd)
  <-> 0b0110 @ imm @ 0b00000 @ encdec_reg(rs1) @ 0b110 @ encdec_reg(rd) @ 0b0101011
  when currentlyEnabled(Ext_Xromulus_fs) & unsigned(imm) < 4

mapping clause assembly = ROMULUS_TKUPD_1(imm, rs1, rd)
  <-> "romulus.tkupd.1" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ hex_bits_3(imm)

function clause execute ROMULUS_TKUPD_1(imm, rs1, rd) = {
  let x = X(rs1)[31..0];
  let result : bits(32) = match imm {
    0b000 => ((x >>> 28) & 0x03030303) | ((x >>> 12) & 0x0C0C0C0C),
    0b001 => ((x >>> 14) & 0x30303030) | ((x >>>  6) & 0x0C0C0C0C),
    0b010 => ((x >>> 12) & 0x03030303) | ((x >>> 28) & 0x0C0C0C0C),
    _     => ((x >>> 30) & 0x30303030) | ((x >>> 22) & 0x0C0C0C0C),
  };
  X(rd) = sign_extend(result);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! One step of the LFSR of TK2
    XORs the odd bits of the slice in `rs2` into the slice in `rs1`, exchanges each even bit with the
    odd bit above it, and writes the result to `rd`. */
union clause instruction = ROMULUS_LFSR2 : (regidx, regidx, regidx)

mapping clause encdec = ROMULUS_LFSR2(rs2, rs1, rd)
  <-> 0b0100000 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0001011
  when currentlyEnabled(Ext_Xromulus_fs)

mapping clause assembly = ROMULUS_LFSR2(rs2, rs1, rd)
  <-> "romulus.lfsr2" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute ROMULUS_LFSR2(rs2, rs1, rd) = {
  let x = X(rs1)[31..0];
  let y = X(rs2)[31..0];
  X(rd) = sign_extend(romulus_swap_pairs(x ^ (y & 0xAAAAAAAA)));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! One step of the LFSR of TK3
    XORs the odd bits of the slice in `rs2` into the even bits of the slice in `rs1`, exchanges each
    even bit with the odd bit above it, and writes the result to `rd`. */
union clause instruction = ROMULUS_LFSR3 : (regidx, regidx, regidx)

mapping clause encdec = ROMULUS_LFSR3(rs2, rs1, rd)
  <-> 0b0101000 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0001011
  when currentlyEnabled(Ext_Xromulus_fs)

mapping clause assembly = ROMULUS_LFSR3(rs2, rs1, rd)
  <-> "romulus.lfsr3" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute ROMULUS_LFSR3(rs2, rs1, rd) = {
  let x = X(rs1)[31..0];
  let y = X(rs2)[31..0];
  X(rd) = sign_extend(romulus_swap_pairs(x ^ ((y & 0xAAAAAAAA) >> 1)));
  RETIRE_SUCCESS
}
