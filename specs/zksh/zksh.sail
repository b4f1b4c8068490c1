// Zksh: the two permutations of the hash function SM3 (GB/T 32905), on RV32 and RV64.
// From "RISC-V Cryptography Extensions, Volume I: Scalar & Entropy Source Instructions".

enum clause extension = Ext_Zksh
function clause currentlyEnabled(Ext_Zksh) = hartSupports(Ext_Zksh)

// *****************************************************************
/*! P0 of SM3.

    XORs the low 32 bits of `rs1` with their left rotations by 9 and by 17, as each round does. On RV64
    the result is sign-extended. */
union clause instruction = ZKSH_SM3P0 : (regidx, regidx)

mapping clause encdec = ZKSH_SM3P0(rs1, rd)
  <-> 0b000100001000 @ encdec_reg(rs1) @ 0b001 @ encdec_reg(rd) @ 0b0010011
  when currentlyEnabled(Ext_Zksh)

mapping clause assembly = ZKSH_SM3P0(rs1, rd)
  <-> "sm3p0" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1)

function clause execute ZKSH_SM3P0(rs1, rd) = {
  let x = X(rs1)[31..0];
  X(rd) = sign_extend(x ^ (x <<< 9) ^ (x <<< 17));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! P1 of SM3.

    XORs the low 32 bits of `rs1` with their left rotations by 15 and by 23, as the message expansion
    does. On RV64 the result is sign-extended. */
union clause instruction = ZKSH_SM3P1 : (regidx, regidx)

mapping clause encdec = ZKSH_SM3P1(rs1, rd)
  <-> 0b000100001001 @ encdec_reg(rs1) @ 0b001 @ encdec_reg(rd) @ 0b0010011
  when currentlyEnabled(Ext_Zksh)

mapping clause assembly = ZKSH_SM3P1(rs1, rd)
  <-> "sm3p1" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1)

function clause execute ZKSH_SM3P1(rs1, rd) = {
  let x = X(rs1)[31..0];
  X(rd) = sign_extend(x ^ (x <<< 15) ^ (x <<< 23));
  RETIRE_SUCCESS
}
