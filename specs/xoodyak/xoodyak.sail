// The Xoodyak ISE: the two rotations of the parity plane in Xoodoo's step theta.
// From Cheng et al., "RISC-V Instruction Set Extensions for Lightweight Symmetric Cryptography".

enum clause extension = Ext_Xxoodyak
function clause currentlyEnabled(Ext_Xxoodyak) = xlen == 32

// *****************************************************************
/*! Two rotations of the parity in Xoodoo's step theta
    Rotates `rs1` left by 5 bits and `rs2` left by 14 bits, and writes their XOR to `rd`. */
union clause instruction = XOODYAK_XORROL : (regidx, regidx, regidx)

mapping clause encdec = XOODYAK_XORROL(rs2, rs1, rd)
  <-> 0b0100000 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0101011
  when currentlyEnabled(Ext_Xxoodyak)

mapping clause assembly = XOODYAK_XORROL(rs2, rs1, rd)
  <-> "xoodyak.xorrol" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute XOODYAK_XORROL(rs2, rs1, rd) = {
  X(rd) = sign_extend((X(rs1)[31..0] <<< 5) ^ (X(rs2)[31..0] <<< 14));
  RETIRE_SUCCESS
}
