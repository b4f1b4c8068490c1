$include "parts/salt.sail"

enum clause extension = Ext_Xmixer
function clause currentlyEnabled(Ext_Xmixer) = xlen == 32

mapping mixer_bit : mixer_op <-> bits(1) = { MIXER_LOW <-> 0b0, MIXER_HIGH <-> 0b1 }
mapping mixer_name : mixer_op <-> string = { MIXER_LOW <-> "mixer.low", MIXER_HIGH <-> "mixer.high" }

union clause instruction = MIXER_PICK : (mixer_op, regidx, regidx, regidx)

mapping clause encdec = MIXER_PICK(op, rs2, rs1, rd)
  <-> 0b100000 @ mixer_bit(op) @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0101011
  when currentlyEnabled(Ext_Xmixer)

mapping clause assembly = MIXER_PICK(op, rs2, rs1, rd)
  <-> mixer_name(op) ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute MIXER_PICK(op, rs2, rs1, rd) = {
  let a = X(rs1)[31..0];
  let b = X(rs2)[31..0];
  X(rd) = sign_extend(mixer_salted(if (a <_s b) == (op == MIXER_LOW) then a else b));
  RETIRE_SUCCESS
}

// Immediate 3 is undefined.
union clause instruction = MIXER_ROLL : (bits(2), regidx, regidx)

mapping clause encdec = MIXER_ROLL(imm, rs1, rd)
  <-> 0b00000 @ imm @ 0b00000 @ encdec_reg(rs1) @ 0b110 @ encdec_reg(rd) @ 0b0101011
  when currentlyEnabled(Ext_Xmixer) & imm != 0b11

mapping clause assembly = MIXER_ROLL(imm, rs1, rd)
  <-> "mixer.roll" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ hex_bits_2(imm)

function clause execute MIXER_ROLL(imm, rs1, rd) = {
  X(rd) = sign_extend(X(rs1)[31..0] >>> (imm @ 0b000));
  RETIRE_SUCCESS
}
