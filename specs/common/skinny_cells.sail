// What Skinny-128-384+ does to each cell: the S-box, and the LFSRs of the tweakey.

// The nonlinear step of the S-box.
function romulus_sbox_mix(x : bits(8)) -> bits(8) =
  x ^ (0b000 @ ~(x[7..7] | x[6..6]) @ 0b000 @ ~(x[3..3] | x[2..2]))

function romulus_sbox_shuffle(x : bits(8)) -> bits(8) =
  x[2..1] @ x[7..6] @ x[4..4] @ x[0..0] @ x[3..3] @ x[5..5]

// Skinny's 8-bit S-box. After the last of its four steps, only bits 1 and 2 change places.
function romulus_sbox(input : bits(8)) -> bits(8) = {
  var x : bits(8) = input;
  foreach (step from 1 to 3) {
    x = romulus_sbox_shuffle(romulus_sbox_mix(x))
  };
  x = romulus_sbox_mix(x);
  x[7..3] @ x[1..1] @ x[2..2] @ x[0..0]
}

// The LFSR of tweakey word TK1, TK2 or TK3, on one cell. TK1 has none.
function romulus_tk_cell(tk : bits(3), x : bits(8)) -> bits(8) =
  match tk {
    0b001 => x,
    0b010 => x[6..0] @ (x[7..7] ^ x[5..5]),
    _     => (x[6..6] ^ x[0..0]) @ x[7..1],
  }

function romulus_tk_row(tk : bits(3), row : bits(32)) -> bits(32) =
  romulus_tk_cell(tk, row[31..24]) @ romulus_tk_cell(tk, row[23..16]) @
  romulus_tk_cell(tk, row[15..8])  @ romulus_tk_cell(tk, row[7..0])
