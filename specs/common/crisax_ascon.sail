// Ascon-p on the CrISA-X state file. Words 2i and 2i + 1 are the even and the odd bits of lane xi.

// 32 S-boxes, without the last complement of x2. It works on the even or on the odd words.
function crisax_ascon_substitute(odd : range(0, 1)) -> unit = {
  let x0 = crisax[odd] ^ crisax[8 + odd];
  let x1 = crisax[2 + odd];
  let x2 = crisax[4 + odd] ^ crisax[2 + odd];
  let x3 = crisax[6 + odd];
  let x4 = crisax[8 + odd] ^ crisax[6 + odd];
  let t0 = x0 ^ (~(x1) & x2);
  let t1 = x1 ^ (~(x2) & x3);
  let t2 = x2 ^ (~(x3) & x4);
  let t3 = x3 ^ (~(x4) & x0);
  let t4 = x4 ^ (~(x0) & x1);
  crisax[odd]     = t0 ^ t4;
  crisax[2 + odd] = t1 ^ t0;
  crisax[4 + odd] = t2;
  crisax[6 + odd] = t3 ^ t2;
  crisax[8 + odd] = t4
}

function crisax_ascon_nonlinear() -> unit = {
  crisax_ascon_substitute(0);
  crisax_ascon_substitute(1)
}

// Rotates a lane right by n. An odd n makes the even and the odd bits change places.
function crisax_ascon_rotate(odd : bits(32), even : bits(32), n : range(0, 63)) -> bits(64) = {
  let amount : bits(6) = to_bits(n);
  let half = amount[5..1];
  if amount[0..0] == 0b0 then (odd >>> half) @ (even >>> half)
  else (even >>> (half + 1)) @ (odd >>> half)
}

function crisax_ascon_diffuse(lane : range(0, 4), m : range(0, 63), n : range(0, 63)) -> unit = {
  let even = crisax[2 * lane];
  let odd = crisax[2 * lane + 1];
  let sum = (odd @ even) ^ crisax_ascon_rotate(odd, even, m) ^ crisax_ascon_rotate(odd, even, n);
  crisax[2 * lane]     = sum[31..0];
  crisax[2 * lane + 1] = sum[63..32]
}

// The linear layer, and then the complement that the S-boxes left out.
function crisax_ascon_linear() -> unit = {
  crisax_ascon_diffuse(0, 19, 28);
  crisax_ascon_diffuse(1, 61, 39);
  crisax_ascon_diffuse(2,  1,  6);
  crisax_ascon_diffuse(3, 10, 17);
  crisax_ascon_diffuse(4,  7, 41);
  crisax[4] = ~(crisax[4]);
  crisax[5] = ~(crisax[5])
}
