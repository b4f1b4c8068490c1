// The Specific-Procedure level of CrISA-X: a round of a cipher, or a few, in each instruction.
// After Ganon and Levi, "CrISA-X: Unleashing Performance Excellence in Lightweight Symmetric
// Cryptography for Extendable and Deeply Embedded Processors".
//
// Each clause says what its instruction is meant to compute, which the authors' files often do not.
// Its comment gives the names in those files and in the paper. All encodings are ours.

enum clause extension = Ext_Xcrisaxprocedure
function clause currentlyEnabled(Ext_Xcrisaxprocedure) = xlen == 32

// *****************************************************************
// ASCORTprm, ASCON_PERMUTATION: a round without its constant, which crisax.xorimd4 adds.
/*! One round of Ascon-p, without its constant
    Applies the substitution layer and the linear layer to the state words 0 to 9, of which 2i and 2i +
    1 are the even and the odd bits of lane i. */
union clause instruction = CRISAX_ASCON_ROUND : unit

mapping clause encdec = CRISAX_ASCON_ROUND()
  <-> 0b0010111 @ 0b0000000000 @ 0b000 @ 0b00000 @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxprocedure)

mapping clause assembly = CRISAX_ASCON_ROUND() <-> "crisax.ascon.round"

function clause execute CRISAX_ASCON_ROUND() = {
  crisax_ascon_nonlinear();
  crisax_ascon_linear();
  RETIRE_SUCCESS
}

// *****************************************************************
// Kecccakprm, KECACCK_PERMUTATION.
/*! One round of Keccak-f[200]
    Applies theta, rho, pi, chi and the constant of round `round` to the 25 lanes, which are the first
    25 bytes of the state file. */
union clause instruction = CRISAX_KECCAK_ROUND : bits(5)

mapping clause encdec = CRISAX_KECCAK_ROUND(round)
  <-> 0b0011111 @ 0b00000 @ round @ 0b000 @ 0b00000 @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxprocedure) & unsigned(round) < 18

mapping clause assembly = CRISAX_KECCAK_ROUND(round)
  <-> "crisax.keccak.round" ^ spc() ^ hex_bits_5(round)

function clause execute CRISAX_KECCAK_ROUND(round) = {
  let a = crisax_keccak_chi(crisax_keccak_pi(crisax_keccak_rho(crisax_keccak_theta(crisax_keccak()))));
  crisax_keccak() = { a with y0 = a.y0 ^ zero_extend(crisax_keccak_constant(round)) };
  RETIRE_SUCCESS
}

// *****************************************************************
// QUINTUPLE_ROUND. Ours: rounds 5n to 5n + 4, bit-sliced, with their key updates.
/*! Five rounds of GIFT-128
    Applies the rounds 5 `n` to 5 `n` + 4 to the slices in the state words 0 to 3, and advances the key
    in the words 4 to 7 after each. */
union clause instruction = CRISAX_GIFT_QUINTUPLE : bits(3)

mapping clause encdec = CRISAX_GIFT_QUINTUPLE(n)
  <-> 0b0100110 @ 0b0000000 @ n @ 0b000 @ 0b00000 @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxprocedure)

mapping clause assembly = CRISAX_GIFT_QUINTUPLE(n)
  <-> "crisax.gift.quintuple" ^ spc() ^ hex_bits_3(n)

function clause execute CRISAX_GIFT_QUINTUPLE(n) = {
  let first = (0b0 @ n @ 0b00) + (0b000 @ n);
  foreach (i from 0 to 4) crisax_gift_round(first + i);
  RETIRE_SUCCESS
}

// *****************************************************************
// Giftprm.
/*! One round of GIFT-128
    Applies round `round` to the slices in the state words 0 to 3, and advances the key in the words 4
    to 7. */
union clause instruction = CRISAX_GIFT_ROUND : bits(6)

mapping clause encdec = CRISAX_GIFT_ROUND(round)
  <-> 0b0100111 @ 0b0000 @ round @ 0b000 @ 0b00000 @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxprocedure) & unsigned(round) < 40

mapping clause assembly = CRISAX_GIFT_ROUND(round)
  <-> "crisax.gift.round" ^ spc() ^ hex_bits_6(round)

function clause execute CRISAX_GIFT_ROUND(round) = {
  crisax_gift_round(round);
  RETIRE_SUCCESS
}

// *****************************************************************
// GRAIN128_NEXT_KEYSTREAM. Ours: 32 clocks of both registers, with their pre-output in rd.
/*! 32 clocks of Grain-128AEADv2
    Clocks the LFSR in the state words 0 to 3 and the NFSR in the words 4 to 7 thirty-two times, and
    writes the pre-output of those clocks to `rd`. */
union clause instruction = CRISAX_GRAIN_KEYSTREAM : regidx

mapping clause encdec = CRISAX_GRAIN_KEYSTREAM(rd)
  <-> 0b0101111 @ 0b0000000000 @ 0b100 @ encdec_reg(rd) @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxprocedure)

mapping clause assembly = CRISAX_GRAIN_KEYSTREAM(rd)
  <-> "crisax.grain.keystream" ^ spc() ^ reg_name(rd)

function clause execute CRISAX_GRAIN_KEYSTREAM(rd) = {
  let y = crisax_grain_preoutput(crisax_quad(0b00), crisax_quad(0b01));
  crisax_grain_clock_nfsr(zeros());
  crisax_grain_clock_lfsr(zeros());
  X(rd) = sign_extend(y);
  RETIRE_SUCCESS
}

// *****************************************************************
// PHOTON_PERMUTATION. Ours: one round.
/*! One round of PHOTON-256
    Applies the constants of round `round`, SubCells, ShiftRows and MixColumnsSerial to the eight rows
    in the state words 0 to 7. */
union clause instruction = CRISAX_PHOTON_ROUND : bits(4)

mapping clause encdec = CRISAX_PHOTON_ROUND(round)
  <-> 0b0110111 @ 0b000000 @ round @ 0b000 @ 0b00000 @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxprocedure) & unsigned(round) < 12

mapping clause assembly = CRISAX_PHOTON_ROUND(round)
  <-> "crisax.photon.round" ^ spc() ^ hex_bits_4(round)

function clause execute CRISAX_PHOTON_ROUND(round) = {
  crisax_photon_add_constant(round);
  crisax_photon_sub_cells();
  crisax_photon_shift_rows();
  crisax_photon_mix_columns();
  RETIRE_SUCCESS
}

// *****************************************************************
// SKINNY128_384_PLUS. Ours: rounds 4n to 4n + 3, with the tweakey schedule.
/*! Four rounds of Skinny-128-384+
    Applies the rounds 4 `n` to 4 `n` + 3 to the block in the state words 0 to 3, and advances the
    tweakey in the words 4 to 15 by as many. */
union clause instruction = CRISAX_SKINNY_ROUNDS : bits(4)

mapping clause encdec = CRISAX_SKINNY_ROUNDS(n)
  <-> 0b0111111 @ 0b000000 @ n @ 0b000 @ 0b00000 @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxprocedure) & unsigned(n) < 10

mapping clause assembly = CRISAX_SKINNY_ROUNDS(n)
  <-> "crisax.skinny.rounds" ^ spc() ^ hex_bits_4(n)

function clause execute CRISAX_SKINNY_ROUNDS(n) = {
  let next = crisax_skinny_four_rounds(n);
  crisax_quad(0b01) = next.tk1;
  crisax_quad(0b10) = next.tk2;
  crisax_quad(0b11) = next.tk3;
  RETIRE_SUCCESS
}

// *****************************************************************
// sparkle_opt, whose body is empty, and SPARKLE_OPT. Ours: one of the eleven steps.
/*! One step of SPARKLE-384
    Adds the constants of step `step` to the six branches in the state words 0 to 11, and then applies
    Alzette to each branch and the linear layer to all. */
union clause instruction = CRISAX_SPARKLE_STEP : bits(4)

mapping clause encdec = CRISAX_SPARKLE_STEP(step)
  <-> 0b1000111 @ 0b000000 @ step @ 0b000 @ 0b00000 @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxprocedure) & unsigned(step) < 11

mapping clause assembly = CRISAX_SPARKLE_STEP(step)
  <-> "crisax.sparkle.step" ^ spc() ^ hex_bits_4(step)

function clause execute CRISAX_SPARKLE_STEP(step) = {
  crisax[1] = crisax[1] ^ sparkle_constant(step[2..0]);
  crisax[3] = crisax[3] ^ zero_extend(step);
  foreach (branch from 0 to 5) crisax_sparkle_box(to_bits(3, branch));
  crisax_sparkle_linear();
  RETIRE_SUCCESS
}

// *****************************************************************
// STATE_UPDATE. Ours: 128 steps, which use each key bit once, with fixed taps.
/*! 128 steps of TinyJAMBU's permutation
    Advances the state in the words 0 to 3 by 128 steps, which use each bit of the key in the words 4 to
    7 once. */
union clause instruction = CRISAX_TINYJAMBU_UPDATE : unit

mapping clause encdec = CRISAX_TINYJAMBU_UPDATE()
  <-> 0b1001111 @ 0b0000000000 @ 0b000 @ 0b00000 @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxprocedure)

mapping clause assembly = CRISAX_TINYJAMBU_UPDATE() <-> "crisax.tinyjambu.update"

function clause execute CRISAX_TINYJAMBU_UPDATE() = {
  foreach (word from 0 to 3) crisax_tinyjambu_steps(to_bits(2, word));
  RETIRE_SUCCESS
}

// *****************************************************************
// XOODOOPERMUT12. Ours: one of the twelve rounds.
/*! One round of Xoodoo
    Applies theta, rho-west, the constant of round `round`, chi and rho-east to the three planes in the
    state words 0 to 11. Round 0 is the first of twelve. */
union clause instruction = CRISAX_XOODOO_ROUND : bits(4)

mapping clause encdec = CRISAX_XOODOO_ROUND(round)
  <-> 0b1010111 @ 0b000000 @ round @ 0b000 @ 0b00000 @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxprocedure) & unsigned(round) < 12

mapping clause assembly = CRISAX_XOODOO_ROUND(round)
  <-> "crisax.xoodoo.round" ^ spc() ^ hex_bits_4(round)

function clause execute CRISAX_XOODOO_ROUND(round) = {
  crisax_xoodoo_theta();
  crisax_xoodoo_rho_west();
  crisax[0] = crisax[0] ^ zero_extend(crisax_xoodoo_constant(round));
  crisax_xoodoo_chi();
  crisax_xoodoo_rho_east();
  RETIRE_SUCCESS
}
