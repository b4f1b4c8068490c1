// Patterns, scopes, updates and orders of evaluation, one to an immediate, for comparing Sail's two back ends.

$include <option.sail>
let a_0 : bits(32) = 0x88888888
let t_0 : bits(32) = 0x11111111
let t_1 : bits(32) = 0x22222222
let t_2 : bits(32) = 0x44444444

function try_global(a : bits(32), b : bits(32)) -> bits(32) =
  { var t = a; t = t + b; t = t ^ t_1 ^ a_0; t = t + t_2; t + t_0 }

function try_capture(a : bits(32), b : bits(32)) -> bits(32) =
  match b { a if a[0] == 0b1 => a + 1, _ => a }

function try_swap(a : bits(32), b : bits(32)) -> bits(32) =
  match (a, b) { (x, y) if x[0] == 0b1 => x - y, (y, x) => x - y }

function try_capture2(a : bits(32), b : bits(32)) -> bits(32) =
  { let o : option(bits(32)) = if a[1] == 0b1 then Some(b) else None();
    match o { Some(a) if a[0] == 0b1 => a, Some(c) => a - c, None() => b } }

function try_capture3(a : bits(32), b : bits(32)) -> bits(32) =
  match a[3..0] { 0b1 @ b : bits(3) => zero_extend(b), _ => b }

function try_mutate(a : bits(32), b : bits(32)) -> bits(32) =
  { var v = a; match v { _ if ({ v = b; v[0] == 0b1 }) => v, w => w + 1 } }

function try_guardeffect(a : bits(32), b : bits(32)) -> bits(32) =
  { var n = a;
    match (b[0], b[1]) { (0b1, _) if ({ n = n + 1;
    false }) => n, (_, 0b1) if ({ n = n + 2;
    false }) => n, _ => n } }

function try_return(a : bits(32), b : bits(32)) -> bits(32) =
  { foreach (i from 0 to 3) { if a[i] == 0b1 then return b + i }; a }

function try_order(a : bits(32), b : bits(32)) -> bits(32) =
  { var v = a; let r = v + ({ v = b; v }); r ^ v }

function try_short(a : bits(32), b : bits(32)) -> bits(32) =
  { var v = a; if a[0] == 0b1 & ({ v = b; true }) then v + 1 else v }
bitfield F : bits(32) = { hi : 31 .. 20, mid : 19 .. 16 @ 3 .. 0, one : 7 }

function try_bitfield(a : bits(32), b : bits(32)) -> bits(32) =
  { var f = Mk_F(a); f[mid] = b[7..0]; f[one] = f[hi][0..0]; let g = [f with hi = b[31..20]]; g.bits }
struct S = { u : vector(3, bits(8)), w : bits(8) }

function try_nested(a : bits(32), b : bits(32)) -> bits(32) =
  { var s : S = struct { u = [a[7..0], a[15..8], a[23..16]], w = b[7..0] };
    let old = s;
    s.u[unsigned(b[0..0]) + 1][3..0] = s.w[7..4];
    s.u[0] @ s.u[1] @ s.u[2] @ old.u[1] }

function try_tuple(a : bits(32), b : bits(32)) -> bits(32) =
  { var x = a; var y = b; (x, y) = (y, x + y); x - (y <<< 3) }

function try_concat(a : bits(32), b : bits(32)) -> bits(32) =
  { var x : bits(8) = a[7..0]; var y : bits(24) = b[23..0]; (x @ y) = (y @ x) + 1; y @ x }

function try_shadow(a : bits(32), b : bits(32)) -> bits(32) =
  { let a = a + 1; let c = { let a = a ^ b; a }; var d = c; foreach (a from 0 to 1) d = d + a; a - d }

function try_intmatch(a : bits(32), b : bits(32)) -> bits(32) =
  match signed(a[3..0]) { -1 => b, 0 => a, 3 => ~(b), n if n < 0 => to_bits_truncate(n), _ => zeros() }
union U = { A : bits(8), B : (bits(8), bool), C : int, D : unit }
function mk(a : bits(32)) -> U = match a[1..0] { 0b00 => A(a[9..2]), 0b01 => B(a[9..2], a[3] == 0b1), 0b10 => C(signed(a)), _ => D() }

function try_union(a : bits(32), b : bits(32)) -> bits(32) =
  if mk(a) == mk(b) then a else match mk(a) { B(v, true) => zero_extend(v), C(n) => to_bits_truncate(n - 1), _ => b }

function try_vec2(a : bits(32), b : bits(32)) -> bits(32) =
  { var m : vector(2, vector(3, bits(4))) = [[a[3..0], a[7..4], a[11..8]], [b[3..0], b[7..4], b[11..8]]];
    let i = unsigned(a[0..0]);
    m[i][unsigned(b[0..0])] = 0xf;
    zero_extend(m[0][0] @ m[0][1] @ m[0][2] @ m[1][0] @ m[1][1] @ m[1][2]) }
let ints : vector(4, int) = [-3, 5, 70000000000000000000, -1]

function try_ints(a : bits(32), b : bits(32)) -> bits(32) =
  to_bits_truncate(shr_int(ints[unsigned(a[1..0])], unsigned(b[5..0])))

function try_while(a : bits(32), b : bits(32)) -> bits(32) =
  { var n = a[3..0];
    var s = b;
    $[unroll 4] while n != 0x0 do { if n == 0x3 then return s;
    n = n >> 1;
    s = s + 1 };
    ~(s) }

function try_repeat(a : bits(32), b : bits(32)) -> bits(32) =
  { var n = a[3..0]; var s = b; $[unroll 4] repeat { n = n >> 1; s = s + 1 } until n == 0x0; s }

function try_one(a : bits(32), b : bits(32)) -> bits(32) =
  { var v : vector(1, bits(32)) = [a]; v[0] = v[0] + b; v[0] }
mapping m1 : bits(3) <-> bits(4) = { x : bits(2) @ 0b1 <-> 0b11 @ x : bits(2), forwards y => 0b0 @ y, backwards y => y[3..1] }

function try_map(a : bits(32), b : bits(32)) -> bits(32) =
  match a[3..0] { m1(0b101) => b, m1(z) => zero_extend(z @ m1(b[2..0])) }

function try_exist(a : bits(32), b : bits(32)) -> bits(32) =
  { let 'n : {8, 16} = if a[0] == 0b1 then 8 else 16; let v = b[n - 1 .. 0]; sign_extend(v) }

function try_as(a : bits(32), b : bits(32)) -> bits(32) =
  match (a[0], b) { (0b1, _ as v) => v, (_, v) => ~(v) }

function try_cmp(a : bits(32), b : bits(32)) -> bits(32) =
  if signed(a) * 4 - 7 < 0 - unsigned(b) then a else b

union clause instruction = T : (bits(7), regidx, regidx, regidx)
mapping clause encdec = T(w, rs2, rs1, rd) <-> w @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b000 @ encdec_reg(rd) @ 0b0001011
mapping clause assembly = T(w, rs2, rs1, rd) <-> "t" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2) ^ sep() ^ hex_bits_7(w)
function clause execute T(w, rs2, rs1, rd) = { let a = X(rs1); let b = X(rs2); X(rd) = match w {
    0b0000000 => try_global(a, b),
    0b0000001 => try_capture(a, b),
    0b0000010 => try_swap(a, b),
    0b0000011 => try_capture2(a, b),
    0b0000100 => try_capture3(a, b),
    0b0000101 => try_mutate(a, b),
    0b0000110 => try_guardeffect(a, b),
    0b0000111 => try_return(a, b),
    0b0001000 => try_order(a, b),
    0b0001001 => try_short(a, b),
    0b0001010 => try_bitfield(a, b),
    0b0001011 => try_nested(a, b),
    0b0001100 => try_tuple(a, b),
    0b0001101 => try_concat(a, b),
    0b0001110 => try_shadow(a, b),
    0b0001111 => try_intmatch(a, b),
    0b0010000 => try_union(a, b),
    0b0010001 => try_vec2(a, b),
    0b0010010 => try_ints(a, b),
    0b0010011 => try_while(a, b),
    0b0010100 => try_repeat(a, b),
    0b0010101 => try_one(a, b),
    0b0010110 => try_map(a, b),
    0b0010111 => try_exist(a, b),
    0b0011000 => try_as(a, b),
    0b0011001 => try_cmp(a, b),
    _ => a }; RETIRE_SUCCESS }
