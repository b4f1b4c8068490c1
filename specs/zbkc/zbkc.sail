// Zbkc: carry-less multiplication. These are the RV32 forms only.
// From "RISC-V Cryptography Extensions, Volume I: Scalar & Entropy Source Instructions".

enum clause extension = Ext_Zbkc
function clause currentlyEnabled(Ext_Zbkc) = hartSupports(Ext_Zbkc)

// The product of two polynomials over GF(2).
function zbkc_product(a : bits(32), b : bits(32)) -> bits(64) = {
  var product : bits(64) = zeros();
  var shifted : bits(64) = 0x00000000 @ a;
  foreach (i from 0 to 31) {
    product = product ^ (if b[i..i] == 0b1 then shifted else 0x0000000000000000);
    shifted = shifted << 1
  };
  product
}

// *****************************************************************
union clause instruction = ZBKC_CLMUL : (regidx, regidx, regidx)

mapping clause encdec = ZBKC_CLMUL(rs2, rs1, rd)
  <-> 0b0000101 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b001 @ encdec_reg(rd) @ 0b0110011
  when currentlyEnabled(Ext_Zbkc) & xlen == 32

mapping clause assembly = ZBKC_CLMUL(rs2, rs1, rd)
  <-> "clmul" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute ZBKC_CLMUL(rs2, rs1, rd) = {
  let product = zbkc_product(X(rs1)[31..0], X(rs2)[31..0]);
  X(rd) = sign_extend(product[31..0]);
  RETIRE_SUCCESS
}

// *****************************************************************
union clause instruction = ZBKC_CLMULH : (regidx, regidx, regidx)

mapping clause encdec = ZBKC_CLMULH(rs2, rs1, rd)
  <-> 0b0000101 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b011 @ encdec_reg(rd) @ 0b0110011
  when currentlyEnabled(Ext_Zbkc) & xlen == 32

mapping clause assembly = ZBKC_CLMULH(rs2, rs1, rd)
  <-> "clmulh" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute ZBKC_CLMULH(rs2, rs1, rd) = {
  let product = zbkc_product(X(rs1)[31..0], X(rs2)[31..0]);
  X(rd) = sign_extend(product[63..32]);
  RETIRE_SUCCESS
}
