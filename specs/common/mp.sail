// What the two multi-precision ISEs share.

// A register as a 64-bit limb. The extension changes nothing on RV64; it lets the clauses
// type-check in a model where xlen may also be 32.
function mp_limb(r : regidx) -> bits(64) = zero_extend(X(r))

// The exact product of two unsigned limbs.
function mp_product(a : bits(64), b : bits(64)) -> bits(128) = to_bits_truncate(unsigned(a) * unsigned(b))
