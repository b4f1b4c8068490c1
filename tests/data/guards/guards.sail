// Instructions that cannot have every register number.

// The usual numbers of the tests and exports do not fit.
union clause instruction = ODD : (regidx, regidx, regidx)
mapping clause encdec = ODD(rs2, rs1, rd)
  <-> 0b0000000 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0001011
  when regidx_bits(rd)[0] == 0b1 & regidx_bits(rs1)[0] == 0b1
mapping clause assembly = ODD(rs2, rs1, rd)
  <-> "x.odd" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)
function clause execute ODD(rs2, rs1, rd) = { X(rd) = X(rs1) + X(rs2); RETIRE_SUCCESS }

// The guard ties two fields.
union clause instruction = SAME : (regidx, regidx, regidx)
mapping clause encdec = SAME(rs2, rs1, rd)
  <-> 0b0000001 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0001011
  when rd == rs1
mapping clause assembly = SAME(rs2, rs1, rd)
  <-> "x.same" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)
function clause execute SAME(rs2, rs1, rd) = { X(rd) = X(rs1) + X(rs2); RETIRE_SUCCESS }

// The execute clause has the guard.
union clause instruction = APART : (regidx, regidx, regidx)
mapping clause encdec = APART(rs2, rs1, rd)
  <-> 0b0000010 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0001011
mapping clause assembly = APART(rs2, rs1, rd)
  <-> "x.apart" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)
function clause execute APART(rs2, rs1, rd) = { if rd == rs2 then return Illegal_Instruction(); X(rd) = X(rs1) + X(rs2); RETIRE_SUCCESS }

// Too many words to try them all.
union clause instruction = ADDI : (bits(12), regidx, regidx)
mapping clause encdec = ADDI(imm, rs1, rd)
  <-> imm @ encdec_reg(rs1) @ 0b110 @ encdec_reg(rd) @ 0b0001011
  when unsigned(imm) < 4 & rd != zreg & (imm != 0x000 | rs1 != zreg)
mapping clause assembly = ADDI(imm, rs1, rd)
  <-> "x.addi" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ hex_bits_12(imm)
function clause execute ADDI(imm, rs1, rd) = { X(rd) = X(rs1) + zero_extend(imm); RETIRE_SUCCESS }
