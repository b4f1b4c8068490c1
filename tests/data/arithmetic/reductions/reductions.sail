// Products modulo q, written as mathematics. The funct7 of each names the method by which the unit reduces.
mapping reduction_name : bits(3) <-> string = {
  0b000 <-> "barrett", 0b001 <-> "montgomery", 0b010 <-> "plantard", 0b011 <-> "fold",
  0b100 <-> "centred", 0b101 <-> "packed", 0b110 <-> "inverse"
}

function modulo(n : int) -> int = emod_int(n, Q)
function low(x : bits(32)) -> int = unsigned(x[N - 1 .. 0])
function half(x : bits(16)) -> int = unsigned(x[11 .. 0])

union clause instruction = REDUCE : (bits(3), regidx, regidx, regidx)
mapping clause encdec = REDUCE(kind, rs2, rs1, rd)
  <-> 0b0000 @ kind @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0001011
  when kind != 0b111
mapping clause assembly = REDUCE(kind, rs2, rs1, rd)
  <-> reduction_name(kind) ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)
function clause execute REDUCE(kind, rs2, rs1, rd) = {
  let (x, y) = (X(rs1), X(rs2));
  let product = low(x) * low(y);
  X(rd) = match kind {
    0b000 => to_bits_truncate(32, modulo(product)),
    0b011 => to_bits_truncate(32, modulo(product)),
    0b001 => to_bits_truncate(32, modulo(product * INVERSE_OF_R)),
    0b010 => to_bits_truncate(32, modulo(product * MINUS_INVERSE_OF_R2)),
    0b100 => to_bits_truncate(32, modulo(signed(x[N - 1 .. 0]) * signed(y[N - 1 .. 0]) * INVERSE_OF_R + HALF) - HALF),
    0b101 => to_bits_truncate(16, emod_int(half(x[31 .. 16]) * half(y[31 .. 16]), 3329))
            @ to_bits_truncate(16, emod_int(half(x[15 .. 0]) * half(y[15 .. 0]), 3329)),
    _ => to_bits_truncate(32, emod_int((half(x[15 .. 0]) - half(x[31 .. 16])) * half(y[15 .. 0]), 3329)),
  };
  RETIRE_SUCCESS
}
