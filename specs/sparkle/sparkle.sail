// The SPARKLE ISE: the ARX-box Alzette, and the Feistel function of the linear layer.
// From Cheng et al., "RISC-V Instruction Set Extensions for Lightweight Symmetric Cryptography".

enum clause extension = Ext_Xsparkle
function clause currentlyEnabled(Ext_Xsparkle) = xlen == 32

function sparkle_constant(i : bits(3)) -> bits(32) =
  match i {
    0b000 => 0xB7E15162, 0b001 => 0xBF715880, 0b010 => 0x38B4DA56, 0b011 => 0x324E7738,
    0b100 => 0xBB1185EB, 0b101 => 0x4F7C7B57, 0b110 => 0xCFBFA1C8, _     => 0xC2B3293D,
  }

// Alzette with the constant c. The new x is the high half of the result, and the new y the low.
function sparkle_alzette(x0 : bits(32), y0 : bits(32), c : bits(32)) -> bits(64) = {
  var x : bits(32) = x0;
  var y : bits(32) = y0;
  x = x + (y >>> 31);  y = y ^ (x >>> 24);  x = x ^ c;
  x = x + (y >>> 17);  y = y ^ (x >>> 17);  x = x ^ c;
  x = x + y;           y = y ^ (x >>> 31);  x = x ^ c;
  x = x + (y >>> 24);  y = y ^ (x >>> 16);  x = x ^ c;
  x @ y
}

// *****************************************************************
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
