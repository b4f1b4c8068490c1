// The latency-optimised configuration of eLIMInate. Memory holds a share under a load/store mask,
// which comes from the word's address and from one of four seeds.

// *****************************************************************
// Keccak-f[100]: five planes of five 4-bit lanes. Lane x of a plane starts at its bit 4 * x.
// No value is wider than 64 bits and no function is generic, which keeps the C model off big integers.

struct keccak100 = {y0 : bits(20), y1 : bits(20), y2 : bits(20), y3 : bits(20), y4 : bits(20)}

// A lane, rotated left by 1, 2 or 3.
function rol1(lane : bits(4)) -> bits(4) = lane[2..0] @ lane[3..3]
function rol2(lane : bits(4)) -> bits(4) = lane[1..0] @ lane[3..2]
function rol3(lane : bits(4)) -> bits(4) = lane[0..0] @ lane[3..1]

function theta(a : keccak100) -> keccak100 = {
  let c : bits(20) = a.y0 ^ a.y1 ^ a.y2 ^ a.y3 ^ a.y4;
  let before : bits(20) = c[15..0] @ c[19..16];
  let after : bits(20) = rol1(c[3..0]) @ rol1(c[19..16]) @ rol1(c[15..12]) @ rol1(c[11..8]) @ rol1(c[7..4]);
  let d = before ^ after;
  struct {y0 = a.y0 ^ d, y1 = a.y1 ^ d, y2 = a.y2 ^ d, y3 = a.y3 ^ d, y4 = a.y4 ^ d}
}

// A lane becomes its own value, xor the and of the two after it, the first of them complemented.
function chi(b0 : bits(4), b1 : bits(4), b2 : bits(4), b3 : bits(4), b4 : bits(4)) -> bits(20) =
  (b4 @ b3 @ b2 @ b1 @ b0) ^ (((b0 @ b4 @ b3 @ b2 @ b1) ^ 0xFFFFF) & (b1 @ b0 @ b4 @ b3 @ b2))

// Rho is each lane's rotation, by its offset modulo 4. Pi is the order in which chi is given the lanes.
function keccak100_round(state : keccak100, round_constant : bits(4)) -> keccak100 = {
  let struct {y0, y1, y2, y3, y4} = theta(state);
  struct {
    y0 = chi(y0[3..0], y1[7..4], rol3(y2[11..8]), rol1(y3[15..12]), rol2(y4[19..16]))
         ^ (0x0000 @ round_constant),
    y1 = chi(y0[15..12], y1[19..16], rol3(y2[3..0]), rol1(y3[7..4]), rol1(y4[11..8])),
    y2 = chi(rol1(y0[7..4]), rol2(y1[11..8]), rol1(y2[15..12]), y3[19..16], rol2(y4[3..0])),
    y3 = chi(rol3(y0[19..16]), y1[3..0], rol2(y2[7..4]), rol3(y3[11..8]), y4[15..12]),
    y4 = chi(rol2(y0[11..8]), rol3(y1[15..12]), rol3(y2[19..16]), rol1(y3[3..0]), rol2(y4[7..4])),
  }
}

// *****************************************************************
// The CSRs 0x800 to 0x803.
register mask_seeds : vector(4, bits(32)) = [0x00000000, 0x00000000, 0x00000000, 0x00000000]

// The thesis's formula has the address above the seed. This is the order of the authors' core.
function load_store_mask(address : xlenbits, ms : bits(2)) -> xlenbits = {
  let input : bits(64) = mask_seeds[unsigned(ms)] @ address[31..0];
  let state : keccak100 = struct {
    y0 = input[19..0], y1 = input[39..20], y2 = input[59..40], y3 = 0x0000 @ input[63..60], y4 = 0x00000,
  };
  let output = keccak100_round(keccak100_round(state, 0x1), 0x2);
  zero_extend(output.y1[11..0] @ output.y0)
}

function store_share(address : xlenbits, ms : bits(2), share : xlenbits) -> unit =
  store_word(address, share ^ load_store_mask(address, ms))

function load_share(address : xlenbits, ms : bits(2)) -> xlenbits =
  load_word(address) ^ load_store_mask(address, ms)
