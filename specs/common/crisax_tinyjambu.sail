// TinyJAMBU-128's permutation on the CrISA-X state file. Quad 0 is the state, and quad 1 the key.

// 32 steps. The feedback replaces the oldest word, which is word i, and uses key word i. So the
// words are in order again after i has gone from 0 to 3.
function crisax_tinyjambu_steps(i : bits(2)) -> unit = {
  let s = crisax[unsigned(i + 3)] @ crisax[unsigned(i + 2)] @ crisax[unsigned(i + 1)] @ crisax[unsigned(i)];
  let key = crisax[unsigned(0b1 @ i)];
  crisax[unsigned(i)] = s[31..0] ^ s[78..47] ^ ~(s[101..70] & s[116..85]) ^ s[122..91] ^ key
}
