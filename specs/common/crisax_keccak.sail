// Keccak-f[200] on the CrISA-X state file. Lane (x, y) is byte x + 5y of the little-endian words
// 0 to 6. The upper three bytes of word 6 keep their values.

// Lane x of a plane is its byte x.
struct crisax_planes = { y0 : bits(40), y1 : bits(40), y2 : bits(40), y3 : bits(40), y4 : bits(40) }

function crisax_read_planes() -> crisax_planes = struct {
  y0 = crisax[1][7..0]  @ crisax[0],
  y1 = crisax[2][15..0] @ crisax[1][31..8],
  y2 = crisax[3][23..0] @ crisax[2][31..16],
  y3 = crisax[4]        @ crisax[3][31..24],
  y4 = crisax[6][7..0]  @ crisax[5],
}

function crisax_write_planes(a : crisax_planes) -> unit = {
  crisax[0] = a.y0[31..0];
  crisax[1] = a.y1[23..0] @ a.y0[39..32];
  crisax[2] = a.y2[15..0] @ a.y1[39..24];
  crisax[3] = a.y3[7..0]  @ a.y2[39..16];
  crisax[4] = a.y3[39..8];
  crisax[5] = a.y4[31..0];
  crisax[6] = crisax[6][31..8] @ a.y4[39..32]
}

overload crisax_keccak = {crisax_read_planes, crisax_write_planes}

type crisax_offset = range(0, 7)

// Rotates each lane of a plane left by its own offset.
val crisax_keccak_turn :
  (bits(40), crisax_offset, crisax_offset, crisax_offset, crisax_offset, crisax_offset) -> bits(40)
function crisax_keccak_turn(p, r0, r1, r2, r3, r4) =
  (p[39..32] <<< r4) @ (p[31..24] <<< r3) @ (p[23..16] <<< r2) @ (p[15..8] <<< r1) @ (p[7..0] <<< r0)

function crisax_keccak_theta(a : crisax_planes) -> crisax_planes = {
  let c = a.y0 ^ a.y1 ^ a.y2 ^ a.y3 ^ a.y4;
  let d = (c <<< 8) ^ crisax_keccak_turn(c >>> 8, 1, 1, 1, 1, 1);
  struct { y0 = a.y0 ^ d, y1 = a.y1 ^ d, y2 = a.y2 ^ d, y3 = a.y3 ^ d, y4 = a.y4 ^ d }
}

function crisax_keccak_rho(a : crisax_planes) -> crisax_planes = struct {
  y0 = crisax_keccak_turn(a.y0, 0, 1, 6, 4, 3),
  y1 = crisax_keccak_turn(a.y1, 4, 4, 6, 7, 4),
  y2 = crisax_keccak_turn(a.y2, 3, 2, 3, 1, 7),
  y3 = crisax_keccak_turn(a.y3, 1, 5, 7, 5, 0),
  y4 = crisax_keccak_turn(a.y4, 2, 2, 5, 0, 6),
}

// Lane (x, y) is the old lane (x + 3y, x).
function crisax_keccak_pi(a : crisax_planes) -> crisax_planes = struct {
  y0 = a.y4[39..32] @ a.y3[31..24] @ a.y2[23..16] @ a.y1[15..8]  @ a.y0[7..0],
  y1 = a.y4[23..16] @ a.y3[15..8]  @ a.y2[7..0]   @ a.y1[39..32] @ a.y0[31..24],
  y2 = a.y4[7..0]   @ a.y3[39..32] @ a.y2[31..24] @ a.y1[23..16] @ a.y0[15..8],
  y3 = a.y4[31..24] @ a.y3[23..16] @ a.y2[15..8]  @ a.y1[7..0]   @ a.y0[39..32],
  y4 = a.y4[15..8]  @ a.y3[7..0]   @ a.y2[39..32] @ a.y1[31..24] @ a.y0[23..16],
}

function crisax_keccak_chi_plane(p : bits(40)) -> bits(40) = p ^ (~(p >>> 8) & (p >>> 16))

function crisax_keccak_chi(a : crisax_planes) -> crisax_planes = struct {
  y0 = crisax_keccak_chi_plane(a.y0),
  y1 = crisax_keccak_chi_plane(a.y1),
  y2 = crisax_keccak_chi_plane(a.y2),
  y3 = crisax_keccak_chi_plane(a.y3),
  y4 = crisax_keccak_chi_plane(a.y4),
}

function crisax_keccak_constant(round : bits(5)) -> bits(8) =
  match unsigned(round) {
     0 => 0x01,  1 => 0x82,  2 => 0x8A,  3 => 0x00,  4 => 0x8B,  5 => 0x01,
     6 => 0x81,  7 => 0x09,  8 => 0x8A,  9 => 0x88, 10 => 0x09, 11 => 0x0A,
    12 => 0x8B, 13 => 0x8B, 14 => 0x89, 15 => 0x03, 16 => 0x02,  _ => 0x80,
  }
