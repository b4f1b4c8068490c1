// Binds to primitives.sv each primitive of Sail's library that its SystemVerilog back end lacks, or gets
// wrong for some type or value. That back end alone reads this file, and takes the last binding of a name.

// Sail's own versions cut their operands to the width of the result, and overflow without a word.
val add_atom = pure "isecheck_add_int" : forall 'n 'm. (int('n), int('m)) -> int('n + 'm)
val add_int = pure "isecheck_add_int" : (int, int) -> int
val sub_atom = pure "isecheck_sub_int" : forall 'n 'm. (int('n), int('m)) -> int('n - 'm)
val sub_int = pure "isecheck_sub_int" : (int, int) -> int
// Sail's type says that this is never negative, but the C model does not stop at zero.
val sub_nat = pure "isecheck_sub_int" : (nat, nat) -> nat
val negate_atom = pure "isecheck_neg_int" : forall 'n. int('n) -> int(- 'n)
val negate_int = pure "isecheck_neg_int" : int -> int
val mult_atom = pure "isecheck_mult_int" : forall 'n 'm. (int('n), int('m)) -> int('n * 'm)
val mult_int = pure "isecheck_mult_int" : (int, int) -> int
val abs_int_atom = pure "isecheck_abs_int" : forall 'n. int('n) -> int(abs('n))
val abs_int_plain = pure "isecheck_abs_int" : int -> int
val max_int = pure "isecheck_max_int" :
  forall 'x 'y. (int('x), int('y)) -> {'z, ('x >= 'y & 'z == 'x) | ('x < 'y & 'z == 'y). int('z)}
val min_int = pure "isecheck_min_int" :
  forall 'x 'y. (int('x), int('y)) -> {'z, ('x < 'y & 'z == 'x) | ('x >= 'y & 'z == 'y). int('z)}
val _shl1 = pure "isecheck_shl_int" : forall 'n, 0 <= 'n <= 3. (int(1), int('n)) -> {'m, 'm in {1, 2, 4, 8}. int('m)}
val _shl8 = pure "isecheck_shl_int" : forall 'n, 0 <= 'n <= 3. (int(8), int('n)) -> {'m, 'm in {8, 16, 32, 64}. int('m)}
val _shl32 = pure "isecheck_shl_int" : forall 'n, 'n in {0, 1}. (int(32), int('n)) -> {'m, 'm in {32, 64}. int('m)}
val _shr32 = pure "isecheck_shr_int" : forall 'n, 0 <= 'n <= 31. (int('n), int(1)) -> {'m, 0 <= 'm <= 15. int('m)}
val _shr_int = pure "isecheck_shr_int" : forall 'n, 0 <= 'n. (int, int('n)) -> int

// Where a width is not a constant, Sail's own versions leave bits above it, or give the result a wrong one.
// They also cut a shift amount to the width of what is shifted.
val unsigned = pure "isecheck_unsigned" : forall 'n. bits('n) -> range(0, 2 ^ 'n - 1)
val signed = pure "isecheck_signed" : forall 'n, 'n > 0. bits('n) -> range(- (2 ^ ('n - 1)), 2 ^ ('n - 1) - 1)
val get_slice_int = pure "isecheck_get_slice_int" : forall 'w. (int('w), int, int) -> bits('w)
val add_bits = pure "isecheck_add_bits" : forall 'n. (bits('n), bits('n)) -> bits('n)
val add_bits_int = pure "isecheck_add_bits_int" : forall 'n. (bits('n), int) -> bits('n)
val sub_bits = pure "isecheck_sub_bits" : forall 'n. (bits('n), bits('n)) -> bits('n)
val sail_shiftleft = pure "isecheck_shiftl" : forall 'n ('ord : Order). (bitvector('n, 'ord), int) -> bitvector('n, 'ord)
val sail_shiftright = pure "isecheck_shiftr" : forall 'n ('ord : Order). (bitvector('n, 'ord), int) -> bitvector('n, 'ord)
val sail_zeros = pure "isecheck_zeros" : forall 'n, 'n >= 0. int('n) -> bits('n)
val sail_zero_extend = pure "isecheck_resize" : forall 'n 'm, 'm >= 'n. (bits('n), int('m)) -> bits('m)
val sail_sign_extend = pure "isecheck_sign_extend" : forall 'n 'm, 'm >= 'n. (bits('n), int('m)) -> bits('m)
val truncate = pure "isecheck_resize" : forall 'm 'n, 'm >= 0 & 'm <= 'n. (bits('n), int('m)) -> bits('m)
val truncateLSB = pure "isecheck_truncate_lsb" : forall 'm 'n, 'm >= 0 & 'm <= 'n. (bits('n), int('m)) -> bits('m)
val bitvector_concat = pure "isecheck_append" : forall 'n 'm. (bits('n), bits('m)) -> bits('n + 'm)
val append_64 = pure "isecheck_append_64" : forall 'n. (bits('n), bits(64)) -> bits('n + 64)
val replicate_bits = pure "isecheck_replicate" : forall 'n 'm, 'm >= 0. (bits('n), int('m)) -> bits('n * 'm)
val subrange_bits = pure "isecheck_subrange" :
  forall ('n : Int) ('m : Int) ('o : Int), 0 <= 'o <= 'm < 'n. (bits('n), int('m), int('o)) -> bits('m - 'o + 1)
val update_subrange_bits = pure "isecheck_update_subrange" :
  forall 'n 'm 'o, 0 <= 'o <= 'm < 'n. (bits('n), int('m), int('o), bits('m - ('o - 1))) -> bits('n)
val neq_bits = pure "neq_bits" : forall 'n. (bits('n), bits('n)) -> bool

val undefined_vector = impure "vector_init" : forall 'n 'a. (int('n), 'a) -> vector('n, 'a)

// A string may be built and printed. It has no value in the netlist, so nothing may look into one.
val concat_str = pure "isecheck_concat_str" : (string, string) -> string
val string_append = pure "isecheck_concat_str" : (string, string) -> string
val dec_str = pure "isecheck_int_str" : int -> string
val hex_str = pure "isecheck_int_str" : int -> string
val hex_str_upper = pure "isecheck_int_str" : int -> string
val bits_str = pure "isecheck_bits_str" : forall 'n. bitvector('n, dec) -> string
val eq_string = pure "sail_eq_string" : (string, string) -> bool

// The rest have no value for some operands. They become functions, since only an assertion in Sail knows
// the path that leads to it. A binding for another back end takes the library's away.

val isecheck_ediv = pure "isecheck_ediv_int" : forall 'n 'm. (int('n), int('m)) -> int(div('n, 'm))
val ediv_int = pure { lem : "" } : forall 'n 'm. (int('n), int('m)) -> int(div('n, 'm))
val isecheck_emod = pure "isecheck_emod_int" : forall 'n 'm. (int('n), int('m)) -> int(mod('n, 'm))
val emod_int = pure { lem : "" } : forall 'n 'm. (int('n), int('m)) -> int(mod('n, 'm))
val isecheck_tdiv = pure "isecheck_tdiv_int" : (int, int) -> int
val tdiv_int = pure { lem : "" } : (int, int) -> int
val isecheck_tmod = pure "isecheck_tmod_int" : (int, int) -> int
val _tmod_int = pure { lem : "" } : (int, int) -> int
// Sail's type says that this is never negative, and the C model returns a negative number all the same.
val _tmod_int_positive = pure "isecheck_tmod_int" : forall 'n, 'n >= 1. (int, int('n)) -> nat

function isecheck_divisor(isecheck_d : int) -> unit = assert(not_bool(eq_int(isecheck_d, 0)), "division")
function ediv_int(isecheck_n, isecheck_d) = { isecheck_divisor(isecheck_d); isecheck_ediv(isecheck_n, isecheck_d) }
function emod_int(isecheck_n, isecheck_d) = { isecheck_divisor(isecheck_d); isecheck_emod(isecheck_n, isecheck_d) }
function tdiv_int(isecheck_n, isecheck_d) = { isecheck_divisor(isecheck_d); isecheck_tdiv(isecheck_n, isecheck_d) }
function _tmod_int(isecheck_n, isecheck_d) = { isecheck_divisor(isecheck_d); isecheck_tmod(isecheck_n, isecheck_d) }

val isecheck_fits = pure "isecheck_shl_fits" : (int, int) -> bool
val isecheck_shl = pure "isecheck_shl_int" : (int, int) -> int
val _shl_int = pure { lem : "" } : forall 'n, 0 <= 'n. (int, int('n)) -> int
function _shl_int(isecheck_n, isecheck_k) = {
  assert(isecheck_fits(isecheck_n, isecheck_k), "width");
  isecheck_shl(isecheck_n, isecheck_k)
}

val isecheck_power = pure "isecheck_pow2" : forall 'n. int('n) -> int(2 ^ 'n)
val pow2 = pure { lem : "" } : forall 'n. int('n) -> int(2 ^ 'n)
function isecheck_exponent(isecheck_k : int) -> unit = {
  assert(gteq_int(isecheck_k, 0), "exponent");
  assert(or_bool(lt_int(isecheck_k, 0), isecheck_fits(1, isecheck_k)), "width")
}
function pow2(isecheck_k) = { isecheck_exponent(isecheck_k); isecheck_power(isecheck_k) }

// Whether so many bits from that place on lie inside a width.
val isecheck_inside = pure "isecheck_is_inside" : (int, int, int) -> bool

val isecheck_part = pure "isecheck_slice" : forall 'n 'm 'o, 0 <= 'm & 0 <= 'n. (bits('m), int('o), int('n)) -> bits('n)
val slice = pure { lem : "" } : forall 'n 'm 'o, 0 <= 'm & 0 <= 'n. (bits('m), int('o), int('n)) -> bits('n)
function slice(isecheck_x, isecheck_low, isecheck_n) = {
  assert(isecheck_inside(isecheck_n, isecheck_low, bitvector_length(isecheck_x)), "slice");
  isecheck_part(isecheck_x, isecheck_low, isecheck_n)
}

val isecheck_with_part = pure "isecheck_set_slice" : forall 'n 'm. (bits('n), int, bits('m)) -> bits('n)
val set_slice_bits = pure { lem : "" } : forall 'n 'm. (implicit('n), int('m), bits('n), int, bits('m)) -> bits('n)
function set_slice_bits(isecheck_n, isecheck_m, isecheck_x, isecheck_low, isecheck_y) = {
  assert(isecheck_inside(isecheck_m, isecheck_low, isecheck_n), "slice");
  isecheck_with_part(isecheck_x, isecheck_low, isecheck_y)
}

// The C model runs out of memory where it shifts a negative value by more than its width.
val isecheck_can_shift = pure "isecheck_arith_shiftr_defined" : forall 'n. (bits('n), int) -> bool
val isecheck_shift = pure "isecheck_arith_shiftr" : forall 'n. (bits('n), int) -> bits('n)
val sail_arith_shiftright = pure { lem : "" } : forall 'n ('ord : Order). (bitvector('n, 'ord), int) -> bitvector('n, 'ord)
function sail_arith_shiftright(isecheck_x, isecheck_k) = {
  assert(isecheck_can_shift(isecheck_x, isecheck_k), "shift");
  isecheck_shift(isecheck_x, isecheck_k)
}
