// The bit-sliced GIFT ISE: PermBits of GIFT-128. Its key update is in ../common/gift_key.sail.
// From Cheng et al., "RISC-V Instruction Set Extensions for Lightweight Symmetric Cryptography".

enum clause extension = Ext_Xgift_bs
function clause currentlyEnabled(Ext_Xgift_bs) = xlen == 32

// *****************************************************************
/*! PermBits of GIFT-128 on one slice
    Permutes the bits of the slice in `rs1`, rotates the result right by `imm` bits, and writes it to
    `rd`. The four slices differ only in that rotation. */
union clause instruction = GIFT_PERMBITS_STEP : (bits(5), regidx, regidx)

mapping clause encdec = GIFT_PERMBITS_STEP(imm, rs1, rd)
  <-> 0b11 @ imm @ 0b00000 @ encdec_reg(rs1) @ 0b110 @ encdec_reg(rd) @ 0b0101011
  when currentlyEnabled(Ext_Xgift_bs)

mapping clause assembly = GIFT_PERMBITS_STEP(imm, rs1, rd)
  <-> "gift.permbits.step" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ hex_bits_5(imm)

function clause execute GIFT_PERMBITS_STEP(imm, rs1, rd) = {
  var x : bits(32) = X(rs1)[31..0];
  x = swapmove32(x, 0x0A0A0A0A,  3);
  x = swapmove32(x, 0x00CC00CC,  6);
  x = swapmove32(x, 0x0000F0F0, 12);
  x = swapmove32(x, 0x000000FF, 24);
  X(rd) = sign_extend(x >>> imm);
  RETIRE_SUCCESS
}
