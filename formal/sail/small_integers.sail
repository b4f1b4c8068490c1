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

// Counts the rounds of a loop. Sail folds its own primitives, and so drops the check of each early round.
val isecheck_add_rounds = pure "add_int" : (int, int) -> int

// Ends a loop. Sail copies a plain condition into each of its uses, so the text would double with each round.
val isecheck_opaque = pure "isecheck_opaque" : bool -> bool
