// An example of the two further uses of rd: as a source, and as the first register of a pair.

enum clause extension = Ext_Xbutterfly
function clause currentlyEnabled(Ext_Xbutterfly) = true

// *****************************************************************
/*! Accumulate an exclusive or.

    Adds the exclusive or of `rs1` and `rs2` to `rd`. */
union clause instruction = XBUTTERFLY_ACC : (regidx, regidx, regidx)

mapping clause encdec = XBUTTERFLY_ACC(rs2, rs1, rd)
  <-> 0b0010000 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0001011
  when currentlyEnabled(Ext_Xbutterfly)

mapping clause assembly = XBUTTERFLY_ACC(rs2, rs1, rd)
  <-> "xbutterfly.acc" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute XBUTTERFLY_ACC(rs2, rs1, rd) = {
  X(rd) = X(rd) + (X(rs1) ^ X(rs2));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Sum and difference.

    Writes the sum of `rs1` and `rs2` to `rd`, and their difference to the register after `rd`. */
union clause instruction = XBUTTERFLY_ADDSUB : (regidx, regidx, regidx)

mapping clause encdec = XBUTTERFLY_ADDSUB(rs2, rs1, rd)
  <-> 0b0010001 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0001011
  when currentlyEnabled(Ext_Xbutterfly)

mapping clause assembly = XBUTTERFLY_ADDSUB(rs2, rs1, rd)
  <-> "xbutterfly.addsub" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute XBUTTERFLY_ADDSUB(rs2, rs1, rd) = {
  let a = X(rs1);
  let b = X(rs2);
  X(rd) = a + b;
  X(rd + 1) = a - b;
  RETIRE_SUCCESS
}

// *****************************************************************
/*! A butterfly in place.

    Adds the exclusive or of `rs1` and `rs2` to `rd`, and writes the old `rd` less that term to the
    register after `rd`. The number of `rd` is even. */
union clause instruction = XBUTTERFLY_STEP : (regidx, regidx, regidx)

mapping clause encdec = XBUTTERFLY_STEP(rs2, rs1, rd)
  <-> 0b0010010 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0001011
  when currentlyEnabled(Ext_Xbutterfly) & regidx_bits(rd)[0..0] == 0b0

mapping clause assembly = XBUTTERFLY_STEP(rs2, rs1, rd)
  <-> "xbutterfly.step" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute XBUTTERFLY_STEP(rs2, rs1, rd) = {
  let old = X(rd);
  let term = X(rs1) ^ X(rs2);
  X(rd) = old + term;
  X(rd + 1) = old - term;
  RETIRE_SUCCESS
}
