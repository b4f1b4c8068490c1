// Zbkx: crossbar permutations, on RV32 and RV64.
// From "RISC-V Cryptography Extensions, Volume I: Scalar & Entropy Source Instructions".

enum clause extension = Ext_Zbkx
function clause currentlyEnabled(Ext_Zbkx) = hartSupports(Ext_Zbkx)

// An index past the end of the table gives zero.
function zbkx_nibble(table : xlenbits, index : bits(4)) -> bits(4) = (table >> (index @ 0b00))[3..0]
function zbkx_byte(table : xlenbits, index : bits(8)) -> bits(8) = (table >> (index @ 0b000))[7..0]

// *****************************************************************
/*! Look up nibbles in a register.

    Each nibble of `rs2` is an index that selects a nibble of `rs1`. An index past the end gives
    zero. */
union clause instruction = ZBKX_XPERM4 : (regidx, regidx, regidx)

mapping clause encdec = ZBKX_XPERM4(rs2, rs1, rd)
  <-> 0b0010100 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b010 @ encdec_reg(rd) @ 0b0110011
  when currentlyEnabled(Ext_Zbkx)

mapping clause assembly = ZBKX_XPERM4(rs2, rs1, rd)
  <-> "xperm4" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute ZBKX_XPERM4(rs2, rs1, rd) = {
  let table = X(rs1);
  let indices = X(rs2);
  var result : xlenbits = zeros();
  $[unroll 16] foreach (i from 0 to sizeof(2 * xlen_bytes - 1)) {
    result[4 * i + 3 .. 4 * i] = zbkx_nibble(table, indices[4 * i + 3 .. 4 * i])
  };
  X(rd) = result;
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Look up bytes in a register.

    Each byte of `rs2` is an index that selects a byte of `rs1`. An index past the end gives zero. */
union clause instruction = ZBKX_XPERM8 : (regidx, regidx, regidx)

mapping clause encdec = ZBKX_XPERM8(rs2, rs1, rd)
  <-> 0b0010100 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b100 @ encdec_reg(rd) @ 0b0110011
  when currentlyEnabled(Ext_Zbkx)

mapping clause assembly = ZBKX_XPERM8(rs2, rs1, rd)
  <-> "xperm8" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute ZBKX_XPERM8(rs2, rs1, rd) = {
  let table = X(rs1);
  let indices = X(rs2);
  var result : xlenbits = zeros();
  $[unroll 8] foreach (i from 0 to sizeof(xlen_bytes - 1)) {
    result[8 * i + 7 .. 8 * i] = zbkx_byte(table, indices[8 * i + 7 .. 8 * i])
  };
  X(rd) = result;
  RETIRE_SUCCESS
}
