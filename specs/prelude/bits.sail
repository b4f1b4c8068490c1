// Operations on bit vectors, under the names that sail-riscv gives them.

default Order dec

$include <smt.sail>
$include <arith.sail>
$include <string.sail>
$include <mapping.sail>
$include <vector_dec.sail>
$include <hex_bits.sail>

overload ~ = {not_bool, not_vec}
overload not = {not_bool}
overload operator ^ = {xor_vec, concat_str}

val isecheck_sub_bits_int : forall 'n. (bits('n), int) -> bits('n)
function isecheck_sub_bits_int(x, n) = add_bits_int(x, negate(n))
overload operator - = {sub_bits, isecheck_sub_bits_int}

val zero_extend : forall 'from 'to, 'to >= 'from. (implicit('to), bits('from)) -> bits('to)
function zero_extend(width, x) = sail_zero_extend(x, width)

val sign_extend : forall 'from 'to, 'to >= 'from > 0. (implicit('to), bits('from)) -> bits('to)
function sign_extend(width, x) =
  if x['from - 1] == 0b1 then ~(sail_zero_extend(~(x), width)) else sail_zero_extend(x, width)

val trunc : forall 'to 'from, 0 <= 'to <= 'from. (implicit('to), bits('from)) -> bits('to)
function trunc(width, x) = truncate(x, width)

val zeros : forall 'width, 'width >= 0. implicit('width) -> bits('width)
function zeros(width) = sail_zeros(width)

val ones : forall 'width, 'width >= 0. implicit('width) -> bits('width)
function ones(width) = sail_ones(width)

val to_bits_truncate : forall 'width, 'width >= 0. (implicit('width), int) -> bits('width)
function to_bits_truncate(width, n) = get_slice_int(width, n, 0)

val to_bits : forall 'width 'n, 'width >= 0 & 0 <= 'n < 2 ^ 'width. (implicit('width), int('n)) -> bits('width)
function to_bits(width, n) = get_slice_int(width, n, 0)

infix 7 <<
infix 7 >>
infix 7 <<<
infix 7 >>>

val shift_bits_left : forall 'n 'k. (bits('n), bits('k)) -> bits('n)
function shift_bits_left(x, amount) = sail_shiftleft(x, unsigned(amount))

val shift_bits_right : forall 'n 'k. (bits('n), bits('k)) -> bits('n)
function shift_bits_right(x, amount) = sail_shiftright(x, unsigned(amount))

overload operator << = {shift_bits_left, sail_shiftleft}
overload operator >> = {shift_bits_right, sail_shiftright}

// With sail_arith_shiftright, the C model crashes on an amount past the width.
val shift_bits_right_arith : forall 'n 'k, 'n >= 1. (bits('n), bits('k)) -> bits('n)
function shift_bits_right_arith(x, amount) =
  if x['n - 1] == 0b1 then ~(~(x) >> amount) else x >> amount

val rotater : forall 'n 'k, 0 <= 'k <= 'n. (bits('n), int('k)) -> bits('n)
function rotater(x, k) = sail_shiftleft(x, 'n - k) | sail_shiftright(x, k)

val rotatel : forall 'n 'k, 0 <= 'k <= 'n. (bits('n), int('k)) -> bits('n)
function rotatel(x, k) = rotater(x, 'n - k)

val rotate_bits_right : forall 'n 'k, 'k >= 0 & 2 ^ 'k <= 'n. (bits('n), bits('k)) -> bits('n)
function rotate_bits_right(x, amount) = rotater(x, unsigned(amount))

val rotate_bits_left : forall 'n 'k, 'k >= 0 & 2 ^ 'k <= 'n. (bits('n), bits('k)) -> bits('n)
function rotate_bits_left(x, amount) = rotatel(x, unsigned(amount))

overload operator >>> = {rotate_bits_right, rotater}
overload operator <<< = {rotate_bits_left, rotatel}

infix 4 <_u
infix 4 <_s

val operator <_u : forall 'n. (bits('n), bits('n)) -> bool
function operator <_u (a, b) = unsigned(a) < unsigned(b)

val operator <_s : forall 'n, 'n > 0. (bits('n), bits('n)) -> bool
function operator <_s (a, b) = signed(a) < signed(b)

// The width of a shift amount.
type log2_xlen : Int = if xlen == 32 then 5 else 6
let log2_xlen = sizeof(log2_xlen)
