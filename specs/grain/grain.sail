// The Grain ISE: 32 clocks of Grain-128AEADv2 at a time.
// From Cheng et al., "RISC-V Instruction Set Extensions for Lightweight Symmetric Cryptography".

enum clause extension = Ext_Xgrain
function clause currentlyEnabled(Ext_Xgrain) = xlen == 32

// Every instruction reads two neighbouring words of a shift register, with the HIGH word in rs1.
// A mnemonic names the function (f, g or the output, h), the register (ln for the LFSR, nn for
// the NFSR) and the index of the low word. Its result is the terms that lie within those words.
function grain_window(rs1 : regidx, rs2 : regidx) -> bits(64) = X(rs1)[31..0] @ X(rs2)[31..0]

// The values that the tap at bit n takes in the next 32 clocks.
function grain_tap(window : bits(64), n : range(0, 32)) -> bits(32) = (window >> n)[31..0]

// *****************************************************************
/*! One tap of a Grain shift register
    Shifts right by `imm` bits the 64-bit window whose high word is `rs1` and whose low word is `rs2`.
    The low word of the result, which is that tap over the next 32 clocks, goes to `rd`. */
union clause instruction = GRAIN_EXTR : (bits(5), regidx, regidx, regidx)

mapping clause encdec = GRAIN_EXTR(imm, rs2, rs1, rd)
  <-> 0b00 @ imm @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0001011
  when currentlyEnabled(Ext_Xgrain)

mapping clause assembly = GRAIN_EXTR(imm, rs2, rs1, rd)
  <-> "grain.extr" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2) ^ sep() ^ hex_bits_5(imm)

function clause execute GRAIN_EXTR(imm, rs2, rs1, rd) = {
  X(rd) = sign_extend(grain_tap(grain_window(rs1, rs2), unsigned(imm)));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Terms of Grain's LFSR feedback from the words 0 and 1
    With word 1 of the LFSR in `rs1` and word 0 in `rs2`, writes s0 + s7 for the next 32 clocks to
    `rd`. */
union clause instruction = GRAIN_FLN0 : (regidx, regidx, regidx)

mapping clause encdec = GRAIN_FLN0(rs2, rs1, rd)
  <-> 0b0000000 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0101011
  when currentlyEnabled(Ext_Xgrain)

mapping clause assembly = GRAIN_FLN0(rs2, rs1, rd)
  <-> "grain.fln0" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute GRAIN_FLN0(rs2, rs1, rd) = {
  let w = grain_window(rs1, rs2);
  X(rd) = sign_extend(grain_tap(w, 0) ^ grain_tap(w, 7));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Terms of Grain's LFSR feedback from the words 2 and 3
    With word 3 of the LFSR in `rs1` and word 2 in `rs2`, writes s70 + s81 + s96 for the next 32 clocks
    to `rd`. */
union clause instruction = GRAIN_FLN2 : (regidx, regidx, regidx)

mapping clause encdec = GRAIN_FLN2(rs2, rs1, rd)
  <-> 0b0001000 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0101011
  when currentlyEnabled(Ext_Xgrain)

mapping clause assembly = GRAIN_FLN2(rs2, rs1, rd)
  <-> "grain.fln2" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute GRAIN_FLN2(rs2, rs1, rd) = {
  let w = grain_window(rs1, rs2);
  X(rd) = sign_extend(grain_tap(w, 6) ^ grain_tap(w, 17) ^ grain_tap(w, 32));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Terms of Grain's NFSR feedback from the words 0 and 1
    With word 1 of the NFSR in `rs1` and word 0 in `rs2`, writes b0 + b26 + b11 b13 + b17 b18 + b22 b24
    b25 for the next 32 clocks to `rd`. */
union clause instruction = GRAIN_GNN0 : (regidx, regidx, regidx)

mapping clause encdec = GRAIN_GNN0(rs2, rs1, rd)
  <-> 0b0010000 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0101011
  when currentlyEnabled(Ext_Xgrain)

mapping clause assembly = GRAIN_GNN0(rs2, rs1, rd)
  <-> "grain.gnn0" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute GRAIN_GNN0(rs2, rs1, rd) = {
  let w = grain_window(rs1, rs2);
  let result = grain_tap(w, 0) ^ grain_tap(w, 26) ^
               (grain_tap(w, 11) & grain_tap(w, 13)) ^
               (grain_tap(w, 17) & grain_tap(w, 18)) ^
               (grain_tap(w, 22) & grain_tap(w, 24) & grain_tap(w, 25));
  X(rd) = sign_extend(result);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Terms of Grain's NFSR feedback from the words 1 and 2
    With word 2 of the NFSR in `rs1` and word 1 in `rs2`, writes b56 + b40 b48 for the next 32 clocks to
    `rd`. */
union clause instruction = GRAIN_GNN1 : (regidx, regidx, regidx)

mapping clause encdec = GRAIN_GNN1(rs2, rs1, rd)
  <-> 0b0011000 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0101011
  when currentlyEnabled(Ext_Xgrain)

mapping clause assembly = GRAIN_GNN1(rs2, rs1, rd)
  <-> "grain.gnn1" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute GRAIN_GNN1(rs2, rs1, rd) = {
  let w = grain_window(rs1, rs2);
  X(rd) = sign_extend(grain_tap(w, 24) ^ (grain_tap(w, 8) & grain_tap(w, 16)));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Terms of Grain's NFSR feedback from the words 2 and 3
    With word 3 of the NFSR in `rs1` and word 2 in `rs2`, writes b91 + b96 + b68 b84 + b70 b78 b82 + b88
    b92 b93 b95 for the next 32 clocks to `rd`. */
union clause instruction = GRAIN_GNN2 : (regidx, regidx, regidx)

mapping clause encdec = GRAIN_GNN2(rs2, rs1, rd)
  <-> 0b0100000 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0101011
  when currentlyEnabled(Ext_Xgrain)

mapping clause assembly = GRAIN_GNN2(rs2, rs1, rd)
  <-> "grain.gnn2" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute GRAIN_GNN2(rs2, rs1, rd) = {
  let w = grain_window(rs1, rs2);
  let result = grain_tap(w, 27) ^ grain_tap(w, 32) ^
               (grain_tap(w, 4) & grain_tap(w, 20)) ^
               (grain_tap(w, 6) & grain_tap(w, 14) & grain_tap(w, 18)) ^
               (grain_tap(w, 24) & grain_tap(w, 28) & grain_tap(w, 29) & grain_tap(w, 31));
  X(rd) = sign_extend(result);
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Terms of Grain's pre-output from the NFSR's words 0 and 1
    With word 1 of the NFSR in `rs1` and word 0 in `rs2`, writes b2 + b15 for the next 32 clocks to
    `rd`. */
union clause instruction = GRAIN_HNN0 : (regidx, regidx, regidx)

mapping clause encdec = GRAIN_HNN0(rs2, rs1, rd)
  <-> 0b0101000 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0101011
  when currentlyEnabled(Ext_Xgrain)

mapping clause assembly = GRAIN_HNN0(rs2, rs1, rd)
  <-> "grain.hnn0" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute GRAIN_HNN0(rs2, rs1, rd) = {
  let w = grain_window(rs1, rs2);
  X(rd) = sign_extend(grain_tap(w, 2) ^ grain_tap(w, 15));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Terms of Grain's pre-output from the NFSR's words 1 and 2
    With word 2 of the NFSR in `rs1` and word 1 in `rs2`, writes b36 + b45 for the next 32 clocks to
    `rd`. */
union clause instruction = GRAIN_HNN1 : (regidx, regidx, regidx)

mapping clause encdec = GRAIN_HNN1(rs2, rs1, rd)
  <-> 0b0110000 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0101011
  when currentlyEnabled(Ext_Xgrain)

mapping clause assembly = GRAIN_HNN1(rs2, rs1, rd)
  <-> "grain.hnn1" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute GRAIN_HNN1(rs2, rs1, rd) = {
  let w = grain_window(rs1, rs2);
  X(rd) = sign_extend(grain_tap(w, 4) ^ grain_tap(w, 13));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Terms of Grain's pre-output from the NFSR's words 2 and 3
    With word 3 of the NFSR in `rs1` and word 2 in `rs2`, writes b64 + b73 + b89 for the next 32 clocks
    to `rd`. */
union clause instruction = GRAIN_HNN2 : (regidx, regidx, regidx)

mapping clause encdec = GRAIN_HNN2(rs2, rs1, rd)
  <-> 0b0111000 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0101011
  when currentlyEnabled(Ext_Xgrain)

mapping clause assembly = GRAIN_HNN2(rs2, rs1, rd)
  <-> "grain.hnn2" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute GRAIN_HNN2(rs2, rs1, rd) = {
  let w = grain_window(rs1, rs2);
  X(rd) = sign_extend(grain_tap(w, 0) ^ grain_tap(w, 9) ^ grain_tap(w, 25));
  RETIRE_SUCCESS
}

// *****************************************************************
/*! Term of Grain's pre-output from the LFSR's words 0 and 1
    With word 1 of the LFSR in `rs1` and word 0 in `rs2`, writes s13 s20 for the next 32 clocks to
    `rd`. */
union clause instruction = GRAIN_HLN0 : (regidx, regidx, regidx)

mapping clause encdec = GRAIN_HLN0(rs2, rs1, rd)
  <-> 0b1000000 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0101011
  when currentlyEnabled(Ext_Xgrain)

mapping clause assembly = GRAIN_HLN0(rs2, rs1, rd)
  <-> "grain.hln0" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute GRAIN_HLN0(rs2, rs1, rd) = {
  let w = grain_window(rs1, rs2);
  X(rd) = sign_extend(grain_tap(w, 13) & grain_tap(w, 20));
  RETIRE_SUCCESS
}
