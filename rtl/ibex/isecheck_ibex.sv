// Ibex with a unit beside its decode stage: RV32IMC, two stages, the fast multiplier, and no caches,
// interrupts or debugger. The simulator and the proofs both use this module, each with its own
// isecheck_ibex_unit. edits.toml has what is changed in Ibex itself.
module isecheck_ibex
  import isecheck_ibex_pkg::*;
#(
  // Without it there is no unit, and the hooks in Ibex are tied off.
  parameter bit Extended = 1,
  // Takes isecheck_renaming_registers in place of Ibex's register file.
  parameter bit Renaming = 0
) (
  input  logic        clk_i,
  input  logic        rst_ni,

  output logic        instr_req_o,
  input  logic        instr_gnt_i,
  input  logic        instr_rvalid_i,
  output logic [31:0] instr_addr_o,
  input  logic [31:0] instr_rdata_i,
  input  logic        instr_err_i,

  output logic        data_req_o,
  input  logic        data_gnt_i,
  input  logic        data_rvalid_i,
  output logic        data_we_o,
  output logic [3:0]  data_be_o,
  output logic [31:0] data_addr_o,
  output logic [31:0] data_wdata_o,
  input  logic [31:0] data_rdata_i,
  input  logic        data_err_i,  // A unit's accesses cannot fault, so they ignore it.

  output logic        rvfi_valid_o,
  output logic [63:0] rvfi_order_o,
  output logic [31:0] rvfi_insn_o,
  output logic        rvfi_trap_o,
  output logic [31:0] rvfi_pc_rdata_o,
  output logic [31:0] rvfi_pc_wdata_o,
  output logic [4:0]  rvfi_rs1_addr_o,
  output logic [4:0]  rvfi_rs2_addr_o,
  output logic [4:0]  rvfi_rs3_addr_o,
  output logic [4:0]  rvfi_rd_addr_o,
  output logic [31:0] rvfi_rs1_rdata_o,
  output logic [31:0] rvfi_rs2_rdata_o,
  output logic [31:0] rvfi_rs3_rdata_o,
  output logic [31:0] rvfi_rd_wdata_o,
  output logic [31:0] rvfi_mem_addr_o,
  output logic [31:0] rvfi_mem_rdata_o,
  output logic [31:0] rvfi_mem_wdata_o,
  output logic [3:0]  rvfi_mem_rmask_o,
  output logic [3:0]  rvfi_mem_wmask_o,
  output logic        rvfi_ext_unit_o  // The instruction ran in the unit.
);
  logic [31:0] insn;
  logic        offer, claimed, stall, taken, answered;
  uses_t       uses;
  to_unit_t    to_unit;
  from_unit_t  from_unit;

  logic [4:0]  rf_raddr[3], rf_waddr;
  logic [31:0] rf_rdata[3], rf_wdata, own_rf_wdata, unit_rf_wdata;
  logic        rf_we, own_rf_we, unit_rf_we;

  logic        own_data_req, own_data_we, unit_data_req;
  logic [3:0]  own_data_be;
  logic [31:0] own_data_addr, own_data_wdata;
  logic        req_valid, mem_ready, mem_done;

  operands_t   operands, own_operands, unit_operands;

  /* verilator lint_off PINMISSING */  // Outputs for the parts that are left out.
  ibex_core core (
    .clk_i,
    .rst_ni,
    .hart_id_i         ('0),
    .boot_addr_i       ({ResetPc[31:8], 8'h00}),
    .fetch_enable_i    (ibex_pkg::IbexMuBiOn),

    .instr_req_o,
    .instr_gnt_i,
    .instr_rvalid_i,
    .instr_addr_o,
    .instr_rdata_i,
    .instr_err_i,

    .data_req_o        (own_data_req),
    .data_gnt_i,
    .data_rvalid_i     (data_rvalid_i && !mem_done),
    .data_we_o         (own_data_we),
    .data_be_o         (own_data_be),
    .data_addr_o       (own_data_addr),
    .data_wdata_o      (own_data_wdata),
    .data_rdata_i,
    .data_err_i,

    .rf_raddr_a_o      (rf_raddr[0]),
    .rf_raddr_b_o      (rf_raddr[1]),
    .rf_rdata_a_ecc_i  (rf_rdata[0]),
    .rf_rdata_b_ecc_i  (rf_rdata[1]),
    .rf_waddr_wb_o     (rf_waddr),
    .rf_we_wb_o        (own_rf_we),
    .rf_wdata_wb_ecc_o (own_rf_wdata),

    .unit_insn_o       (insn),
    .unit_offer_o      (offer),
    .unit_claimed_i    (claimed),
    .unit_stall_i      (stall),

    .rvfi_valid        (rvfi_valid_o),
    .rvfi_order        (rvfi_order_o),
    .rvfi_insn         (rvfi_insn_o),
    .rvfi_trap         (rvfi_trap_o),
    .rvfi_pc_rdata     (rvfi_pc_rdata_o),
    .rvfi_pc_wdata     (rvfi_pc_wdata_o),
    .rvfi_rs1_addr     (own_operands.rs1_addr),
    .rvfi_rs2_addr     (own_operands.rs2_addr),
    .rvfi_rs3_addr     (own_operands.rs3_addr),
    .rvfi_rd_addr      (own_operands.rd_addr),
    .rvfi_rs1_rdata    (own_operands.rs1_rdata),
    .rvfi_rs2_rdata    (own_operands.rs2_rdata),
    .rvfi_rs3_rdata    (own_operands.rs3_rdata),
    .rvfi_rd_wdata     (own_operands.rd_wdata),
    .rvfi_mem_addr     (own_operands.mem_addr),
    .rvfi_mem_rdata    (own_operands.mem_rdata),
    .rvfi_mem_wdata    (own_operands.mem_wdata),
    .rvfi_mem_rmask    (own_operands.mem_rmask),
    .rvfi_mem_wmask    (own_operands.mem_wmask),

    .ic_tag_rdata_i    ('{default: '0}),
    .ic_data_rdata_i   ('{default: '0}),
    .ic_scr_key_valid_i(1'b0),
    .irq_software_i    (1'b0),
    .irq_timer_i       (1'b0),
    .irq_external_i    (1'b0),
    .irq_fast_i        ('0),
    .irq_nm_i          (1'b0),
    .debug_req_i       (1'b0)
  );
  /* verilator lint_on PINMISSING */

  // The unit

  assign to_unit = '{
    rs1: rf_rdata[0], rs2: rf_rdata[1], rs3: rf_rdata[2], mem_rdata: data_rdata_i,
    req_valid: req_valid, mem_ready: mem_ready, mem_done: mem_done
  };

  if (Extended) begin : gen_unit
    isecheck_ibex_unit unit (
      .clk_i,
      .rst_ni,
      .offer_i(offer),
      .insn_i (insn),
      .claim_o(claimed),
      .uses_o (uses),
      .unit_i (to_unit),
      .unit_o (from_unit)
    );

    isecheck_ibex_port port (
      .clk_i,
      .rst_ni,
      .claimed_i  (claimed),
      .writes_rd_i(uses.writes_rd),
      .stall_o    (stall),
      .req_valid_o(req_valid),
      .req_ready_i(from_unit.req_ready),
      .rsp_valid_i(from_unit.rsp_valid),
      .rd_i       (from_unit.rd),
      .rd_clear_i (from_unit.rd_clear),
      .taken_o    (taken),
      .answered_o (answered),
      .rf_we_o    (unit_rf_we),
      .rf_wdata_o (unit_rf_wdata),
      .mem_valid_i(from_unit.mem_valid),
      .mem_ready_o(mem_ready),
      .mem_done_o (mem_done),
      .data_req_o (unit_data_req),
      .data_gnt_i,
      .data_rvalid_i
    );
  end else begin : gen_no_unit
    assign {claimed, uses, from_unit, stall, taken, answered} = '0;
    assign {unit_rf_we, unit_rf_wdata}                        = '0;
    assign {req_valid, mem_ready, mem_done, unit_data_req}    = '0;
  end

  // The data port

  assign data_req_o   = claimed ? unit_data_req : own_data_req;
  assign data_we_o    = claimed ? from_unit.mem_write : own_data_we;
  assign data_be_o    = claimed ? '1 : own_data_be;
  assign data_addr_o  = claimed ? from_unit.mem_addr & ~32'd3 : own_data_addr;
  assign data_wdata_o = claimed ? from_unit.mem_wdata : own_data_wdata;

  // The register file. Ibex addresses it with the word's fields, whether it decodes the word or not.

  assign rf_raddr[2] = uses.rs3_is_sp ? 5'd2 : insn[31:27];
  assign rf_we       = claimed ? unit_rf_we : own_rf_we;
  assign rf_wdata    = claimed ? unit_rf_wdata : own_rf_wdata;

  if (Renaming) begin : gen_renaming
    isecheck_renaming_registers registers (
      .clk_i,
      .rst_ni,
      .raddr_a_i(rf_raddr[0]),
      .rdata_a_o(rf_rdata[0]),
      .raddr_b_i(rf_raddr[1]),
      .rdata_b_o(rf_rdata[1]),
      .raddr_c_i(rf_raddr[2]),
      .rdata_c_o(rf_rdata[2]),
      .waddr_a_i(rf_waddr),
      .wdata_a_i(rf_wdata),
      .we_a_i   (rf_we)
    );
  end else begin : gen_plain
    logic unused_error;

    ibex_register_file_ff registers (
      .clk_i,
      .rst_ni,
      .test_en_i       (1'b0),
      .dummy_instr_id_i(1'b0),
      .dummy_instr_wb_i(1'b0),
      .raddr_a_i       (rf_raddr[0]),
      .rdata_a_o       (rf_rdata[0]),
      .raddr_b_i       (rf_raddr[1]),
      .rdata_b_o       (rf_rdata[1]),
      .raddr_c_i       (rf_raddr[2]),
      .rdata_c_o       (rf_rdata[2]),
      .waddr_a_i       (rf_waddr),
      .wdata_a_i       (rf_wdata),
      .we_a_i          (rf_we),
      .err_o           (unused_error)
    );
  end

  // RVFI

  isecheck_ibex_rvfi unit_rvfi (
    .clk_i,
    .rst_ni,
    .taken_i        (taken),
    .answered_i     (answered),
    .reads_i        ({uses.reads_rs3, uses.reads_rs2, uses.reads_rs1}),
    .raddr_i        (rf_raddr),
    .rdata_i        (rf_rdata),
    .rf_we_i        (rf_we),
    .rf_waddr_i     (rf_waddr),
    .rf_wdata_i     (rf_wdata),
    .access_starts_i(data_req_o && data_gnt_i),
    .access_ends_i  (mem_done),
    .data_we_i      (data_we_o),
    .data_addr_i    (data_addr_o),
    .data_wdata_i   (data_wdata_o),
    .data_rdata_i,
    .retired_o      (rvfi_ext_unit_o),
    .operands_o     (unit_operands)
  );

  assign operands = rvfi_ext_unit_o ? unit_operands : own_operands;

  assign rvfi_rs1_addr_o  = operands.rs1_addr;
  assign rvfi_rs2_addr_o  = operands.rs2_addr;
  assign rvfi_rs3_addr_o  = operands.rs3_addr;
  assign rvfi_rd_addr_o   = operands.rd_addr;
  assign rvfi_rs1_rdata_o = operands.rs1_rdata;
  assign rvfi_rs2_rdata_o = operands.rs2_rdata;
  assign rvfi_rs3_rdata_o = operands.rs3_rdata;
  assign rvfi_rd_wdata_o  = operands.rd_wdata;
  assign rvfi_mem_addr_o  = operands.mem_addr;
  assign rvfi_mem_rdata_o = operands.mem_rdata;
  assign rvfi_mem_wdata_o = operands.mem_wdata;
  assign rvfi_mem_rmask_o = operands.mem_rmask;
  assign rvfi_mem_wmask_o = operands.mem_wmask;
endmodule
