// Zicond. No core here has it. The reference C is compiled with it, which keeps `?:` from becoming a branch.

union clause instruction = CZERO : (regidx, regidx, regidx, bits(1))

mapping clause encdec = CZERO(rs2, rs1, rd, if_nonzero)
  <-> 0b0000111 @ rs2 @ rs1 @ 0b1 @ if_nonzero @ 0b1 @ rd @ 0b0110011

function clause execute CZERO(rs2, rs1, rd, if_nonzero) = {
  let value = X(rs1);
  let is_nonzero = bool_to_bits(X(rs2) != zero());
  needs_zicond = true;
  X(rd) = if is_nonzero == if_nonzero then zero() else value
}
