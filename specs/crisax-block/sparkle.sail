// CrISA-X's block instructions for SPARKLE. ../common/crisax_sparkle.sail has the steps.

// *****************************************************************
// ARXLAYEL. Ours: Alzette on the branches 2n and 2n + 1.
/*! Alzette on two branches of SPARKLE-384
    Applies the ARX-box to the branches 2 `n` and 2 `n` + 1, each with its own constant. Branch i is the
    state words 2i and 2i + 1. */
union clause instruction = CRISAX_SPARKLE_ARX : bits(2)

mapping clause encdec = CRISAX_SPARKLE_ARX(n)
  <-> 0b1000000 @ 0b00000000 @ n @ 0b000 @ 0b00000 @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxblock) & unsigned(n) < 3

mapping clause assembly = CRISAX_SPARKLE_ARX(n)
  <-> "crisax.sparkle.arx" ^ spc() ^ hex_bits_2(n)

function clause execute CRISAX_SPARKLE_ARX(n) = {
  crisax_sparkle_box(n @ 0b0);
  crisax_sparkle_box(n @ 0b1);
  RETIRE_SUCCESS
}

// *****************************************************************
// LINEARLAYER. Ours: the linear layer, on all six branches.
/*! Linear layer of SPARKLE-384
    Applies the Feistel round and the permutation of branches to the six branches in the state words 0
    to 11. */
union clause instruction = CRISAX_SPARKLE_LINEAR : unit

mapping clause encdec = CRISAX_SPARKLE_LINEAR()
  <-> 0b1000001 @ 0b0000000000 @ 0b000 @ 0b00000 @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxblock)

mapping clause assembly = CRISAX_SPARKLE_LINEAR() <-> "crisax.sparkle.linear"

function clause execute CRISAX_SPARKLE_LINEAR() = {
  crisax_sparkle_linear();
  RETIRE_SUCCESS
}
