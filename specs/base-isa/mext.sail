// The M extension. Signed operations are written with unsigned ones, which the SystemVerilog back end
// translates rightly for every operand.

function negated_if(flag : bool, x : xlenbits) -> xlenbits = if flag then zero() - x else x
function kept_if(flag : bool, x : xlenbits) -> xlenbits = if flag then x else zero()

// *****************************************************************
union clause instruction = MULTIPLY : (regidx, regidx, regidx, mop)

mapping encdec_mop : mop <-> bits(2) = { MUL <-> 0b00, MULH <-> 0b01, MULHSU <-> 0b10, MULHU <-> 0b11 }

mapping clause encdec = MULTIPLY(rs2, rs1, rd, op)
  <-> 0b0000001 @ rs2 @ rs1 @ 0b0 @ encdec_mop(op) @ rd @ 0b0110011

function product(a : xlenbits, b : xlenbits) -> bits(128) = get_slice_int(128, unsigned(a) * unsigned(b), 0)

function clause execute MULTIPLY(rs2, rs1, rd, op) = {
  let a = X(rs1);
  let b = X(rs2);
  let wide = product(a, b);
  let high : xlenbits = wide[2 * sizeof(xlen) - 1 .. sizeof(xlen)];
  multiplies = true;
  // Read as unsigned, a negative factor is too large by 2^XLEN.
  X(rd) = match op {
    MUL    => wide[sizeof(xlen) - 1 .. 0],
    MULH   => high - kept_if(is_negative(a), b) - kept_if(is_negative(b), a),
    MULHSU => high - kept_if(is_negative(a), b),
    MULHU  => high,
  }
}

// *****************************************************************
union clause instruction = MULW : (regidx, regidx, regidx)

mapping clause encdec = MULW(rs2, rs1, rd) <-> 0b0000001 @ rs2 @ rs1 @ 0b000 @ rd @ 0b0111011 when is_rv64()

function clause execute MULW(rs2, rs1, rd) = {
  let a = X(rs1);
  multiplies = true;
  X(rd) = extend_word(product(a, X(rs2))[31..0])
}

// *****************************************************************
// div, divu, rem and remu, and their forms for 32-bit words.
union clause instruction = DIVIDE : (regidx, regidx, regidx, bits(1), bits(1), bits(1))

mapping clause encdec = DIVIDE(rs2, rs1, rd, is_remainder, is_unsigned, is_word)
  <-> 0b0000001 @ rs2 @ rs1 @ 0b1 @ is_remainder @ is_unsigned @ rd @ 0b011 @ is_word @ 0b011
  when is_rv64() | is_word == 0b0

function division_operand(x : xlenbits, is_unsigned : bits(1), is_word : bits(1)) -> xlenbits =
  match is_word @ is_unsigned {
    0b10 => extend_word(x[31..0]),
    0b11 => narrow(sail_zero_extend(x[31..0], 64)),
    _    => x,
  }

function clause execute DIVIDE(rs2, rs1, rd, is_remainder, is_unsigned, is_word) = {
  let a = division_operand(X(rs1), is_unsigned, is_word);
  let b = division_operand(X(rs2), is_unsigned, is_word);
  let a_negative = is_unsigned == 0b0 & is_negative(a);
  let b_negative = is_unsigned == 0b0 & is_negative(b);
  let dividend = unsigned(negated_if(a_negative, a));
  let divisor = unsigned(negated_if(b_negative, b));
  let quotient = narrow(get_slice_int(64, tdiv_int(dividend, divisor), 0));
  let remainder = narrow(get_slice_int(64, tmod_int(dividend, divisor), 0));
  let value : xlenbits =
    if is_remainder == 0b1 then (if b == zero() then a else negated_if(a_negative, remainder))
    else if b == zero() then ~(zero())
    else negated_if(if a_negative then ~(b_negative) else b_negative, quotient);
  divides = true;
  X(rd) = if is_word == 0b1 then extend_word(value[31..0]) else value
}
