// CrISA-X's block instructions for Elephant. ../common/crisax_keccak.sail has the steps.

// *****************************************************************
// theta_T, THETA.
/*! Step theta of Keccak-f[200]
    Adds the parities of two neighbouring columns to each bit. The 25 lanes are the first 25 bytes of
    the state file. */
union clause instruction = CRISAX_KECCAK_THETA : unit

mapping clause encdec = CRISAX_KECCAK_THETA()
  <-> 0b0011000 @ 0b0000000000 @ 0b000 @ 0b00000 @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxblock)

mapping clause assembly = CRISAX_KECCAK_THETA() <-> "crisax.keccak.theta"

function clause execute CRISAX_KECCAK_THETA() = {
  crisax_keccak() = crisax_keccak_theta(crisax_keccak());
  RETIRE_SUCCESS
}

// *****************************************************************
// rho_T, RHO.
/*! Step rho of Keccak-f[200]
    Rotates each lane by its own offset. The 25 lanes are the first 25 bytes of the state file. */
union clause instruction = CRISAX_KECCAK_RHO : unit

mapping clause encdec = CRISAX_KECCAK_RHO()
  <-> 0b0011001 @ 0b0000000000 @ 0b000 @ 0b00000 @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxblock)

mapping clause assembly = CRISAX_KECCAK_RHO() <-> "crisax.keccak.rho"

function clause execute CRISAX_KECCAK_RHO() = {
  crisax_keccak() = crisax_keccak_rho(crisax_keccak());
  RETIRE_SUCCESS
}

// *****************************************************************
// Ours. The paper does pi with moves, which the state file lacks for single lanes.
/*! Step pi of Keccak-f[200]
    Moves the lane (x + 3y, x) to (x, y). The 25 lanes are the first 25 bytes of the state file. */
union clause instruction = CRISAX_KECCAK_PI : unit

mapping clause encdec = CRISAX_KECCAK_PI()
  <-> 0b0011010 @ 0b0000000000 @ 0b000 @ 0b00000 @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxblock)

mapping clause assembly = CRISAX_KECCAK_PI() <-> "crisax.keccak.pi"

function clause execute CRISAX_KECCAK_PI() = {
  crisax_keccak() = crisax_keccak_pi(crisax_keccak());
  RETIRE_SUCCESS
}

// *****************************************************************
// chi_T, CHI.
/*! Step chi of Keccak-f[200]
    XORs into each lane the AND of the two lanes after it in its plane, the first of them inverted. The
    25 lanes are the first 25 bytes of the state file. */
union clause instruction = CRISAX_KECCAK_CHI : unit

mapping clause encdec = CRISAX_KECCAK_CHI()
  <-> 0b0011011 @ 0b0000000000 @ 0b000 @ 0b00000 @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxblock)

mapping clause assembly = CRISAX_KECCAK_CHI() <-> "crisax.keccak.chi"

function clause execute CRISAX_KECCAK_CHI() = {
  crisax_keccak() = crisax_keccak_chi(crisax_keccak());
  RETIRE_SUCCESS
}
