// The four products of the M extension.
mapping product_name : bits(2) <-> string = {
  0b00 <-> "mul", 0b01 <-> "mulh", 0b10 <-> "mulhsu", 0b11 <-> "mulhu"
}

union clause instruction = MULTIPLY : (bits(2), regidx, regidx, regidx)
mapping clause encdec = MULTIPLY(kind, rs2, rs1, rd)
  <-> 0b0000001 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b0 @ kind @ encdec_reg(rd) @ 0b0110011
mapping clause assembly = MULTIPLY(kind, rs2, rs1, rd)
  <-> product_name(kind) ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)
function clause execute MULTIPLY(kind, rs2, rs1, rd) = {
  let a : int = match kind { 0b11 => unsigned(X(rs1)), _ => signed(X(rs1)) };
  let b : int = match kind { 0b00 => signed(X(rs2)), 0b01 => signed(X(rs2)), _ => unsigned(X(rs2)) };
  let whole = a * b;
  X(rd) = match kind { 0b00 => get_slice_int(xlen, whole, 0), _ => get_slice_int(xlen, whole, xlen) };
  RETIRE_SUCCESS
}
