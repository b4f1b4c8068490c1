// The primitives that primitives.sail binds, with the meaning that they have in Sail's C library.
//
// A sail_bits is a length and a value, in which no bit above that length is set. A sail_int is in two's
// complement, and has more than twice as many bits. Each assertion says that a value has room; isecheck
// proves them, and translates again with wider types if one can fail.

localparam int IsecheckIntWidth = $bits(sail_int);
typedef logic [SAIL_BITS_WIDTH-1:0] isecheck_value_t;
typedef logic [SAIL_INDEX_WIDTH-1:0] isecheck_length_t;

function automatic bit isecheck_opaque(bit condition);
  return condition;
endfunction

// Integers

function automatic bit isecheck_is_negative(sail_int n);
  return n[IsecheckIntWidth-1];
endfunction

function automatic bit isecheck_can_add(sail_int n);
  return n[IsecheckIntWidth-1] == n[IsecheckIntWidth-2];
endfunction

function automatic bit isecheck_can_multiply(sail_int n);
  return n[IsecheckIntWidth-1:IsecheckIntWidth/2-1] == n[IsecheckIntWidth-2:IsecheckIntWidth/2-2];
endfunction

function automatic sail_int isecheck_add_int(sail_int a, sail_int b);
  /* width */ assert (isecheck_can_add(a) && isecheck_can_add(b));
  return $signed(a) + $signed(b);
endfunction

function automatic sail_int isecheck_sub_int(sail_int a, sail_int b);
  /* width */ assert (isecheck_can_add(a) && isecheck_can_add(b));
  return $signed(a) - $signed(b);
endfunction

function automatic sail_int isecheck_mult_int(sail_int a, sail_int b);
  /* width */ assert (isecheck_can_multiply(a) && isecheck_can_multiply(b));
  return $signed(a) * $signed(b);
endfunction

function automatic sail_int isecheck_neg_int(sail_int n);
  return isecheck_sub_int('0, n);
endfunction

function automatic sail_int isecheck_abs_int(sail_int n);
  return isecheck_is_negative(n) ? isecheck_neg_int(n) : n;
endfunction

function automatic sail_int isecheck_max_int(sail_int a, sail_int b);
  return $signed(a) > $signed(b) ? a : b;
endfunction

function automatic sail_int isecheck_min_int(sail_int a, sail_int b);
  return $signed(a) < $signed(b) ? a : b;
endfunction

function automatic sail_int isecheck_tdiv_int(sail_int a, sail_int b);
  /* width */ assert (isecheck_can_add(a));
  return $signed(a) / $signed(b);
endfunction

function automatic sail_int isecheck_tmod_int(sail_int a, sail_int b);
  return $signed(a) % $signed(b);
endfunction

function automatic sail_int isecheck_ediv_int(sail_int a, sail_int b);
  sail_int quotient = isecheck_tdiv_int(a, b);
  bit rounded_up = isecheck_is_negative(a) & isecheck_tmod_int(a, b) != 0;
  return rounded_up ? isecheck_add_int(quotient, isecheck_is_negative(b) ? 1 : '1) : quotient;
endfunction

function automatic sail_int isecheck_emod_int(sail_int a, sail_int b);
  sail_int rest = isecheck_tmod_int(a, b);
  return isecheck_is_negative(a) & rest != 0 ? isecheck_add_int(rest, isecheck_abs_int(b)) : rest;
endfunction

// The C library takes a count or a place with mpz_get_ui, which drops the sign and all but 64 bits.
function automatic logic [63:0] isecheck_count(sail_int n);
  return isecheck_is_negative(n) ? -n[63:0] : n[63:0];
endfunction

function automatic sail_int isecheck_shl_int(sail_int n, sail_int amount);
  return n << isecheck_count(amount);
endfunction

function automatic sail_int isecheck_shr_int(sail_int n, sail_int amount);
  return $signed(n) >>> isecheck_count(amount);
endfunction

function automatic bit isecheck_shl_fits(sail_int n, sail_int amount);
  return isecheck_shr_int(isecheck_shl_int(n, amount), amount) == n;
endfunction

function automatic sail_int isecheck_pow2(sail_int exponent);
  return isecheck_shl_int(1, exponent);
endfunction

// Loops. The C model keeps an index in 64 bits.

function automatic bit isecheck_is_index(sail_int n);
  return n[IsecheckIntWidth-1:62] == n[IsecheckIntWidth-2:61];
endfunction

function automatic bit isecheck_loop_ends(sail_int number, sail_int rounds, sail_int low, sail_int high, sail_int step);
  return isecheck_is_index(low) & isecheck_is_index(high) & isecheck_is_index(step) &
         ($signed(low) > $signed(high) | $signed(high - low) < $signed(rounds) * $signed(step));
endfunction

function automatic bit isecheck_loop_is(sail_int number, sail_int rounds, sail_int low, sail_int high, sail_int step);
  return isecheck_loop_ends(number, rounds, low, high, step) & !isecheck_loop_ends(number, rounds - 1, low, high, step);
endfunction

function automatic bit isecheck_is_outside(sail_int index, sail_int low, sail_int high);
  return $signed(index) < $signed(low) | $signed(index) > $signed(high);
endfunction

function automatic sail_int isecheck_as_index(sail_int index, sail_int low, sail_int high);
  return index;
endfunction

function automatic sail_int isecheck_index_up(sail_int first, sail_int round, sail_int step);
  return $signed(first) + $signed(round) * $signed(step);
endfunction

function automatic sail_int isecheck_index_down(sail_int first, sail_int round, sail_int step);
  return $signed(first) - $signed(round) * $signed(step);
endfunction

// Bit vectors

function automatic isecheck_value_t isecheck_mask(isecheck_length_t length);
  return ~({SAIL_BITS_WIDTH{1'b1}} << length);
endfunction

function automatic sail_bits isecheck_bits(isecheck_length_t length, isecheck_value_t value);
  return {length, value & isecheck_mask(length)};
endfunction

// A negative length is ruled out by Sail's types, so it comes only on a path that is not taken.
function automatic isecheck_length_t isecheck_length(sail_int length);
  /* width */ assert ($signed(length) <= SAIL_BITS_WIDTH);
  return length[SAIL_INDEX_WIDTH-1:0];
endfunction

function automatic bit isecheck_top_bit(sail_bits x);
  return 1'(x.sb_bits >> x.sb_size - 1'b1);
endfunction

function automatic sail_int isecheck_unsigned(sail_bits x);
  return sail_int'(x.sb_bits);
endfunction

function automatic sail_int isecheck_signed(sail_bits x);
  return sail_int'(x.sb_bits) | {IsecheckIntWidth{isecheck_top_bit(x)}} << x.sb_size;
endfunction

function automatic sail_bits isecheck_get_slice_int(sail_int length, sail_int n, sail_int low);
  return isecheck_bits(isecheck_length(length), isecheck_value_t'(isecheck_shr_int(n, low)));
endfunction

function automatic sail_bits isecheck_add_bits(sail_bits a, sail_bits b);
  return isecheck_bits(a.sb_size, a.sb_bits + b.sb_bits);
endfunction

function automatic sail_bits isecheck_add_bits_int(sail_bits a, sail_int b);
  return isecheck_bits(a.sb_size, a.sb_bits + isecheck_value_t'(b));
endfunction

function automatic sail_bits isecheck_sub_bits(sail_bits a, sail_bits b);
  return isecheck_bits(a.sb_size, a.sb_bits - b.sb_bits);
endfunction

function automatic sail_bits isecheck_shiftl(sail_bits x, sail_int amount);
  return isecheck_bits(x.sb_size, x.sb_bits << isecheck_count(amount));
endfunction

function automatic sail_bits isecheck_shiftr(sail_bits x, sail_int amount);
  return {x.sb_size, x.sb_bits >> isecheck_count(amount)};
endfunction

function automatic sail_bits isecheck_arith_shiftr(sail_bits x, sail_int amount);
  isecheck_value_t sign = {SAIL_BITS_WIDTH{isecheck_top_bit(x)}} & isecheck_mask(x.sb_size);
  return {x.sb_size, (x.sb_bits ^ sign) >> isecheck_count(amount) ^ sign};
endfunction

function automatic bit isecheck_arith_shiftr_defined(sail_bits x, sail_int amount);
  return !isecheck_top_bit(x) | isecheck_count(amount) <= x.sb_size;
endfunction

function automatic sail_bits isecheck_zeros(sail_int length);
  return {isecheck_length(length), isecheck_value_t'(0)};
endfunction

function automatic sail_bits isecheck_resize(sail_bits x, sail_int length);
  return isecheck_bits(isecheck_length(length), x.sb_bits);
endfunction

function automatic sail_bits isecheck_sign_extend(sail_bits x, sail_int length);
  return isecheck_bits(isecheck_length(length), isecheck_value_t'(isecheck_signed(x)));
endfunction

function automatic sail_bits isecheck_truncate_lsb(sail_bits x, sail_int length);
  return {isecheck_length_t'(length), x.sb_bits >> x.sb_size - isecheck_length_t'(length)};
endfunction

function automatic sail_bits isecheck_append(sail_bits high, sail_bits low);
  isecheck_length_t length = high.sb_size + low.sb_size;
  /* width */ assert (length <= SAIL_BITS_WIDTH);
  return {length, high.sb_bits << low.sb_size | low.sb_bits};
endfunction

// Sail passes an argument of constant width without its length.
function automatic sail_bits isecheck_append_64(sail_bits high, logic [63:0] low);
  return isecheck_append(high, {isecheck_length_t'(64), isecheck_value_t'(low)});
endfunction

function automatic sail_bits isecheck_replicate(sail_bits x, sail_int times);
  isecheck_value_t value = x.sb_bits;
  for (int doubled = 0; 1 << doubled < SAIL_BITS_WIDTH; doubled++) value |= value << (32'(x.sb_size) << doubled);
  return isecheck_bits(isecheck_length(isecheck_mult_int(sail_int'(x.sb_size), times)), value);
endfunction

function automatic bit isecheck_is_inside(sail_int length, sail_int low, sail_int width);
  return !isecheck_is_negative(low) & $signed(low) <= $signed(width) - $signed(length);
endfunction

function automatic sail_bits isecheck_slice(sail_bits x, sail_int low, sail_int length);
  return isecheck_bits(isecheck_length_t'(length), x.sb_bits >> isecheck_length_t'(low));
endfunction

function automatic sail_bits isecheck_subrange(sail_bits x, sail_int high, sail_int low);
  isecheck_length_t length = isecheck_length_t'(high) - isecheck_length_t'(low) + 1'b1;
  return isecheck_bits(length, x.sb_bits >> isecheck_length_t'(low));
endfunction

function automatic sail_bits isecheck_set_slice(sail_bits x, sail_int low, sail_bits part);
  isecheck_length_t place = isecheck_length_t'(low);
  return {x.sb_size, x.sb_bits & ~(isecheck_mask(part.sb_size) << place) | part.sb_bits << place};
endfunction

function automatic sail_bits isecheck_update_subrange(sail_bits x, sail_int high, sail_int low, sail_bits part);
  return isecheck_set_slice(x, low, part);
endfunction

// What `undefined` is in the C model

function automatic sail_bits undefined_bitvector(sail_int length);
  return isecheck_zeros(length);
endfunction

function automatic sail_int undefined_range(sail_int low, sail_int high);
  return low;
endfunction

function automatic bit undefined_bool(sail_unit nothing);
  return 1'b0;
endfunction

function automatic logic undefined_bit(sail_unit nothing);
  return 1'b0;
endfunction

// Strings, which have no value here, and the primitives that print them

function automatic sail_unit isecheck_concat_str(sail_unit a, sail_unit b);
  return SAIL_UNIT;
endfunction

function automatic sail_unit isecheck_int_str(sail_int n);
  return SAIL_UNIT;
endfunction

function automatic sail_unit isecheck_bits_str(sail_bits x);
  return SAIL_UNIT;
endfunction

function automatic sail_unit isecheck_print(sail_unit text, sail_int value = '0);
  return SAIL_UNIT;
endfunction
