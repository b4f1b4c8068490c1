// The Specific-Block level of CrISA-X: one step of a cipher, on the state file, in each instruction.
// After Ganon and Levi, "CrISA-X: Unleashing Performance Excellence in Lightweight Symmetric
// Cryptography for Extendable and Deeply Embedded Processors".
//
// Each clause says what its instruction is meant to compute, which the authors' files often do not.
// Its comment gives the names in those files and in the paper. All encodings are ours.

enum clause extension = Ext_Xcrisaxblock
function clause currentlyEnabled(Ext_Xcrisaxblock) = xlen == 32

// *****************************************************************
// SWAPMOVE: the bits of word b under the mask in rs1 change places with the bits of word a that
// are rs2 positions above them. Ours: rs2 counts modulo 32, and a may be b.
/*! Exchange bits between two state words
    Exchanges the bits of the state word `b` under the mask in `rs1` with the bits of the word `a` that
    lie `rs2` places higher. Only the low five bits of `rs2` count. */
union clause instruction = CRISAX_SWAPMOVE : (bits(3), regidx, regidx, bits(3))

mapping clause encdec = CRISAX_SWAPMOVE(a, rs2, rs1, b)
  <-> 0b0001 @ a @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b011 @ 0b00 @ b @ 0b1111011
  when currentlyEnabled(Ext_Xcrisaxblock)

mapping clause assembly = CRISAX_SWAPMOVE(a, rs2, rs1, b)
  <-> "crisax.swapmove" ^ spc() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)
      ^ sep() ^ hex_bits_3(a) ^ sep() ^ hex_bits_3(b)

function clause execute CRISAX_SWAPMOVE(a, rs2, rs1, b) = {
  let n = X(rs2)[4..0];
  let t = (crisax[unsigned(b)] ^ (crisax[unsigned(a)] >> n)) & X(rs1)[31..0];
  crisax[unsigned(b)] = crisax[unsigned(b)] ^ t;
  crisax[unsigned(a)] = crisax[unsigned(a)] ^ (t << n);
  RETIRE_SUCCESS
}
