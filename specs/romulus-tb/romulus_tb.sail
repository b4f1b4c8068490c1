// The table-based Romulus ISE: Skinny-128-384+, with one row of the state in each register.
// From Cheng et al., "RISC-V Instruction Set Extensions for Lightweight Symmetric Cryptography".

enum clause extension = Ext_Xromulus_tb
function clause currentlyEnabled(Ext_Xromulus_tb) = xlen == 32

// *****************************************************************
/*! Next round constant of Skinny
    Steps the 6-bit LFSR in the low bits of `rs1`, and writes its new value to `rd`, zero-extended. */
union clause instruction = ROMULUS_RC_UPD_ENC : (regidx, regidx)

mapping clause encdec = ROMULUS_RC_UPD_ENC(rs1, rd)
  <-> 0b0000000 @ 0b00000 @ encdec_reg(rs1) @ 0b110 @ encdec_reg(rd) @ 0b0001011
  when currentlyEnabled(Ext_Xromulus_tb)

mapping clause assembly = ROMULUS_RC_UPD_ENC(rs1, rd)
  <-> "romulus.rc.upd.enc" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1)

function clause execute ROMULUS_RC_UPD_ENC(rs1, rd) = {
  let rc = X(rs1)[5..0];
  X(rd) = zero_extend(rc[4..0] @ (rc[5..5] ^ rc[4..4] ^ 0b1));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Add the low part of Skinny's round constant
    XORs bits 3 to 0 of the round constant in `rs1` into the row in `rs2`, and writes the result to
    `rd`. */
union clause instruction = ROMULUS_RC_USE_ENC_0 : (regidx, regidx, regidx)

mapping clause encdec = ROMULUS_RC_USE_ENC_0(rs2, rs1, rd)
  <-> 0b0010000 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0001011
  when currentlyEnabled(Ext_Xromulus_tb)

mapping clause assembly = ROMULUS_RC_USE_ENC_0(rs2, rs1, rd)
  <-> "romulus.rc.use.enc.0" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute ROMULUS_RC_USE_ENC_0(rs2, rs1, rd) = {
  X(rd) = X(rs2) ^ zero_extend(X(rs1)[3..0]);
  RETIRE_SUCCESS
}

// *****************************************************************
// The paper prints bits 6..4, but its authors' simulator takes bits 5..4.
// The two agree on every real round constant.
/*! Add the high part of Skinny's round constant
    XORs bits 5 and 4 of the round constant in `rs1` into the lowest two bits of the row in `rs2`, and
    writes the result to `rd`. */
union clause instruction = ROMULUS_RC_USE_ENC_1 : (regidx, regidx, regidx)

mapping clause encdec = ROMULUS_RC_USE_ENC_1(rs2, rs1, rd)
  <-> 0b0011000 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0001011
  when currentlyEnabled(Ext_Xromulus_tb)

mapping clause assembly = ROMULUS_RC_USE_ENC_1(rs2, rs1, rd)
  <-> "romulus.rc.use.enc.1" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute ROMULUS_RC_USE_ENC_1(rs2, rs1, rd) = {
  X(rd) = X(rs2) ^ zero_extend(X(rs1)[5..4]);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Next row 0 of a Skinny tweakey array
    Picks four cells from row 2 in `rs1` and row 3 in `rs2`, steps each through the LFSR of the tweakey
    array `imm`, and writes them to `rd` as the next row 0. */
union clause instruction = ROMULUS_TK_UPD_ENC_0 : (bits(3), regidx, regidx, regidx)

mapping clause encdec = ROMULUS_TK_UPD_ENC_0(imm, rs2, rs1, rd)
  <-> 0b0001 @ imm @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0101011
  when currentlyEnabled(Ext_Xromulus_tb) & imm != 0b000 & unsigned(imm) < 4

mapping clause assembly = ROMULUS_TK_UPD_ENC_0(imm, rs2, rs1, rd)
  <-> "romulus.tk.upd.enc.0" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)
      ^ sep() ^ hex_bits_3(imm)

function clause execute ROMULUS_TK_UPD_ENC_0(imm, rs2, rs1, rd) = {
  let x = X(rs1)[31..0];
  let y = X(rs2)[31..0];
  X(rd) = sign_extend(romulus_tk_row(imm, y[15..8] @ x[7..0] @ y[31..24] @ x[15..8]));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Next row 1 of a Skinny tweakey array
    Picks four cells from row 2 in `rs1` and row 3 in `rs2`, steps each through the LFSR of the tweakey
    array `imm`, and writes them to `rd` as the next row 1. */
union clause instruction = ROMULUS_TK_UPD_ENC_1 : (bits(3), regidx, regidx, regidx)

mapping clause encdec = ROMULUS_TK_UPD_ENC_1(imm, rs2, rs1, rd)
  <-> 0b0010 @ imm @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0101011
  when currentlyEnabled(Ext_Xromulus_tb) & imm != 0b000 & unsigned(imm) < 4

mapping clause assembly = ROMULUS_TK_UPD_ENC_1(imm, rs2, rs1, rd)
  <-> "romulus.tk.upd.enc.1" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)
      ^ sep() ^ hex_bits_3(imm)

function clause execute ROMULUS_TK_UPD_ENC_1(imm, rs2, rs1, rd) = {
  let x = X(rs1)[31..0];
  let y = X(rs2)[31..0];
  X(rd) = sign_extend(romulus_tk_row(imm, x[31..24] @ y[7..0] @ y[23..16] @ x[23..16]));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! A round of Skinny on one row, up to MixColumns
    Applies SubCells, the round's key and constant, and ShiftRows to row `imm` in `rs1`, and writes the
    result to `rd`. Rows 0 and 1 take their key and constant from `rs2`. Rows 2 and 3 ignore it: they
    have no key, and row 2 has a fixed constant. */
union clause instruction = ROMULUS_RSTEP_ENC : (bits(3), regidx, regidx, regidx)

mapping clause encdec = ROMULUS_RSTEP_ENC(imm, rs2, rs1, rd)
  <-> 0b0000 @ imm @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b1011011
  when currentlyEnabled(Ext_Xromulus_tb) & unsigned(imm) < 4

mapping clause assembly = ROMULUS_RSTEP_ENC(imm, rs2, rs1, rd)
  <-> "romulus.rstep.enc" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)
      ^ sep() ^ hex_bits_3(imm)

function clause execute ROMULUS_RSTEP_ENC(imm, rs2, rs1, rd) = {
  let x = X(rs1)[31..0];
  let y = X(rs2)[31..0];
  let row = romulus_sbox(x[31..24]) @ romulus_sbox(x[23..16]) @ romulus_sbox(x[15..8]) @ romulus_sbox(x[7..0]);
  let result : bits(32) = match imm {
    0b000 => row ^ y,
    0b001 => (row ^ y) <<< 8,
    0b010 => (row ^ 0x00000002) <<< 16,
    _     => row <<< 24,
  };
  X(rd) = sign_extend(result);
  RETIRE_SUCCESS
}
