// Zicsr's instructions on the mask seeds of the latency-optimised configuration. These are the standard
// words for the CSRs 0x800 + ms. Their mnemonics have a prefix, so that the macros which are made from
// them leave the assembler's own CSR instructions alone.

mapping encdec_seed_update : seed_update <-> bits(2) = {
  SEED_WRITE <-> 0b01,
  SEED_SET   <-> 0b10,
  SEED_CLEAR <-> 0b11,
}

// Returns the old value. An access has no side effect, so x0 and a zero immediate need no special case.
function update_seed(ms : bits(2), op : seed_update, operand : bits(32)) -> xlenbits = {
  let old = mask_seeds[unsigned(ms)];
  mask_seeds[unsigned(ms)] = match op {
    SEED_WRITE => operand,
    SEED_SET   => old | operand,
    SEED_CLEAR => old & ~(operand),
  };
  zero_extend(old)
}

// *****************************************************************
union clause instruction = SEC_CSR : (bits(2), regidx, regidx, seed_update)

mapping clause encdec = SEC_CSR(ms, rs1, rd, op)
  <-> 0b1000000000 @ ms @ encdec_reg(rs1) @ 0b0 @ encdec_seed_update(op) @ encdec_reg(rd) @ 0b1110011
  when currentlyEnabled(Ext_Xeliminate)

mapping sec_csr_mnemonic : seed_update <-> string = {
  /*! Read and write a mask seed
      Copies the seed `ms` to `rd`, and replaces it with `rs1`. */
  SEED_WRITE <-> "sec.csrrw",
  /*! Read a mask seed and set bits in it
      Copies the seed `ms` to `rd`, and sets those of its bits that are set in `rs1`. */
  SEED_SET   <-> "sec.csrrs",
  /*! Read a mask seed and clear bits in it
      Copies the seed `ms` to `rd`, and clears those of its bits that are set in `rs1`. */
  SEED_CLEAR <-> "sec.csrrc",
}

mapping clause assembly = SEC_CSR(ms, rs1, rd, op)
  <-> sec_csr_mnemonic(op) ^ spc() ^ reg_name(rd) ^ sep() ^ hex_bits_2(ms) ^ sep() ^ reg_name(rs1)

function clause execute SEC_CSR(ms, rs1, rd, op) = {
  X(rd) = update_seed(ms, op, X(rs1)[31..0]);
  RETIRE_SUCCESS
}

// *****************************************************************
union clause instruction = SEC_CSRI : (bits(2), bits(5), regidx, seed_update)

mapping clause encdec = SEC_CSRI(ms, uimm, rd, op)
  <-> 0b1000000000 @ ms @ uimm @ 0b1 @ encdec_seed_update(op) @ encdec_reg(rd) @ 0b1110011
  when currentlyEnabled(Ext_Xeliminate)

mapping sec_csri_mnemonic : seed_update <-> string = {
  /*! Read a mask seed and write an immediate to it
      Copies the seed `ms` to `rd`, and replaces it with the zero-extended `uimm`. */
  SEED_WRITE <-> "sec.csrrwi",
  /*! Read a mask seed and set bits in it from an immediate
      Copies the seed `ms` to `rd`, and sets those of its bits that are set in `uimm`. */
  SEED_SET   <-> "sec.csrrsi",
  /*! Read a mask seed and clear bits in it from an immediate
      Copies the seed `ms` to `rd`, and clears those of its bits that are set in `uimm`. */
  SEED_CLEAR <-> "sec.csrrci",
}

mapping clause assembly = SEC_CSRI(ms, uimm, rd, op)
  <-> sec_csri_mnemonic(op) ^ spc() ^ reg_name(rd) ^ sep() ^ hex_bits_2(ms) ^ sep() ^ hex_bits_5(uimm)

function clause execute SEC_CSRI(ms, uimm, rd, op) = {
  X(rd) = update_seed(ms, op, zero_extend(uimm));
  RETIRE_SUCCESS
}
