// Xoodoo on the CrISA-X state file. Quads 0 to 2 are the planes, and lane x of each is its word x.

// Rotates each lane of a plane left by z.
function crisax_xoodoo_turn(a : bits(128), z : range(0, 31)) -> bits(128) =
  (a[127..96] <<< z) @ (a[95..64] <<< z) @ (a[63..32] <<< z) @ (a[31..0] <<< z)

// Moves lane x to x + 1.
function crisax_xoodoo_shift(a : bits(128)) -> bits(128) = a[95..0] @ a[127..96]

function crisax_xoodoo_theta() -> unit = {
  let p = crisax_xoodoo_shift(crisax_quad(0b00) ^ crisax_quad(0b01) ^ crisax_quad(0b10));
  let e = crisax_xoodoo_turn(p, 5) ^ crisax_xoodoo_turn(p, 14);
  crisax_quad(0b00) = crisax_quad(0b00) ^ e;
  crisax_quad(0b01) = crisax_quad(0b01) ^ e;
  crisax_quad(0b10) = crisax_quad(0b10) ^ e
}

function crisax_xoodoo_rho_west() -> unit = {
  crisax_quad(0b01) = crisax_xoodoo_shift(crisax_quad(0b01));
  crisax_quad(0b10) = crisax_xoodoo_turn(crisax_quad(0b10), 11)
}

function crisax_xoodoo_chi() -> unit = {
  let a0 = crisax_quad(0b00);
  let a1 = crisax_quad(0b01);
  let a2 = crisax_quad(0b10);
  crisax_quad(0b00) = a0 ^ (~(a1) & a2);
  crisax_quad(0b01) = a1 ^ (~(a2) & a0);
  crisax_quad(0b10) = a2 ^ (~(a0) & a1)
}

function crisax_xoodoo_rho_east() -> unit = {
  crisax_quad(0b01) = crisax_xoodoo_turn(crisax_quad(0b01), 1);
  crisax_quad(0b10) = crisax_xoodoo_turn(crisax_xoodoo_shift(crisax_xoodoo_shift(crisax_quad(0b10))), 8)
}

// Round 0 is the first of twelve, which the designers number -11.
function crisax_xoodoo_constant(round : bits(4)) -> bits(12) =
  match round {
    0x0 => 0x058, 0x1 => 0x038, 0x2 => 0x3C0, 0x3 => 0x0D0, 0x4 => 0x120, 0x5 => 0x014,
    0x6 => 0x060, 0x7 => 0x02C, 0x8 => 0x380, 0x9 => 0x0F0, 0xA => 0x1A0, _   => 0x012,
  }
