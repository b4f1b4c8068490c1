// Lets the C model pack the ISE's registers into one number, and name their types. Sail's type checker
// picks among the overloads, so isecheck need not read a type.

register isecheck_packed : int
register isecheck_position : int

function isecheck_start(packed : int) -> unit = {
  isecheck_packed = packed;
  isecheck_position = 0
}

val isecheck_put_bits : forall 'n, 'n > 0. bits('n) -> unit
function isecheck_put_bits(x) = {
  isecheck_packed = isecheck_packed + shl_int(unsigned(x), isecheck_position);
  isecheck_position = isecheck_position + 'n
}

val isecheck_take_bits : forall 'n, 'n > 0. bits('n) -> bits('n)
function isecheck_take_bits(like) = {
  let x : bits('n) = get_slice_int(length(like), isecheck_packed, isecheck_position);
  isecheck_position = isecheck_position + length(x);
  x
}

val isecheck_shape_bits : forall 'n, 'n > 0. bits('n) -> string
function isecheck_shape_bits(x) = "bits " ^ dec_str(length(x))

function isecheck_put_bool(x : bool) -> unit = isecheck_put_bits(if x then 0b1 else 0b0)
function isecheck_take_bool(_ : bool) -> bool = isecheck_take_bits(0b0) == 0b1
function isecheck_shape_bool(_ : bool) -> string = "bool"

val isecheck_put_vector : forall 'n 'm, 'n > 0 & 'm > 0. vector('n, bits('m)) -> unit
function isecheck_put_vector(v) = foreach (i from 0 to (length(v) - 1)) isecheck_put_bits(v[i])

val isecheck_take_vector : forall 'n 'm, 'n > 0 & 'm > 0. vector('n, bits('m)) -> vector('n, bits('m))
function isecheck_take_vector(v) = {
  var taken = v;
  foreach (i from 0 to (length(v) - 1)) taken[i] = isecheck_take_bits(v[i]);
  taken
}

val isecheck_shape_vector : forall 'n 'm, 'n > 0 & 'm > 0. vector('n, bits('m)) -> string
function isecheck_shape_vector(v) = "vector " ^ dec_str(length(v)) ^ " " ^ dec_str(length(v[0]))

// A register of any other type compiles, so that isecheck can refuse it by name.
val isecheck_put_other : forall ('a : Type). 'a -> unit
function isecheck_put_other(_) = ()
val isecheck_take_other : forall ('a : Type). 'a -> 'a
function isecheck_take_other(x) = x
val isecheck_shape_other : forall ('a : Type). 'a -> string
function isecheck_shape_other(_) = "other"

overload isecheck_put = {isecheck_put_bits, isecheck_put_bool, isecheck_put_vector, isecheck_put_other}
overload isecheck_take = {isecheck_take_bits, isecheck_take_bool, isecheck_take_vector, isecheck_take_other}
overload isecheck_shape = {isecheck_shape_bits, isecheck_shape_bool, isecheck_shape_vector, isecheck_shape_other}
