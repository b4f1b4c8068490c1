// CrISA-X's block instructions for Grain. ../common/crisax_grain.sail has the steps.

// *****************************************************************
// LFSTcalc.
/*! 32 clocks of Grain's LFSR
    Clocks the LFSR in the state words 0 to 3 thirty-two times, with `rs1` XORed into its feedback. */
union clause instruction = CRISAX_GRAIN_LFSR : regidx

mapping clause encdec = CRISAX_GRAIN_LFSR(rs1)
  <-> 0b0101000 @ 0b00000 @ encdec_reg(rs1) @ 0b010 @ 0b00000 @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxblock)

mapping clause assembly = CRISAX_GRAIN_LFSR(rs1)
  <-> "crisax.grain.lfsr" ^ spc() ^ reg_name(rs1)

function clause execute CRISAX_GRAIN_LFSR(rs1) = {
  crisax_grain_clock_lfsr(X(rs1)[31..0]);
  RETIRE_SUCCESS
}

// *****************************************************************
// NFSRcalc.
/*! 32 clocks of Grain's NFSR
    Clocks the NFSR in the state words 4 to 7 thirty-two times, with `rs1` XORed into its feedback. It
    reads the LFSR, so it comes before the LFSR is clocked. */
union clause instruction = CRISAX_GRAIN_NFSR : regidx

mapping clause encdec = CRISAX_GRAIN_NFSR(rs1)
  <-> 0b0101001 @ 0b00000 @ encdec_reg(rs1) @ 0b010 @ 0b00000 @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxblock)

mapping clause assembly = CRISAX_GRAIN_NFSR(rs1)
  <-> "crisax.grain.nfsr" ^ spc() ^ reg_name(rs1)

function clause execute CRISAX_GRAIN_NFSR(rs1) = {
  crisax_grain_clock_nfsr(X(rs1)[31..0]);
  RETIRE_SUCCESS
}

// *****************************************************************
// BLOCKROTXOR. Ours: the taps that it extracts and sums are those of the pre-output.
/*! 32 bits of Grain's pre-output
    Writes to `rd` the pre-output of the next 32 clocks, from the LFSR in the state words 0 to 3 and the
    NFSR in the words 4 to 7. The state does not change. */
union clause instruction = CRISAX_GRAIN_BLOCKROTXOR : regidx

mapping clause encdec = CRISAX_GRAIN_BLOCKROTXOR(rd)
  <-> 0b0101010 @ 0b0000000000 @ 0b100 @ encdec_reg(rd) @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxblock)

mapping clause assembly = CRISAX_GRAIN_BLOCKROTXOR(rd)
  <-> "crisax.grain.blockrotxor" ^ spc() ^ reg_name(rd)

function clause execute CRISAX_GRAIN_BLOCKROTXOR(rd) = {
  X(rd) = sign_extend(crisax_grain_preoutput(crisax_quad(0b00), crisax_quad(0b01)));
  RETIRE_SUCCESS
}
