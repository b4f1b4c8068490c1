// The one instruction that the bit-sliced and the fix-sliced GIFT ISEs share. It has an extension
// of its own, so that a hart can have both.
// From Cheng et al., "RISC-V Instruction Set Extensions for Lightweight Symmetric Cryptography".

enum clause extension = Ext_Xgift
function clause currentlyEnabled(Ext_Xgift) = xlen == 32

// *****************************************************************
/*! Key update of GIFT-128
    Rotates the two 16-bit key words in `rs1` to the right, the high one by 2 bits and the low one by
    12, and writes them to `rd`. */
union clause instruction = GIFT_KEY_UPDSTD : (regidx, regidx)

mapping clause encdec = GIFT_KEY_UPDSTD(rs1, rd)
  <-> 0b0100000 @ 0b00000 @ encdec_reg(rs1) @ 0b110 @ encdec_reg(rd) @ 0b0101011
  when currentlyEnabled(Ext_Xgift)

mapping clause assembly = GIFT_KEY_UPDSTD(rs1, rd)
  <-> "gift.key.updstd" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1)

function clause execute GIFT_KEY_UPDSTD(rs1, rd) = {
  let x = X(rs1)[31..0];
  X(rd) = sign_extend((x[31..16] >>> 2) @ (x[15..0] >>> 12));
  RETIRE_SUCCESS
}
