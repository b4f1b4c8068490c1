// Further names that sail-riscv's instructions use. A specification gets those that it mentions and does
// not define itself, so that it neither pays for the others nor clashes with them.

infix 4 >_u
infix 4 <=_u
infix 4 >=_u
infix 4 >_s
infix 4 <=_s
infix 4 >=_s

val operator >_u : forall 'n. (bits('n), bits('n)) -> bool
function operator >_u (a, b) = b <_u a

val operator <=_u : forall 'n. (bits('n), bits('n)) -> bool
function operator <=_u (a, b) = not_bool(b <_u a)

val operator >=_u : forall 'n. (bits('n), bits('n)) -> bool
function operator >=_u (a, b) = not_bool(a <_u b)

val operator >_s : forall 'n, 'n > 0. (bits('n), bits('n)) -> bool
function operator >_s (a, b) = b <_s a

val operator <=_s : forall 'n, 'n > 0. (bits('n), bits('n)) -> bool
function operator <=_s (a, b) = not_bool(b <_s a)

val operator >=_s : forall 'n, 'n > 0. (bits('n), bits('n)) -> bool
function operator >=_s (a, b) = not_bool(a <_s b)

infix 1 ==>
function operator ==> (premise : bool, conclusion : bool) -> bool = if premise then conclusion else true

mapping bool_bit : bool <-> bits(1) = { false <-> 0b0, true <-> 0b1 }
mapping bool_bits : bool <-> bits(1) = { false <-> 0b0, true <-> 0b1 }
function bool_to_bit(flag : bool) -> bits(1) = if flag then 0b1 else 0b0
function bool_to_bits(flag : bool) -> bits(1) = if flag then 0b1 else 0b0
function bit_to_bool(b : bits(1)) -> bool = b == 0b1

// The suffix of a mnemonic that takes its operands as unsigned.
mapping maybe_u : bool <-> string = { false <-> "", true <-> "u" }

overload min = {min_int}
overload max = {max_int}

val quot_round_zero : forall 'd, 'd != 0. (int, int('d)) -> int
function quot_round_zero(dividend, divisor) = tdiv_int(dividend, divisor)

val rem_round_zero : forall 'd, 'd != 0. (int, int('d)) -> int
function rem_round_zero(dividend, divisor) = tmod_int(dividend, divisor)

// The two operators take no negative operand, so that no choice of rounding hides in them.
val quot_positive_round_zero : forall 'n 'd, 'n >= 0 & 'd > 0. (int('n), int('d)) -> int(div('n, 'd))
function quot_positive_round_zero(dividend, divisor) = ediv_int(dividend, divisor)
overload operator / = {quot_positive_round_zero}

val rem_positive_round_zero : forall 'n 'd, 'n >= 0 & 'd > 0. (int('n), int('d)) -> int(mod('n, 'd))
function rem_positive_round_zero(dividend, divisor) = emod_int(dividend, divisor)
overload operator % = {rem_positive_round_zero}

val to_bits_unsafe : forall 'width, 'width >= 0. (implicit('width), int) -> bits('width)
function to_bits_unsafe(width, n) = get_slice_int(width, n, 0)

val to_bits_checked : forall 'width, 'width >= 0. (implicit('width), int) -> bits('width)
function to_bits_checked(width, n) = {
  assert(0 <= n & n < 2 ^ width);
  get_slice_int(width, n, 0)
}

val reverse_bits : forall 'n, 'n > 0. bits('n) -> bits('n)
function reverse_bits(x) = {
  var mirrored = x;
  foreach (k from 1 to 'n) mirrored['n - k] = x[k - 1];
  mirrored
}

// The bytes in the opposite order.
val rev8 : forall 'n, 'n >= 0 & mod('n, 8) == 0. bits('n) -> bits('n)
function rev8(x) = {
  var swapped = x;
  foreach (top from 8 to 'n by 8) swapped[top - 1 .. top - 8] = x['n - top + 7 .. 'n - top];
  swapped
}

// The bits of each byte in the opposite order.
val brev8 : forall 'n, 'n >= 0 & mod('n, 8) == 0. bits('n) -> bits('n)
function brev8(x) = {
  var mirrored = x;
  foreach (top from 8 to 'n by 8) {
    let b : bits(8) = x[top - 1 .. top - 8];
    mirrored[top - 1 .. top - 8] = [b[0], b[1], b[2], b[3], b[4], b[5], b[6], b[7]]
  };
  mirrored
}

val count_ones : forall 'n, 'n >= 0. bits('n) -> range(0, 'n)
function count_ones(x) = {
  var tally : bits(16) = zeros();
  foreach (k from 1 to 'n) tally = tally + zero_extend(x[k - 1]);
  // This changes no value, and gives the result its type.
  min_int(unsigned(tally), 'n)
}

val carryless_mul : forall 'n, 'n > 0. (bits('n), bits('n)) -> bits(2 * 'n)
function carryless_mul(a, b) = {
  let wide : bits(2 * 'n) = zero_extend(b);
  var product : bits(2 * 'n) = zeros();
  foreach (k from 1 to 'n) {
    if a[k - 1] == 0b1 then product = product ^ (wide << (k - 1))
  };
  product
}

val carryless_mulr : forall 'n, 'n > 0. (bits('n), bits('n)) -> bits('n)
function carryless_mulr(a, b) = carryless_mul(a, b)[2 * 'n - 2 .. 'n - 1]

enum Signedness = {Signed, Unsigned}
enum VectorHalf = {High, Low}

val mult_to_bits_half : forall 'n, 'n > 0. (implicit('n), Signedness, Signedness, bits('n), bits('n), VectorHalf) -> bits('n)
function mult_to_bits_half(width, sign_a, sign_b, a, b, half) = {
  let factor_a : int = if sign_a == Signed then signed(a) else unsigned(a);
  let factor_b : int = if sign_b == Signed then signed(b) else unsigned(b);
  let product = factor_a * factor_b;
  if half == High then get_slice_int(width, product, width) else get_slice_int(width, product, 0)
}

// isecheck proves that no instruction gets here.
val internal_error : forall ('a : Type). (string, int, string) -> 'a
function internal_error(_, _, _) = exit()
