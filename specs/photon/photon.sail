// The PHOTON-Beetle ISE: SubCells and MixColumnsSerial of PHOTON-256, one cell at a time.
// From Cheng et al., "RISC-V Instruction Set Extensions for Lightweight Symmetric Cryptography".

enum clause extension = Ext_Xphoton
function clause currentlyEnabled(Ext_Xphoton) = xlen == 32

// One hash's known answers take 100 million steps. So this file has no shift by a variable and no
// assignment to a slice, which Sail's C does with GMP.

// Multiplication in GF(2^4) modulo x^4 + x + 1, by Horner's rule.
function photon_multiply(a : bits(4), b : bits(4)) -> bits(4) = {
  var product : bits(4) = 0x0;
  foreach (i from 3 downto 0) {
    product = (product[2..0] @ 0b0) ^ (if product[3] == bitone then 0x3 else 0x0);
    if b[i] == bitone then product = product ^ a
  };
  product
}

function photon_nibble(x : bits(32), i : bits(3)) -> bits(4) = {
  let half = if i[2] == bitone then x[31..16] else x[15..0];
  let byte = if i[1] == bitone then half[15..8] else half[7..0];
  if i[0] == bitone then byte[7..4] else byte[3..0]
}

// A row of the matrix is written as it is printed: column 0 is its leftmost digit.
function photon_entry(row : bits(32), column : bits(3)) -> bits(4) = photon_nibble(row, ~(column))

// Column j of the MixColumnsSerial matrix, times one cell. Row i gives nibble i, so row 7 comes first.
function photon_mix(j : bits(3), cell : bits(4)) -> bits(32) =
    photon_multiply(photon_entry(0xF1DA5A23, j), cell)
  @ photon_multiply(photon_entry(0xC22A311E, j), cell)
  @ photon_multiply(photon_entry(0x9E5F4C96, j), cell)
  @ photon_multiply(photon_entry(0xFC9DE5ED, j), cell)
  @ photon_multiply(photon_entry(0x1651CDFE, j), cell)
  @ photon_multiply(photon_entry(0x44DD94D9, j), cell)
  @ photon_multiply(photon_entry(0xC98D7752, j), cell)
  @ photon_multiply(photon_entry(0x242B2856, j), cell)

// *****************************************************************
/*! SubCells and MixColumnsSerial of PHOTON-256 for one cell
    Applies the S-box to nibble `imm` of the column in `rs2`, and multiplies it by column `imm` of the
    MixColumnsSerial matrix. The product, XORed with the column in `rs1`, goes to `rd`. */
union clause instruction = PHOTON_STEP : (bits(3), regidx, regidx, regidx)

mapping clause encdec = PHOTON_STEP(imm, rs2, rs1, rd)
  <-> 0b0000 @ imm @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b1011011
  when currentlyEnabled(Ext_Xphoton)

mapping clause assembly = PHOTON_STEP(imm, rs2, rs1, rd)
  <-> "photon.step" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2) ^ sep() ^ hex_bits_3(imm)

function clause execute PHOTON_STEP(imm, rs2, rs1, rd) = {
  let cell = photon_sbox(photon_nibble(X(rs2)[31..0], imm));
  X(rd) = sign_extend(X(rs1)[31..0] ^ photon_mix(imm, cell));
  RETIRE_SUCCESS
}
