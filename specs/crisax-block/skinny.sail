// CrISA-X's block instructions for Romulus. ../common/crisax_skinny.sail has the steps.

// *****************************************************************
// QUADRUPLE_ROUND. Ours: rounds 4n to 4n + 3, which leave the tweakey as it was.
/*! Four rounds of Skinny-128-384+ that keep the tweakey
    Applies the rounds 4 `n` to 4 `n` + 3 to the block in the state words 0 to 3. The tweakey in the
    words 4 to 15 is read and does not change. */
union clause instruction = CRISAX_SKINNY_QUADRUPLE : bits(4)

mapping clause encdec = CRISAX_SKINNY_QUADRUPLE(n)
  <-> 0b0111000 @ 0b000000 @ n @ 0b000 @ 0b00000 @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxblock) & unsigned(n) < 10

mapping clause assembly = CRISAX_SKINNY_QUADRUPLE(n)
  <-> "crisax.skinny.quadruple" ^ spc() ^ hex_bits_4(n)

function clause execute CRISAX_SKINNY_QUADRUPLE(n) = {
  let _ = crisax_skinny_four_rounds(n);
  RETIRE_SUCCESS
}

// *****************************************************************
// PERMUTE_TK_4, _6, _8 and _10. Ours: that many rounds of the schedule of array tk, with its LFSR.
/*! Tweakey schedule of Skinny-128-384+
    Advances the tweakey array `tk`, in the state words 4 `tk` to 4 `tk` + 3, by `rounds` rounds of its
    permutation and its LFSR. */
union clause instruction = CRISAX_SKINNY_PERMUTETK : (bits(2), bits(4))

mapping clause encdec = CRISAX_SKINNY_PERMUTETK(tk, rounds)
  <-> 0b0111001 @ 0b000 @ tk @ 0b0 @ rounds @ 0b000 @ 0b00000 @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxblock) & tk != 0b00
     & (rounds == 0x4 | rounds == 0x6 | rounds == 0x8 | rounds == 0xA)

mapping clause assembly = CRISAX_SKINNY_PERMUTETK(tk, rounds)
  <-> "crisax.skinny.permutetk" ^ spc() ^ hex_bits_2(tk) ^ sep() ^ hex_bits_4(rounds)

function clause execute CRISAX_SKINNY_PERMUTETK(tk, rounds) = {
  var array : bits(128) = crisax_quad(tk);
  foreach (round from 1 to 10) {
    if round <= unsigned(rounds) then array = crisax_skinny_advance(0b0 @ tk, array)
  };
  crisax_quad(tk) = array;
  RETIRE_SUCCESS
}
