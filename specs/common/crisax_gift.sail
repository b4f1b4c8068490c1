// Bit-sliced GIFT-128 on the CrISA-X state file. Words 0 to 3 are the slices S0 to S3. Word 4 + i
// has the key word W(2i) in its low half, and W(2i + 1) in its high half.

function crisax_gift_sub_cells() -> unit = {
  var s0 = crisax[0];
  var s1 = crisax[1];
  var s2 = crisax[2];
  var s3 = crisax[3];
  s1 = s1 ^ (s0 & s2);
  s0 = s0 ^ (s1 & s3);
  s2 = s2 ^ (s0 | s1);
  s3 = s3 ^ s2;
  s1 = s1 ^ s3;
  s3 = ~(s3);
  s2 = s2 ^ (s0 & s1);
  crisax[0] = s3;
  crisax[1] = s1;
  crisax[2] = s2;
  crisax[3] = s0
}

function crisax_every_fourth(x : bits(29)) -> bits(8) =
  x[28..28] @ x[24..24] @ x[20..20] @ x[16..16] @ x[12..12] @ x[8..8] @ x[4..4] @ x[0..0]

// PermBits on S0. On each further slice, the result lies one byte further to the left.
function crisax_gift_permute(s : bits(32)) -> bits(32) =
  crisax_every_fourth(s[29..1]) @ crisax_every_fourth(s[30..2]) @
  crisax_every_fourth(s[31..3]) @ crisax_every_fourth(s[28..0])

function crisax_gift_perm_bits() -> unit = {
  crisax[0] = crisax_gift_permute(crisax[0]);
  crisax[1] = crisax_gift_permute(crisax[1]) <<< 8;
  crisax[2] = crisax_gift_permute(crisax[2]) <<< 16;
  crisax[3] = crisax_gift_permute(crisax[3]) <<< 24
}

function crisax_gift_add_round_key(round : bits(6)) -> unit = {
  crisax[2] = crisax[2] ^ (crisax[5][15..0] @ crisax[5][31..16]);
  crisax[1] = crisax[1] ^ (crisax[7][15..0] @ crisax[7][31..16]);
  crisax[3] = crisax[3] ^ (0x800000 @ crisax_constant(round))
}

function crisax_gift_update_key() -> unit = {
  let w6 = crisax[7][15..0];
  let w7 = crisax[7][31..16];
  crisax[7] = crisax[6];
  crisax[6] = crisax[5];
  crisax[5] = crisax[4];
  crisax[4] = (w7 >>> 12) @ (w6 >>> 2)
}

function crisax_gift_round(round : bits(6)) -> unit = {
  crisax_gift_sub_cells();
  crisax_gift_perm_bits();
  crisax_gift_add_round_key(round);
  crisax_gift_update_key()
}
