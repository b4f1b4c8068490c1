// CrISA-X's block instructions for GIFT. ../common/crisax_gift.sail has the steps.

// *****************************************************************
// SubCells, SBOX.
/*! SubCells of GIFT-128
    Applies the 32 S-boxes to the four slices in the state words 0 to 3. */
union clause instruction = CRISAX_GIFT_SUBCELLS : unit

mapping clause encdec = CRISAX_GIFT_SUBCELLS()
  <-> 0b0100000 @ 0b0000000000 @ 0b000 @ 0b00000 @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxblock)

mapping clause assembly = CRISAX_GIFT_SUBCELLS() <-> "crisax.gift.subcells"

function clause execute CRISAX_GIFT_SUBCELLS() = {
  crisax_gift_sub_cells();
  RETIRE_SUCCESS
}

// *****************************************************************
// PermBits.
/*! PermBits of GIFT-128
    Permutes the bits of each of the four slices in the state words 0 to 3. */
union clause instruction = CRISAX_GIFT_PERMBITS : unit

mapping clause encdec = CRISAX_GIFT_PERMBITS()
  <-> 0b0100001 @ 0b0000000000 @ 0b000 @ 0b00000 @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxblock)

mapping clause assembly = CRISAX_GIFT_PERMBITS() <-> "crisax.gift.permbits"

function clause execute CRISAX_GIFT_PERMBITS() = {
  crisax_gift_perm_bits();
  RETIRE_SUCCESS
}

// *****************************************************************
// AddRoundKeyConst. Ours: the key words lie two to a word, as for Giftprm.
/*! AddRoundKey of GIFT-128
    XORs the round key from the state words 4 to 7, and the constant of round `round`, into the slices
    in the words 0 to 3. */
union clause instruction = CRISAX_GIFT_ADDKEY : bits(6)

mapping clause encdec = CRISAX_GIFT_ADDKEY(round)
  <-> 0b0100010 @ 0b0000 @ round @ 0b000 @ 0b00000 @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxblock) & unsigned(round) < 40

mapping clause assembly = CRISAX_GIFT_ADDKEY(round)
  <-> "crisax.gift.addkey" ^ spc() ^ hex_bits_6(round)

function clause execute CRISAX_GIFT_ADDKEY(round) = {
  crisax_gift_add_round_key(round);
  RETIRE_SUCCESS
}

// *****************************************************************
// KeyStateUpdate, on the key words likewise.
/*! Key update of GIFT-128
    Advances the key in the state words 4 to 7 by one round. */
union clause instruction = CRISAX_GIFT_KEYUPDATE : unit

mapping clause encdec = CRISAX_GIFT_KEYUPDATE()
  <-> 0b0100011 @ 0b0000000000 @ 0b000 @ 0b00000 @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxblock)

mapping clause assembly = CRISAX_GIFT_KEYUPDATE() <-> "crisax.gift.keyupdate"

function clause execute CRISAX_GIFT_KEYUPDATE() = {
  crisax_gift_update_key();
  RETIRE_SUCCESS
}
