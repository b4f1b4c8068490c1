// Zbkc: carry-less multiplication, on RV32 and RV64.
// From "RISC-V Cryptography Extensions, Volume I: Scalar & Entropy Source Instructions".

enum clause extension = Ext_Zbkc
function clause currentlyEnabled(Ext_Zbkc) = hartSupports(Ext_Zbkc)

// The low and the high half of the product of two polynomials over GF(2).
function zbkc_product(a : xlenbits, b : xlenbits) -> (xlenbits, xlenbits) = {
  var low : xlenbits = zeros();
  var high : xlenbits = zeros();
  var multiplier = b;
  var shifted_low = a;
  var shifted_high : xlenbits = zeros();
  // A literal bound translates far faster than xlen. On RV32, the last 32 passes add nothing.
  foreach (i from 0 to 63) {
    let mask : xlenbits = sign_extend(multiplier[0..0]);
    low = low ^ (shifted_low & mask);
    high = high ^ (shifted_high & mask);
    multiplier = multiplier >> 1;
    shifted_high = shifted_high[xlen - 2 .. 0] @ shifted_low[xlen - 1 .. xlen - 1];
    shifted_low = shifted_low << 1
  };
  (low, high)
}

// *****************************************************************
/*! Carry-less multiplication, low half.

    Multiplies `rs1` and `rs2` as polynomials over GF(2), and writes the low XLEN coefficients to
    `rd`. */
union clause instruction = ZBKC_CLMUL : (regidx, regidx, regidx)

mapping clause encdec = ZBKC_CLMUL(rs2, rs1, rd)
  <-> 0b0000101 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b001 @ encdec_reg(rd) @ 0b0110011
  when currentlyEnabled(Ext_Zbkc)

mapping clause assembly = ZBKC_CLMUL(rs2, rs1, rd)
  <-> "clmul" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute ZBKC_CLMUL(rs2, rs1, rd) = {
  let (low, _) = zbkc_product(X(rs1), X(rs2));
  X(rd) = low;
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Carry-less multiplication, high half.

    Multiplies `rs1` and `rs2` as polynomials over GF(2), and writes the coefficients from degree XLEN
    up to `rd`. Its top bit is always zero. */
union clause instruction = ZBKC_CLMULH : (regidx, regidx, regidx)

mapping clause encdec = ZBKC_CLMULH(rs2, rs1, rd)
  <-> 0b0000101 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b011 @ encdec_reg(rd) @ 0b0110011
  when currentlyEnabled(Ext_Zbkc)

mapping clause assembly = ZBKC_CLMULH(rs2, rs1, rd)
  <-> "clmulh" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute ZBKC_CLMULH(rs2, rs1, rd) = {
  let (_, high) = zbkc_product(X(rs1), X(rs2));
  X(rd) = high;
  RETIRE_SUCCESS
}
