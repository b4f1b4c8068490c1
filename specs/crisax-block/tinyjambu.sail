// CrISA-X's block instructions for TinyJAMBU. ../common/crisax_tinyjambu.sail has the steps.

// *****************************************************************
// state_update_block. Ours: ROTORBLOCK is the same instruction, and the taps are fixed.
/*! 32 steps of TinyJAMBU's permutation
    Replaces the state word `word`, the oldest of the words 0 to 3, by the feedback of 32 steps. The key
    bits come from the word 4 + `word`. */
union clause instruction = CRISAX_TINYJAMBU_ROTORBLOCK : bits(2)

mapping clause encdec = CRISAX_TINYJAMBU_ROTORBLOCK(word)
  <-> 0b1001000 @ 0b00000000 @ word @ 0b000 @ 0b00000 @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxblock)

mapping clause assembly = CRISAX_TINYJAMBU_ROTORBLOCK(word)
  <-> "crisax.tinyjambu.rotorblock" ^ spc() ^ hex_bits_2(word)

function clause execute CRISAX_TINYJAMBU_ROTORBLOCK(word) = {
  crisax_tinyjambu_steps(word);
  RETIRE_SUCCESS
}
