// An example of a custom ISE: the two halves of a 32 by 32 carry-less product, under custom-0.

enum clause extension = Ext_Xclmul
function clause currentlyEnabled(Ext_Xclmul) = xlen == 32

// Long multiplication from the top bit down, with xor in place of addition.
function xclmul_product(a : bits(32), b : bits(32)) -> bits(64) = {
  var product : bits(64) = zeros();
  foreach (i from 31 downto 0) {
    product = product << 1;
    if b[i..i] == 0b1 then product = product ^ (0x00000000 @ a)
  };
  product
}

// *****************************************************************
/*! Low half of a carry-less product
    Multiplies `rs1` and `rs2` as polynomials over GF(2), and writes bits 31 to 0 of the product to
    `rd`. */
union clause instruction = XCLMUL_LO : (regidx, regidx, regidx)

mapping clause encdec = XCLMUL_LO(rs2, rs1, rd)
  <-> 0b0000000 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0001011
  when currentlyEnabled(Ext_Xclmul)

mapping clause assembly = XCLMUL_LO(rs2, rs1, rd)
  <-> "xclmul.lo" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute XCLMUL_LO(rs2, rs1, rd) = {
  let product = xclmul_product(X(rs1)[31..0], X(rs2)[31..0]);
  X(rd) = sign_extend(product[31..0]);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! High half of a carry-less product
    Multiplies `rs1` and `rs2` as polynomials over GF(2), and writes bits 63 to 32 of the product to
    `rd`. */
union clause instruction = XCLMUL_HI : (regidx, regidx, regidx)

mapping clause encdec = XCLMUL_HI(rs2, rs1, rd)
  <-> 0b0000001 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0001011
  when currentlyEnabled(Ext_Xclmul)

mapping clause assembly = XCLMUL_HI(rs2, rs1, rd)
  <-> "xclmul.hi" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute XCLMUL_HI(rs2, rs1, rd) = {
  let product = xclmul_product(X(rs1)[31..0], X(rs2)[31..0]);
  X(rd) = sign_extend(product[63..32]);
  RETIRE_SUCCESS
}
