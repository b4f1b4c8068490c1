// Skinny-128-384+ on the CrISA-X state file. Quad 0 is the block, and quads 1 to 3 are TK1 to TK3.
// Cell i of each is its byte i. Ours: this classical form, where the paper's code is fix-sliced.

function crisax_skinny_sub_row(x : bits(32)) -> bits(32) =
  romulus_sbox(x[31..24]) @ romulus_sbox(x[23..16]) @ romulus_sbox(x[15..8]) @ romulus_sbox(x[7..0])

// The key is the sum of the three tweakey arrays, of which a round takes the first two rows.
function crisax_skinny_round(block : bits(128), key : bits(128), round : bits(6)) -> bits(128) = {
  let rc = crisax_constant(round);
  let r0 = crisax_skinny_sub_row(block[31..0]) ^ (0x0000000 @ rc[3..0]) ^ key[31..0];
  let r1 = (crisax_skinny_sub_row(block[63..32]) ^ (0x0000000 @ rc[7..4]) ^ key[63..32]) <<< 8;
  let r2 = (crisax_skinny_sub_row(block[95..64]) ^ 0x00000002) <<< 16;
  let r3 = crisax_skinny_sub_row(block[127..96]) <<< 24;
  (r0 ^ r2) @ (r1 ^ r2) @ r0 @ (r0 ^ r2 ^ r3)
}

// One round of the schedule of array tk. The first two rows move down. In their place come the
// cells 9, 15, 8, 13 and 10, 14, 12, 11, through the array's LFSR.
function crisax_skinny_advance(tk : bits(3), x : bits(128)) -> bits(128) =
  x[63..0] @
  romulus_tk_row(tk, x[95..88]   @ x[103..96] @ x[119..112] @ x[87..80]) @
  romulus_tk_row(tk, x[111..104] @ x[71..64]  @ x[127..120] @ x[79..72])

struct crisax_tweakey = { tk1 : bits(128), tk2 : bits(128), tk3 : bits(128) }

// Rounds 4n to 4n + 3 on the block. It returns the tweakey as the next round wants it.
function crisax_skinny_four_rounds(n : bits(4)) -> crisax_tweakey = {
  var block : bits(128) = crisax_quad(0b00);
  var tk1 : bits(128) = crisax_quad(0b01);
  var tk2 : bits(128) = crisax_quad(0b10);
  var tk3 : bits(128) = crisax_quad(0b11);
  foreach (i from 0 to 3) {
    block = crisax_skinny_round(block, tk1 ^ tk2 ^ tk3, n @ to_bits(2, i));
    tk1 = crisax_skinny_advance(0b001, tk1);
    tk2 = crisax_skinny_advance(0b010, tk2);
    tk3 = crisax_skinny_advance(0b011, tk3)
  };
  crisax_quad(0b00) = block;
  struct { tk1 = tk1, tk2 = tk2, tk3 = tk3 }
}
