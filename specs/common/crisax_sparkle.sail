// SPARKLE-384 on the CrISA-X state file. Words 2i and 2i + 1 are x and y of branch i.
// Ours: six branches, as Schwaemm256-128 needs. The paper's operands have room for four.

function crisax_sparkle_box(branch : bits(3)) -> unit = {
  let x = unsigned(branch @ 0b0);
  let y = unsigned(branch @ 0b1);
  let boxed = sparkle_alzette(crisax[x], crisax[y], sparkle_constant(branch));
  crisax[x] = boxed[63..32];
  crisax[y] = boxed[31..0]
}

function crisax_sparkle_ell(x : bits(32)) -> bits(32) = (x ^ (x << 16)) >>> 16

// A Feistel round from the left three branches into the right three. Those then move one place to
// the left, and the two sides change places.
function crisax_sparkle_linear() -> unit = {
  let w = crisax;
  let into_x = crisax_sparkle_ell(w[1] ^ w[3] ^ w[5]);
  let into_y = crisax_sparkle_ell(w[0] ^ w[2] ^ w[4]);
  crisax[0] = w[8]  ^ w[2] ^ into_x;  crisax[1] = w[9]  ^ w[3] ^ into_y;
  crisax[2] = w[10] ^ w[4] ^ into_x;  crisax[3] = w[11] ^ w[5] ^ into_y;
  crisax[4] = w[6]  ^ w[0] ^ into_x;  crisax[5] = w[7]  ^ w[1] ^ into_y;
  foreach (i from 0 to 5) crisax[6 + i] = w[i]
}
