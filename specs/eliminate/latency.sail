// The latency-optimised configuration of eLIMInate. Memory holds a share under a load/store mask,
// which comes from the word's address and from one of four seeds.

// *****************************************************************
// Keccak-f[100]: five planes of five 4-bit lanes. Lane (x, y) starts at bit 4 * (5 * y + x).

function theta(a : bits(100)) -> bits(100) = {
  let parity : bits(20) = a[99..80] ^ a[79..60] ^ a[59..40] ^ a[39..20] ^ a[19..0];
  let rotated : bits(20) = ((parity << 1) & 0xEEEEE) | ((parity >> 3) & 0x11111);
  let d : bits(20) = (parity <<< 4) ^ (rotated >>> 4);
  a ^ (d @ d @ d @ d @ d)
}

// Lane (x, y), rotated by its offset modulo 4.
function rho(a : bits(100), x : range(0, 4), y : range(0, 4), offset : range(0, 3)) -> bits(4) =
  rotatel((a >> (20 * y + 4 * x))[3..0], offset)

// A lane becomes its own value, xor the and of the two after it, the first of them complemented.
function chi(b0 : bits(4), b1 : bits(4), b2 : bits(4), b3 : bits(4), b4 : bits(4)) -> bits(20) = {
  let plane : bits(20) = b4 @ b3 @ b2 @ b1 @ b0;
  plane ^ (~(plane >>> 4) & (plane >>> 8))
}

// Pi is the order in which chi is given the lanes.
function keccak100_round(state : bits(100), round_constant : bits(4)) -> bits(100) = {
  let a = theta(state);
  let e0 = chi(rho(a, 0, 0, 0), rho(a, 1, 1, 0), rho(a, 2, 2, 3), rho(a, 3, 3, 1), rho(a, 4, 4, 2));
  let e1 = chi(rho(a, 3, 0, 0), rho(a, 4, 1, 0), rho(a, 0, 2, 3), rho(a, 1, 3, 1), rho(a, 2, 4, 1));
  let e2 = chi(rho(a, 1, 0, 1), rho(a, 2, 1, 2), rho(a, 3, 2, 1), rho(a, 4, 3, 0), rho(a, 0, 4, 2));
  let e3 = chi(rho(a, 4, 0, 3), rho(a, 0, 1, 0), rho(a, 1, 2, 2), rho(a, 2, 3, 3), rho(a, 3, 4, 0));
  let e4 = chi(rho(a, 2, 0, 2), rho(a, 3, 1, 3), rho(a, 4, 2, 3), rho(a, 0, 3, 1), rho(a, 1, 4, 2));
  (e4 @ e3 @ e2 @ e1 @ e0) ^ zero_extend(round_constant)
}

// *****************************************************************
// The CSRs 0x800 to 0x803.
register mask_seeds : vector(4, bits(32)) = [0x00000000, 0x00000000, 0x00000000, 0x00000000]

// The thesis's formula has the address above the seed. This is the order of the authors' core.
function load_store_mask(address : xlenbits, ms : bits(2)) -> xlenbits = {
  let state : bits(100) = zero_extend(mask_seeds[unsigned(ms)] @ address[31..0]);
  zero_extend(keccak100_round(keccak100_round(state, 0x1), 0x2)[31..0])
}

function store_share(address : xlenbits, ms : bits(2), share : xlenbits) -> unit =
  store_word(address, share ^ load_store_mask(address, ms))

function load_share(address : xlenbits, ms : bits(2)) -> xlenbits =
  load_word(address) ^ load_store_mask(address, ms)
