// One instruction whose result depends on every bit of three sources, and on their order.

enum clause extension = Ext_Xblend
function clause currentlyEnabled(Ext_Xblend) = true

union clause instruction = BLEND : (regidx, regidx, regidx, regidx)

mapping clause encdec = BLEND(rs3, rs2, rs1, rd)
  <-> encdec_reg(rs3) @ 0b11 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b1011011
  when currentlyEnabled(Ext_Xblend)

mapping clause assembly = BLEND(rs3, rs2, rs1, rd)
  <-> "blend" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2) ^ sep() ^ reg_name(rs3)

function clause execute BLEND(rs3, rs2, rs1, rd) = {
  X(rd) = (X(rs1) - X(rs2)) ^ X(rs3);
  RETIRE_SUCCESS
}
