// Zbkc: carry-less multiplication, on RV32 and RV64.
// From "RISC-V Cryptography Extensions, Volume I: Scalar & Entropy Source Instructions".

enum clause extension = Ext_Zbkc
function clause currentlyEnabled(Ext_Zbkc) = hartSupports(Ext_Zbkc)

// The product of two polynomials over GF(2).
function zbkc_product(a : xlenbits, b : xlenbits) -> bits(2 * xlen) = {
  let wide : bits(2 * xlen) = zero_extend(a);
  var product : bits(2 * xlen) = zeros();
  foreach (i from 0 to (sizeof(xlen) - 1)) {
    if b[i..i] == 0b1 then product = product ^ (wide << i)
  };
  product
}

// *****************************************************************
union clause instruction = ZBKC_CLMUL : (regidx, regidx, regidx)

mapping clause encdec = ZBKC_CLMUL(rs2, rs1, rd)
  <-> 0b0000101 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b001 @ encdec_reg(rd) @ 0b0110011
  when currentlyEnabled(Ext_Zbkc)

mapping clause assembly = ZBKC_CLMUL(rs2, rs1, rd)
  <-> "clmul" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute ZBKC_CLMUL(rs2, rs1, rd) = {
  X(rd) = zbkc_product(X(rs1), X(rs2))[xlen - 1 .. 0];
  RETIRE_SUCCESS
}

// *****************************************************************
union clause instruction = ZBKC_CLMULH : (regidx, regidx, regidx)

mapping clause encdec = ZBKC_CLMULH(rs2, rs1, rd)
  <-> 0b0000101 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b011 @ encdec_reg(rd) @ 0b0110011
  when currentlyEnabled(Ext_Zbkc)

mapping clause assembly = ZBKC_CLMULH(rs2, rs1, rd)
  <-> "clmulh" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute ZBKC_CLMULH(rs2, rs1, rd) = {
  X(rd) = zbkc_product(X(rs1), X(rs2))[2 * xlen - 1 .. xlen];
  RETIRE_SUCCESS
}
