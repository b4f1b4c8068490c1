// Every primitive that a specification may call, one to an immediate, for comparing Sail's two back ends.
// No operands make it stop, so each of its assertions, exits and loops must be proved harmless.

$include <option.sail>
$include <reverse_endianness.sail>

union exception = { Odd : bits(8), Unused : unit }
enum colour = {Red, Green, Blue}
struct point = { across : bits(8), tint : colour }
mapping colour_bits : colour <-> bits(2) = { Red <-> 0b00, Green <-> 0b01, Blue <-> 0b10 }

val own_shift = pure { ocaml : "unused", _ : "arith_shiftr" } : forall 'n. (bits('n), int) -> bits('n)
val operator % = pure "emod_int" : (int, int) -> int
val never_called = pure "string_length" : string -> int
overload quotient = {ediv_int}

// The low and the high bits of an integer both count.
function of_int(n : int) -> bits(64) = get_slice_int(64, n, 0) ^ get_slice_int(64, n, 100)
function of_bool(p : bool) -> bits(64) = if p then ones() else zeros()

// Shows the length of a bit vector, and any bit above it.
val shown : forall 'n, 'n >= 0. bits('n) -> bits(64)
function shown(v) = of_int(unsigned(0b1 @ v))

function doubled(v : bits(8)) -> bits(8) = if v[0] == 0b1 then throw Odd(v) else v + v

val lowest : bits(2) -> bits(64)
function lowest(0b00) = zeros() and lowest(0b01) = ones()

function powers() -> bits(64) = {
  var sum : int = 0;
  foreach (i from 62 to 65) sum = sum + 2 ^ i;
  of_int(sum)
}
let table = powers()

function integers(k : bits(5), a : bits(64), b : bits(64)) -> bits(64) = {
  let (m, n) = (signed(a[63..56]), signed(b[63..60]));
  match k {
    0b00000 => of_int(signed(a) + unsigned(b)),
    0b00001 => of_int(signed(a) - unsigned(b)),
    0b00010 => of_int(signed(a[63..48]) * signed(b[63..48])),
    0b00011 => of_int(negate(signed(a))),
    0b00100 => of_int(abs_int(signed(a))),
    0b00101 => of_int(min_int(unsigned(a), 5)),
    0b00110 => of_int(max_int(negate(unsigned(a)), n)),
    0b00111 => of_int(sub_nat(unsigned(a), unsigned(b))),
    0b01000 => if n == 0 then a else of_int(quotient(m, n)),
    0b01001 => if n == 0 then a else of_int(m % n),
    0b01010 => if n == 0 then a else of_int(tdiv_int(m, n)),
    0b01011 => if n == 0 then a else of_int(tmod_int(m, n)),
    0b01100 => if n == 0 then a else of_int(fdiv_int(m, n)),
    0b01101 => if n == 0 then a else of_int(fmod_int(m, n)),
    0b01110 => of_int(emod_int(unsigned(a), 4) + ediv_int(m, 3)),
    0b01111 => of_int(2 ^ unsigned(b[6..0])),
    0b10000 => if unsigned(b) < 100 then of_int(pow2(unsigned(b))) else a,
    0b10001 => of_int(shl_int(signed(a), n)),
    0b10010 => of_int(shr_int(signed(a), unsigned(b))),
    0b10011 => of_int(shl_int(8, unsigned(b[1..0])) + shl_int(1, unsigned(a[1..0])) + shl_int(32, unsigned(a[2..2]))),
    0b10100 => of_int(shr_int(unsigned(a[4..0]), 1)),
    0b10101 => of_bool(unsigned(a @ b) < unsigned(b @ a)),
    0b10110 => of_bool(signed(a @ b) <= signed(b)),
    0b10111 => of_bool(unsigned(a) > signed(b)) ^ (of_bool(m >= n) << 1) ^ (of_bool(m != n) << 2),
    0b11000 => of_bool(shl_int(unsigned(a), 64) * 4 > unsigned(b @ b)),
    0b11001 => get_slice_int(64, signed(a), unsigned(b[8..0])),
    0b11010 => a + signed(b[63..32]),
    0b11011 => of_int(tmod_int(unsigned(a[7..0]), 7)),
    _ => table,
  }
}

function vectors(k : bits(5), a : bits(64), b : bits(64)) -> bits(64) = {
  let i = unsigned(b[4..0]);
  match k {
    0b00000 => sail_arith_shiftright(a, unsigned(b[5..0])),
    0b00001 => own_shift(a, 2 * i + 2),
    0b00010 => shown(sail_arith_shiftright(a[63..46], 17)),
    0b00011 => shown(sail_shiftleft(a[3..0], unsigned(b[7..0]))),
    0b00100 => shown(sail_shiftright(a[3..0], unsigned(b))),
    0b00101 => sail_shiftleft(a, signed(b[7..0])),
    0b00110 => sail_shiftright(a, signed(b[7..0])),
    0b00111 => shift_bits_right_arith(a, b) ^ (a << b[7..0]),
    0b01000 => (a <<< b[5..0]) ^ (b >>> a[5..0]),
    0b01001 => of_int(count_leading_zeros(a) + 128 * count_leading_zeros(b[22..0])),
    0b01010 => of_int(count_trailing_zeros(a) + 128 * count_trailing_zeros(b[22..0])),
    0b01011 => shown(slice(a, i, 9)),
    0b01100 => set_slice_bits(64, 8, a, i, b[63..56]),
    0b01101 => [a with i = b[63]] ^ zero_extend(a[i]),
    0b01110 => [a with (i + 7) .. i = b[63..56]] ^ zero_extend(a[i + 7 .. i]),
    0b01111 => shown(truncateLSB(a, 9)) + shown(replicate_bits(b[2..0], 5)),
    0b10000 => sail_sign_extend(a[63..50], 64) - sign_extend(b[0..0]),
    0b10001 => slice_mask(64, i, unsigned(a[6..0])),
    0b10010 => reverse_endianness(a) + from_bytes_le(to_bytes_le(b)),
    0b10011 => shown(append_64(zeros(0) @ a[2..0], b)),
    _ => of_bool(a <_s b) ^ (of_bool(a <_u b) << 1) ^ (of_bool(a != b) << 2),
  }
}

// The width of v is known only at run time.
function any_width(k : bits(5), a : bits(64), b : bits(64)) -> bits(64) = {
  let 'i = unsigned(b[5..0]);
  let v = a[i .. 0];
  let w = truncateLSB(a, i + 1);
  let result : {'n, 'n >= 0. bits('n)} = match k {
    0b00000 => v,
    0b00001 => v + w,
    0b00010 => v - w,
    0b00011 => v + 5,
    0b00100 => v << 3,
    0b00101 => w >> 3,
    0b00110 => sail_arith_shiftright(v, 1),
    0b00111 => (~(v) & w) | (v ^ w),
    0b01000 => v @ a[unsigned(a[2..0]) .. 0],
    0b01001 => sail_sign_extend(v, i + 9),
    0b01010 => sail_zero_extend(v, i + 9),
    0b01011 => truncate(b, i),
    0b01100 => replicate_bits(a[0..0], i),
    0b01101 => replicate_bits(a[unsigned(b[2..0]) .. 0], 3),
    0b01110 => sail_ones(i),
    0b01111 => of_int(signed(v)),
    0b10000 => of_int(count_leading_zeros(v) + 128 * count_trailing_zeros(w) + 16384 * length(v)),
    0b10001 => [v with 0 .. 0 = b[63..63]],
    0b10010 => [w with i = b[63]] @ v[i],
    0b10011 => get_slice_int(i, signed(a), 3),
    0b10100 => slice(a, 1, i),
    _ => of_bool(v == w),
  };
  shown(result)
}

function statements(k : bits(5), a : bits(64), b : bits(64)) -> bits(64) = {
  var sum = a;
  let tint : colour = if b[1..0] == 0b11 then Red else colour_bits(b[1..0]);
  match k {
    0b00010 => foreach (i from 6 downto 0 by 2) sum = sum ^ of_int(3 * i - 7),
    0b00011 => $[unroll 4] while sum[3..0] != 0x0 do sum = sum << 1,
    0b00100 => $[unroll 4] repeat { sum = sum << 1; sum = sum ^ (b << 8) } until sum[3..0] == 0x0,
    0b00101 => sum = try zero_extend(doubled(a[7..0])) catch { Odd(v) => zero_extend(v @ b[7..0]) },
    0b00110 => { assert(unsigned(a[3..0]) < 16 & (a & b) == (b & a), "holds"); if (a | b) == zeros() & a != b then exit() },
    0b00111 => if b[1] == 0b0 then sum = lowest(b[1..0]),
    0b01000 => { let _ : bits(1) @ rest : bits(63) = a; let Some(v) = Some(rest); sum = zero_extend(v) },
    0b01001 => {
      var cells : vector(3, bits(64)) = undefined;
      cells[emod_int(signed(b[63..60]), 3)] = a;
      sum = cells[0] ^ (cells[1] <<< 1) ^ (cells[unsigned(a[0..0]) + 1] <<< 2)
    },
    0b01010 => {
      let (flag, low, some) : (bool, range(3, 5), bits(64)) = undefined;
      sum = of_bool(flag) + of_int(low) + some
    },
    0b01011 => {
      let p : point = struct { across = a[7..0], tint = tint };
      sum = of_bool(p == struct { across = b[7..0], tint = Red }) ^ (of_bool(Some(a) == Some(b)) << 1)
    },
    0b01100 => { let cells : vector(2, bits(64)) = vector_init(a); sum = of_bool(cells == [a, b]) + length(cells) },
    0b01101 => sum = of_int(num_of_colour(tint)) + zero_extend(colour_bits(colour_of_num(unsigned(a[0..0])))),
    _ => if a == 0x0123456789abcdef then print_endline("at " ^ dec_str(unsigned(b)) ^ bits_str(b)),
  };
  sum
}

union clause instruction = TRY_OUT : (bits(7), regidx, regidx, regidx)

mapping clause encdec = TRY_OUT(which, rs2, rs1, rd)
  <-> which @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b000 @ encdec_reg(rd) @ 0b0001011

mapping clause assembly = TRY_OUT(which, rs2, rs1, rd)
  <-> "try.out" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2) ^ sep() ^ hex_bits_7(which)

function clause execute TRY_OUT(which, rs2, rs1, rd) = {
  let (k, a, b) = (which[4..0], X(rs1), X(rs2));
  X(rd) = match which[6..5] {
    0b00 => integers(k, a, b),
    0b01 => vectors(k, a, b),
    0b10 => any_width(k, a, b),
    0b11 => statements(k, a, b),
  };
  RETIRE_SUCCESS
}
