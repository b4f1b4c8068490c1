// Grain-128AEADv2 on the CrISA-X state file, 32 clocks at a time. Quad 0 is the LFSR s, and quad 1
// the NFSR b. Ours: the first bit is the least significant, as in the cipher's own bytes.

// What bit i of a shift register is over the next 32 clocks.
val crisax_tap : forall 'i, 0 <= 'i <= 96. (bits(128), int('i)) -> bits(32)
function crisax_tap(r, i) = (r >> i)[31..0]

function crisax_grain_f(s : bits(128)) -> bits(32) =
  crisax_tap(s, 0) ^ crisax_tap(s, 7) ^ crisax_tap(s, 38) ^ crisax_tap(s, 70) ^ crisax_tap(s, 81) ^
  crisax_tap(s, 96)

function crisax_grain_g(s : bits(128), b : bits(128)) -> bits(32) =
  crisax_tap(s, 0) ^
  crisax_tap(b, 0) ^ crisax_tap(b, 26) ^ crisax_tap(b, 56) ^ crisax_tap(b, 91) ^ crisax_tap(b, 96) ^
  (crisax_tap(b, 3)  & crisax_tap(b, 67)) ^
  (crisax_tap(b, 11) & crisax_tap(b, 13)) ^
  (crisax_tap(b, 17) & crisax_tap(b, 18)) ^
  (crisax_tap(b, 27) & crisax_tap(b, 59)) ^
  (crisax_tap(b, 40) & crisax_tap(b, 48)) ^
  (crisax_tap(b, 61) & crisax_tap(b, 65)) ^
  (crisax_tap(b, 68) & crisax_tap(b, 84)) ^
  (crisax_tap(b, 22) & crisax_tap(b, 24) & crisax_tap(b, 25)) ^
  (crisax_tap(b, 70) & crisax_tap(b, 78) & crisax_tap(b, 82)) ^
  (crisax_tap(b, 88) & crisax_tap(b, 92) & crisax_tap(b, 93) & crisax_tap(b, 95))

function crisax_grain_preoutput(s : bits(128), b : bits(128)) -> bits(32) =
  (crisax_tap(b, 12) & crisax_tap(s, 8))  ^
  (crisax_tap(s, 13) & crisax_tap(s, 20)) ^
  (crisax_tap(b, 95) & crisax_tap(s, 42)) ^
  (crisax_tap(s, 60) & crisax_tap(s, 79)) ^
  (crisax_tap(b, 12) & crisax_tap(b, 95) & crisax_tap(s, 94)) ^
  crisax_tap(s, 93) ^
  crisax_tap(b, 2) ^ crisax_tap(b, 15) ^ crisax_tap(b, 36) ^ crisax_tap(b, 45) ^ crisax_tap(b, 64) ^
  crisax_tap(b, 73) ^ crisax_tap(b, 89)

// x joins the feedback, as the pre-output does during initialisation.
function crisax_grain_clock_lfsr(x : bits(32)) -> unit = {
  let s = crisax_quad(0b00);
  crisax_quad(0b00) = (crisax_grain_f(s) ^ x) @ s[127..32]
}

// This reads the LFSR too, and so comes before it is clocked.
function crisax_grain_clock_nfsr(x : bits(32)) -> unit = {
  let b = crisax_quad(0b01);
  crisax_quad(0b01) = (crisax_grain_g(crisax_quad(0b00), b) ^ x) @ b[127..32]
}
