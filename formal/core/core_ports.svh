// The ports that every core shows to the checks.
  input  logic            clk_i,
  input  logic            rst_i,

  // A word in decode: whether the unit claims it, and which of rs3, rs2 and rs1 it reads.
  // The highest bit says that its rs3 is rd.
  output logic [31:0]     offered_insn_o,
  input  logic            offered_claim_i,
  input  logic [3:0]      offered_reads_i,

  // The unit
  output logic [31:0]     unit_insn_o,
  output logic [XLEN-1:0] unit_rs1_o,
  output logic [XLEN-1:0] unit_rs2_o,
  output logic [XLEN-1:0] unit_rs3_o,
  input  logic            unit_claim_i,
  input  logic [XLEN-1:0] unit_rd_i,
  output logic            unit_req_valid_o,
  input  logic            unit_req_ready_i,
  input  logic            unit_rsp_valid_i,
  output logic            unit_rsp_ready_o,

  // RVFI, in program order. A source's fields matter only where the instruction has that source.
  output logic            rvfi_valid,
  output logic [31:0]     rvfi_insn,
  output logic            rvfi_trap,
  output logic [4:0]      rvfi_rs1_addr,
  output logic [4:0]      rvfi_rs2_addr,
  output logic [XLEN-1:0] rvfi_rs1_rdata,
  output logic [XLEN-1:0] rvfi_rs2_rdata,
  output logic [4:0]      rvfi_rd_addr,
  output logic [XLEN-1:0] rvfi_rd_wdata,

  // What RVFI lacks: a third source, and results that arrive after their instruction has retired.
  output logic [4:0]      rvfi_rs3_addr,
  output logic [XLEN-1:0] rvfi_rs3_rdata,
  output logic            rvfi_rd_late,
  output logic [4:0]      late_addr,
  output logic [XLEN-1:0] late_wdata,

  // One entry of the register file, which with rvfi_valid shows the state after that instruction.
  input  logic [4:0]      watched_i,
  output logic [XLEN-1:0] watched_value_o
