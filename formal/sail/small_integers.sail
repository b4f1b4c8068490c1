// Integers that are small by their types, such as the indices in a loop, cannot overflow in SystemVerilog.
// Sail reads this file first, and so tries these overloads first,
// which spares such arithmetic the slower checked primitives.
type isecheck_small('n : Int) -> Bool = -2147483648 <= 'n & 'n <= 2147483647
val isecheck_add_small = pure "add_int" :
  forall 'n 'm, isecheck_small('n) & isecheck_small('m). (int('n), int('m)) -> int('n + 'm)
val isecheck_sub_small = pure "sub_int" :
  forall 'n 'm, isecheck_small('n) & isecheck_small('m). (int('n), int('m)) -> int('n - 'm)
val isecheck_mult_small = pure "mult_int" :
  forall 'n 'm, isecheck_small('n) & isecheck_small('m). (int('n), int('m)) -> int('n * 'm)
overload operator + = {isecheck_add_small}
overload operator - = {isecheck_sub_small}
overload operator * = {isecheck_mult_small}

// Whether a foreach takes at most so many rounds, or exactly so many. They take the loop's number, the
// rounds, its low and high bound, and its step.
val isecheck_loop_ends = pure "isecheck_loop_ends" : (int, int, int, int, int) -> bool
val isecheck_loop_is = pure "isecheck_loop_is" : (int, int, int, int, int) -> bool

// The index, from the first one, the round and the step.
val isecheck_index_up = pure "isecheck_index_up" : (int, int, int) -> int
val isecheck_index_down = pure "isecheck_index_down" : (int, int, int) -> int
val isecheck_is_outside = pure "isecheck_is_outside" : (int, int, int) -> bool
// Gives an index the type that it has in the loop as written.
val isecheck_as_index = pure "isecheck_as_index" : forall 'low 'high. (int, int('low), int('high)) -> range('low, 'high)

// Ends a loop. Sail copies a plain condition into each of its uses, so the text would double with each round.
val isecheck_opaque = pure "isecheck_opaque" : bool -> bool

// A choice that is a call costs a loop no branch.
val isecheck_choose_bits : forall 'n. (bool, bitvector('n), bitvector('n)) -> bitvector('n)
function isecheck_choose_bits(isecheck_c, isecheck_a, isecheck_b) = if isecheck_c then isecheck_a else isecheck_b
val isecheck_choose_int : (bool, int, int) -> int
function isecheck_choose_int(isecheck_c, isecheck_a, isecheck_b) = if isecheck_c then isecheck_a else isecheck_b
val isecheck_implies : (bool, bool) -> bool
function isecheck_implies(isecheck_c, isecheck_a) = if isecheck_c then isecheck_a else true
val isecheck_unless : (bool, bool) -> bool
function isecheck_unless(isecheck_c, isecheck_a) = if isecheck_c then false else isecheck_a
