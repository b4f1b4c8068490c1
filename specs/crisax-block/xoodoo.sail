// CrISA-X's block instructions for Xoodyak. ../common/crisax_xoodoo.sail has the steps.

// *****************************************************************
// THETA. Ours: the step of that name, on the whole state. So are those below.
/*! Step theta of Xoodoo
    Adds two rotations of the parity plane to each of the three planes in the state words 0 to 11. */
union clause instruction = CRISAX_XOODOO_THETA : unit

mapping clause encdec = CRISAX_XOODOO_THETA()
  <-> 0b1010000 @ 0b0000000000 @ 0b000 @ 0b00000 @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxblock)

mapping clause assembly = CRISAX_XOODOO_THETA() <-> "crisax.xoodoo.theta"

function clause execute CRISAX_XOODOO_THETA() = {
  crisax_xoodoo_theta();
  RETIRE_SUCCESS
}

// *****************************************************************
// RHO, before chi.
/*! Step rho-west of Xoodoo
    Shifts the planes in the state words 0 to 11 against each other, as Xoodoo does before chi. */
union clause instruction = CRISAX_XOODOO_RHOWEST : unit

mapping clause encdec = CRISAX_XOODOO_RHOWEST()
  <-> 0b1010001 @ 0b0000000000 @ 0b000 @ 0b00000 @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxblock)

mapping clause assembly = CRISAX_XOODOO_RHOWEST() <-> "crisax.xoodoo.rhowest"

function clause execute CRISAX_XOODOO_RHOWEST() = {
  crisax_xoodoo_rho_west();
  RETIRE_SUCCESS
}

// *****************************************************************
// CHI.
/*! Step chi of Xoodoo
    Applies the three-bit S-box to each column of the three planes in the state words 0 to 11. */
union clause instruction = CRISAX_XOODOO_CHI : unit

mapping clause encdec = CRISAX_XOODOO_CHI()
  <-> 0b1010010 @ 0b0000000000 @ 0b000 @ 0b00000 @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxblock)

mapping clause assembly = CRISAX_XOODOO_CHI() <-> "crisax.xoodoo.chi"

function clause execute CRISAX_XOODOO_CHI() = {
  crisax_xoodoo_chi();
  RETIRE_SUCCESS
}

// *****************************************************************
// RHO, after chi.
/*! Step rho-east of Xoodoo
    Shifts the planes in the state words 0 to 11 against each other, as Xoodoo does after chi. */
union clause instruction = CRISAX_XOODOO_RHOEAST : unit

mapping clause encdec = CRISAX_XOODOO_RHOEAST()
  <-> 0b1010011 @ 0b0000000000 @ 0b000 @ 0b00000 @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxblock)

mapping clause assembly = CRISAX_XOODOO_RHOEAST() <-> "crisax.xoodoo.rhoeast"

function clause execute CRISAX_XOODOO_RHOEAST() = {
  crisax_xoodoo_rho_east();
  RETIRE_SUCCESS
}
