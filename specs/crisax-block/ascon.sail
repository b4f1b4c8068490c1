// CrISA-X's block instructions for Ascon. ../common/crisax_ascon.sail has the steps.

// *****************************************************************
// ascon_nonlinr, ASCON_NONLINR.
/*! Substitution layer of Ascon
    Applies the 64 S-boxes to the state words 0 to 9, of which 2i and 2i + 1 are the even and the odd
    bits of lane i. The last complement of lane 2 is left to the linear layer. */
union clause instruction = CRISAX_ASCON_NONLINEAR : unit

mapping clause encdec = CRISAX_ASCON_NONLINEAR()
  <-> 0b0010000 @ 0b0000000000 @ 0b000 @ 0b00000 @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxblock)

mapping clause assembly = CRISAX_ASCON_NONLINEAR() <-> "crisax.ascon.nonlinear"

function clause execute CRISAX_ASCON_NONLINEAR() = {
  crisax_ascon_nonlinear();
  RETIRE_SUCCESS
}

// *****************************************************************
// ascon_linr, ASCON_LINR.
/*! Linear layer of Ascon
    Applies the diffusion function of each lane to the state words 0 to 9, and then the complement that
    the substitution layer left out. */
union clause instruction = CRISAX_ASCON_LINEAR : unit

mapping clause encdec = CRISAX_ASCON_LINEAR()
  <-> 0b0010001 @ 0b0000000000 @ 0b000 @ 0b00000 @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxblock)

mapping clause assembly = CRISAX_ASCON_LINEAR() <-> "crisax.ascon.linear"

function clause execute CRISAX_ASCON_LINEAR() = {
  crisax_ascon_linear();
  RETIRE_SUCCESS
}
