// PHOTON-256 on the CrISA-X state file. Word i is row i, and its nibble j is the cell in column j.

function crisax_photon_add_constant(round : bits(4)) -> unit = {
  let rc : bits(32) = match round {
    0x0 => 0x00000001, 0x1 => 0x00000003, 0x2 => 0x00000007, 0x3 => 0x0000000E,
    0x4 => 0x0000000D, 0x5 => 0x0000000B, 0x6 => 0x00000006, 0x7 => 0x0000000C,
    0x8 => 0x00000009, 0x9 => 0x00000002, 0xA => 0x00000005, _   => 0x0000000A,
  };
  crisax_xor_pair(0b000, rc,              rc ^ 0x00000001);
  crisax_xor_pair(0b001, rc ^ 0x00000003, rc ^ 0x00000007);
  crisax_xor_pair(0b010, rc ^ 0x0000000F, rc ^ 0x0000000E);
  crisax_xor_pair(0b011, rc ^ 0x0000000C, rc ^ 0x00000008)
}

function crisax_photon_sub_row(x : bits(32)) -> bits(32) =
  photon_sbox(x[31..28]) @ photon_sbox(x[27..24]) @ photon_sbox(x[23..20]) @ photon_sbox(x[19..16]) @
  photon_sbox(x[15..12]) @ photon_sbox(x[11..8])  @ photon_sbox(x[7..4])   @ photon_sbox(x[3..0])

function crisax_photon_sub_cells() -> unit =
  foreach (i from 0 to 7) crisax[i] = crisax_photon_sub_row(crisax[i])

function crisax_photon_shift_rows() -> unit =
  foreach (i from 1 to 7) crisax[i] = crisax[i] >>> (4 * i)

// Doubles each cell of a row in GF(2^4), modulo x^4 + x + 1.
function crisax_photon_double(row : bits(32)) -> bits(32) = {
  let carries = row & 0x88888888;
  ((row ^ carries) << 1) ^ (carries >> 2) ^ (carries >> 3)
}

// MixColumnsSerial: eight times over, the rows move up, and the last becomes their sum with the
// weights 2, 4, 2, 11, 2, 8, 5 and 6. That sum is taken by Horner's rule.
function crisax_photon_mix_columns() -> unit =
  foreach (step from 1 to 8) {
    var sum : bits(32) = crisax[3] ^ crisax[5];
    sum = crisax_photon_double(sum) ^ crisax[1] ^ crisax[6] ^ crisax[7];
    sum = crisax_photon_double(sum) ^ crisax[0] ^ crisax[2] ^ crisax[3] ^ crisax[4] ^ crisax[7];
    sum = crisax_photon_double(sum) ^ crisax[3] ^ crisax[6];
    crisax[0] = crisax[1];  crisax[1] = crisax[2];  crisax[2] = crisax[3];  crisax[3] = crisax[4];
    crisax[4] = crisax[5];  crisax[5] = crisax[6];  crisax[6] = crisax[7];  crisax[7] = sum
  }
