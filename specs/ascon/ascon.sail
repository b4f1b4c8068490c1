// The Ascon ISE: the linear layer of Ascon-p, half a 64-bit word at a time.
// From Cheng et al., "RISC-V Instruction Set Extensions for Lightweight Symmetric Cryptography".

enum clause extension = Ext_Xascon
function clause currentlyEnabled(Ext_Xascon) = xlen == 32

// The diffusion function of state word i, whose halves are hi and lo.
function ascon_sigma(i : bits(5), hi : bits(32), lo : bits(32)) -> bits(64) = {
  let x = hi @ lo;
  match i {
    0b00000 => x ^ (x >>> 19) ^ (x >>> 28),
    0b00001 => x ^ (x >>> 61) ^ (x >>> 39),
    0b00010 => x ^ (x >>>  1) ^ (x >>>  6),
    0b00011 => x ^ (x >>> 10) ^ (x >>> 17),
    _       => x ^ (x >>>  7) ^ (x >>> 41),
  }
}

// *****************************************************************
/*! Low half of Ascon's diffusion function
    Takes state word `imm` of Ascon-p, with its low half in `rs1` and its high half in `rs2`, and XORs
    it with the two rotations that the linear layer gives that word. The low 32 bits of the result go to
    `rd`. */
union clause instruction = ASCON_SIGMA_LO : (bits(5), regidx, regidx, regidx)

mapping clause encdec = ASCON_SIGMA_LO(imm, rs2, rs1, rd)
  <-> 0b00 @ imm @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0101011
  when currentlyEnabled(Ext_Xascon) & unsigned(imm) < 5

mapping clause assembly = ASCON_SIGMA_LO(imm, rs2, rs1, rd)
  <-> "ascon.sigma.lo" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2) ^ sep() ^ hex_bits_5(imm)

function clause execute ASCON_SIGMA_LO(imm, rs2, rs1, rd) = {
  let diffused = ascon_sigma(imm, X(rs2)[31..0], X(rs1)[31..0]);
  X(rd) = sign_extend(diffused[31..0]);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! High half of Ascon's diffusion function
    Takes state word `imm` of Ascon-p, with its low half in `rs1` and its high half in `rs2`, and XORs
    it with the two rotations that the linear layer gives that word. The high 32 bits of the result go
    to `rd`. */
union clause instruction = ASCON_SIGMA_HI : (bits(5), regidx, regidx, regidx)

mapping clause encdec = ASCON_SIGMA_HI(imm, rs2, rs1, rd)
  <-> 0b01 @ imm @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0101011
  when currentlyEnabled(Ext_Xascon) & unsigned(imm) < 5

mapping clause assembly = ASCON_SIGMA_HI(imm, rs2, rs1, rd)
  <-> "ascon.sigma.hi" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2) ^ sep() ^ hex_bits_5(imm)

function clause execute ASCON_SIGMA_HI(imm, rs2, rs1, rd) = {
  let diffused = ascon_sigma(imm, X(rs2)[31..0], X(rs1)[31..0]);
  X(rd) = sign_extend(diffused[63..32]);
  RETIRE_SUCCESS
}
