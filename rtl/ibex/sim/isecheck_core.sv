// The simulator's top: Ibex, a memory with two ports that answers in the next cycle, and the report
// of what retires.
module isecheck_core
  import isecheck_ibex_pkg::*;
  import isecheck_ibex_dpi_pkg::*;
#(
  parameter bit Renaming = 0
) (
  input logic clk_i
);
  // At ResetPc: `j` to the start of memory, where programs begin.
  localparam logic [31:0] BootJump = 32'h0800_006f;

  // Ibex takes rst_n as an asynchronous reset. `running` is the same signal, for clocked logic.
  logic started, running, rst_n;

  initial {started, running, rst_n} = '0;

  always @(posedge clk_i) {started, running, rst_n} <= {1'b1, started, started};

  logic        instr_req, instr_rvalid, instr_err;
  logic [31:0] instr_addr, instr_rdata;
  logic        data_req, data_rvalid, data_we, data_err;
  logic [3:0]  data_be;
  logic [31:0] data_addr, data_wdata, data_rdata;

  logic        valid, trap, in_unit;
  logic [31:0] pc, raw;
  operands_t   shown;

  /* verilator lint_off PINMISSING */  // The order and the next pc follow from the stream.
  isecheck_ibex #(.Renaming(Renaming)) ibex (
    .clk_i,
    .rst_ni          (rst_n),
    .instr_req_o     (instr_req),
    .instr_gnt_i     (1'b1),
    .instr_rvalid_i  (instr_rvalid),
    .instr_addr_o    (instr_addr),
    .instr_rdata_i   (instr_rdata),
    .instr_err_i     (instr_err),
    .data_req_o      (data_req),
    .data_gnt_i      (1'b1),
    .data_rvalid_i   (data_rvalid),
    .data_we_o       (data_we),
    .data_be_o       (data_be),
    .data_addr_o     (data_addr),
    .data_wdata_o    (data_wdata),
    .data_rdata_i    (data_rdata),
    .data_err_i      (data_err),
    .rvfi_valid_o    (valid),
    .rvfi_trap_o     (trap),
    .rvfi_insn_o     (raw),
    .rvfi_pc_rdata_o (pc),
    .rvfi_ext_unit_o (in_unit),
    .rvfi_rs1_addr_o (shown.rs1_addr),
    .rvfi_rs2_addr_o (shown.rs2_addr),
    .rvfi_rs3_addr_o (shown.rs3_addr),
    .rvfi_rd_addr_o  (shown.rd_addr),
    .rvfi_rs1_rdata_o(shown.rs1_rdata),
    .rvfi_rs2_rdata_o(shown.rs2_rdata),
    .rvfi_rs3_rdata_o(shown.rs3_rdata),
    .rvfi_rd_wdata_o (shown.rd_wdata),
    .rvfi_mem_addr_o (shown.mem_addr),
    .rvfi_mem_rdata_o(shown.mem_rdata),
    .rvfi_mem_wdata_o(shown.mem_wdata),
    .rvfi_mem_rmask_o(shown.mem_rmask),
    .rvfi_mem_wmask_o(shown.mem_wmask)
  );
  /* verilator lint_on PINMISSING */

  logic booted;

  always_ff @(posedge clk_i) begin
    {instr_rvalid, data_rvalid} <= running ? {instr_req, data_req} : '0;
    if (instr_req) begin
      instr_err   <= !isecheck_memory_holds(instr_addr);
      instr_rdata <= isecheck_memory_read(instr_addr);
      if (!booted && instr_addr == ResetPc) {instr_err, instr_rdata} <= {1'b0, BootJump};
    end
    // Between responses the read data is junk, so that a unit cannot rely on it.
    {data_err, data_rdata} <= {1'b0, ~data_rdata};
    if (data_req) begin
      data_err <= !isecheck_memory_holds(data_addr);
      if (data_we) begin
        isecheck_memory_write(
          data_addr, data_wdata, {{8{data_be[3]}}, {8{data_be[2]}}, {8{data_be[1]}}, {8{data_be[0]}}});
      end else begin
        data_rdata <= isecheck_memory_read(data_addr);
      end
    end
  end

  // RVFI lacks the expanded form of a compressed word, and the cause of a trap.
  logic [31:0] expanded;

  always_ff @(posedge clk_i) begin
    expanded <= ibex.insn;
    booted   <= running && (booted || valid);
    if (running) begin
      if (valid && booted && trap) begin
        isecheck_trap(pc, raw, expanded, 8'(ibex.core.exc_cause.lower_cause), shown.mem_addr);
      end else if (valid && booted) begin
        isecheck_show_source(8'(shown.rs1_addr), shown.rs1_rdata);
        isecheck_show_source(8'(shown.rs2_addr), shown.rs2_rdata);
        if (in_unit) isecheck_show_source(8'(shown.rs3_addr), shown.rs3_rdata);
        if (in_unit && |shown.mem_wmask) isecheck_show_access(1, shown.mem_addr, shown.mem_wdata);
        if (in_unit && |shown.mem_rmask) isecheck_show_access(0, shown.mem_addr, shown.mem_rdata);
        isecheck_retire(pc, raw, expanded, in_unit, shown.mem_addr, 8'(shown.rd_addr), shown.rd_wdata);
      end
      isecheck_tick(
        ibex.claimed, ibex.core.pc_id, ibex.insn, ibex.to_unit.rs1, ibex.to_unit.rs2, ibex.to_unit.rs3,
        ibex.to_unit.mem_rdata, ibex.to_unit.req_valid, ibex.to_unit.mem_ready, ibex.to_unit.mem_done);
    end
  end
endmodule
