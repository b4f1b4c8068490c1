// CrISA-X's block instructions for PHOTON. ../common/crisax_photon.sail has the steps.

// *****************************************************************
// SBOX. Ours: SubCells.
/*! SubCells of PHOTON-256
    Applies the S-box to each nibble of the eight rows in the state words 0 to 7. */
union clause instruction = CRISAX_PHOTON_SBOX : unit

mapping clause encdec = CRISAX_PHOTON_SBOX()
  <-> 0b0110000 @ 0b0000000000 @ 0b000 @ 0b00000 @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxblock)

mapping clause assembly = CRISAX_PHOTON_SBOX() <-> "crisax.photon.sbox"

function clause execute CRISAX_PHOTON_SBOX() = {
  crisax_photon_sub_cells();
  RETIRE_SUCCESS
}

// *****************************************************************
// SHIFTROR. Ours: ShiftRows, on all eight rows.
/*! ShiftRows of PHOTON-256
    Rotates row i by i cells, for the eight rows in the state words 0 to 7. */
union clause instruction = CRISAX_PHOTON_SHIFTROR : unit

mapping clause encdec = CRISAX_PHOTON_SHIFTROR()
  <-> 0b0110001 @ 0b0000000000 @ 0b000 @ 0b00000 @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxblock)

mapping clause assembly = CRISAX_PHOTON_SHIFTROR() <-> "crisax.photon.shiftror"

function clause execute CRISAX_PHOTON_SHIFTROR() = {
  crisax_photon_shift_rows();
  RETIRE_SUCCESS
}

// *****************************************************************
// Ours. The paper has no block instruction for this step.
/*! MixColumnsSerial of PHOTON-256
    Multiplies each column of the eight rows in the state words 0 to 7 by the serial matrix, eight times
    over. */
union clause instruction = CRISAX_PHOTON_MIXCOLUMNS : unit

mapping clause encdec = CRISAX_PHOTON_MIXCOLUMNS()
  <-> 0b0110010 @ 0b0000000000 @ 0b000 @ 0b00000 @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxblock)

mapping clause assembly = CRISAX_PHOTON_MIXCOLUMNS() <-> "crisax.photon.mixcolumns"

function clause execute CRISAX_PHOTON_MIXCOLUMNS() = {
  crisax_photon_mix_columns();
  RETIRE_SUCCESS
}
