// The SPARKLE ISE: the ARX-box Alzette, and the Feistel function of the linear layer.
// From Cheng et al., "RISC-V Instruction Set Extensions for Lightweight Symmetric Cryptography".

enum clause extension = Ext_Xsparkle
function clause currentlyEnabled(Ext_Xsparkle) = xlen == 32

// *****************************************************************
/*! Feistel function of SPARKLE's linear layer
    XORs `rs1` and `rs2`, XORs the low half of that word into its high half, and writes it to `rd` with
    the halves exchanged. */
union clause instruction = SPARKLE_ELL : (regidx, regidx, regidx)

mapping clause encdec = SPARKLE_ELL(rs2, rs1, rd)
  <-> 0b0000010 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b1111011
  when currentlyEnabled(Ext_Xsparkle)

mapping clause assembly = SPARKLE_ELL(rs2, rs1, rd)
  <-> "sparkle.ell" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute SPARKLE_ELL(rs2, rs1, rd) = {
  let x = X(rs1)[31..0] ^ X(rs2)[31..0];
  X(rd) = sign_extend((x ^ (x << 16)) >>> 16);
  RETIRE_SUCCESS
}

// *****************************************************************
// The paper draws an rs2 field, but there is no such operand, and its authors assemble zero.
/*! Add a round constant of SPARKLE
    XORs `rs1` with the one of the eight constants whose number is `imm`, and writes the result to
    `rd`. */
union clause instruction = SPARKLE_RCON : (bits(3), regidx, regidx)

mapping clause encdec = SPARKLE_RCON(imm, rs1, rd)
  <-> 0b0000 @ imm @ 0b00000 @ encdec_reg(rs1) @ 0b110 @ encdec_reg(rd) @ 0b1011011
  when currentlyEnabled(Ext_Xsparkle)

mapping clause assembly = SPARKLE_RCON(imm, rs1, rd)
  <-> "sparkle.rcon" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ hex_bits_3(imm)

function clause execute SPARKLE_RCON(imm, rs1, rd) = {
  X(rd) = sign_extend(X(rs1)[31..0] ^ sparkle_constant(imm));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Word x of the ARX-box Alzette
    Applies all four rounds of Alzette, with the constant whose number is `imm`, to the branch with x in
    `rs1` and y in `rs2`. The new x goes to `rd`. */
union clause instruction = SPARKLE_WHOLE_ENCI_X : (bits(3), regidx, regidx, regidx)

mapping clause encdec = SPARKLE_WHOLE_ENCI_X(imm, rs2, rs1, rd)
  <-> 0b1000 @ imm @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b1011011
  when currentlyEnabled(Ext_Xsparkle)

mapping clause assembly = SPARKLE_WHOLE_ENCI_X(imm, rs2, rs1, rd)
  <-> "sparkle.whole.enci.x" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)
      ^ sep() ^ hex_bits_3(imm)

function clause execute SPARKLE_WHOLE_ENCI_X(imm, rs2, rs1, rd) = {
  let branch = sparkle_alzette(X(rs1)[31..0], X(rs2)[31..0], sparkle_constant(imm));
  X(rd) = sign_extend(branch[63..32]);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Word y of the ARX-box Alzette
    Applies all four rounds of Alzette, with the constant whose number is `imm`, to the branch with x in
    `rs1` and y in `rs2`. The new y goes to `rd`. */
union clause instruction = SPARKLE_WHOLE_ENCI_Y : (bits(3), regidx, regidx, regidx)

mapping clause encdec = SPARKLE_WHOLE_ENCI_Y(imm, rs2, rs1, rd)
  <-> 0b1001 @ imm @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b1011011
  when currentlyEnabled(Ext_Xsparkle)

mapping clause assembly = SPARKLE_WHOLE_ENCI_Y(imm, rs2, rs1, rd)
  <-> "sparkle.whole.enci.y" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)
      ^ sep() ^ hex_bits_3(imm)

function clause execute SPARKLE_WHOLE_ENCI_Y(imm, rs2, rs1, rd) = {
  let branch = sparkle_alzette(X(rs1)[31..0], X(rs2)[31..0], sparkle_constant(imm));
  X(rd) = sign_extend(branch[31..0]);
  RETIRE_SUCCESS
}
