// An example of an ISE with state: a sum of words that remembers whether it has overflowed.
// As RoCC wants, funct3 says which of rd, rs1 and rs2 an instruction has.

enum clause extension = Ext_Xacc
function clause currentlyEnabled(Ext_Xacc) = xlen == 32

// An initialiser is the value after reset.
register sum : bits(32) = 0x00000001
register overflowed : bool = false

// *****************************************************************
/*! Add to the sum
    Adds `rs1` to the sum. A carry out of bit 31 sets the overflow flag, which otherwise keeps its
    value. */
union clause instruction = XACC_ADD : regidx

mapping clause encdec = XACC_ADD(rs1)
  <-> 0b1000000 @ 0b00000 @ encdec_reg(rs1) @ 0b010 @ 0b00000 @ 0b0101011
  when currentlyEnabled(Ext_Xacc)

mapping clause assembly = XACC_ADD(rs1)
  <-> "xacc.add" ^ spc() ^ reg_name(rs1)

function clause execute XACC_ADD(rs1) = {
  let total = (0b0 @ sum) + (0b0 @ X(rs1)[31..0]);
  sum = total[31..0];
  if total[32..32] == 0b1 then overflowed = true;
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Exchange the sum with a register
    Copies the sum to `rd`, replaces it with `rs1`, and clears the overflow flag. */
union clause instruction = XACC_SWAP : (regidx, regidx)

mapping clause encdec = XACC_SWAP(rs1, rd)
  <-> 0b1000001 @ 0b00000 @ encdec_reg(rs1) @ 0b110 @ encdec_reg(rd) @ 0b0101011
  when currentlyEnabled(Ext_Xacc)

mapping clause assembly = XACC_SWAP(rs1, rd)
  <-> "xacc.swap" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1)

function clause execute XACC_SWAP(rs1, rd) = {
  let old = sum;
  sum = X(rs1)[31..0];
  overflowed = false;
  X(rd) = sign_extend(old);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Read the overflow flag
    Writes 1 to `rd` if the sum has overflowed since it was last replaced, and 0 otherwise. */
union clause instruction = XACC_OVERFLOW : regidx

mapping clause encdec = XACC_OVERFLOW(rd)
  <-> 0b1000010 @ 0b00000 @ 0b00000 @ 0b100 @ encdec_reg(rd) @ 0b0101011
  when currentlyEnabled(Ext_Xacc)

mapping clause assembly = XACC_OVERFLOW(rd)
  <-> "xacc.overflow" ^ spc() ^ reg_name(rd)

function clause execute XACC_OVERFLOW(rd) = {
  X(rd) = zero_extend(if overflowed then 0b1 else 0b0);
  RETIRE_SUCCESS
}
