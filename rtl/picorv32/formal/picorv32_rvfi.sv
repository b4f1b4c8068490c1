// PicoRV32 with the PCPI adapter, before a memory that answers anything at any time.
module isecheck_core #(
  parameter int XLEN    = 32,
  // 0 for a combinational unit. Any other value means a clocked one, of whatever latency.
  parameter int LATENCY = 0
) (
  `include "core_ports.svh"
);
  logic        any_ready, any_impatience;
  logic [31:0] any_data;

  isecheck_any #(34) choices ({any_ready, any_impatience, any_data});

  logic        pcpi_valid, pcpi_wr, pcpi_wait, pcpi_ready;
  logic [31:0] pcpi_insn, pcpi_rs1, pcpi_rs2, pcpi_rd;

  picorv32 #(.ENABLE_PCPI(1), .ENABLE_COUNTERS(0), .BARREL_SHIFTER(1), .CATCH_MISALIGN(0)) core (
    .clk(clk_i), .resetn(!rst_i), .mem_ready(any_ready), .mem_rdata(any_data), .irq('0),
    .pcpi_valid, .pcpi_insn, .pcpi_rs1, .pcpi_rs2, .pcpi_wr, .pcpi_rd, .pcpi_wait, .pcpi_ready,
    .rvfi_valid, .rvfi_insn, .rvfi_trap, .rvfi_rd_addr, .rvfi_rd_wdata,
    .rvfi_rs1_addr, .rvfi_rs1_rdata, .rvfi_rs2_addr, .rvfi_rs2_rdata
  );

  isecheck_pcpi_adapter #(.CLOCKED(LATENCY != 0)) adapter (
    .rst_ni      (!rst_i),
    .pcpi_valid_i(pcpi_valid),
    .pcpi_insn_i (pcpi_insn),
    .pcpi_rs1_i  (pcpi_rs1),
    .pcpi_rs2_i  (pcpi_rs2),
    .pcpi_wr_o   (pcpi_wr),
    .pcpi_rd_o   (pcpi_rd),
    .pcpi_wait_o (pcpi_wait),
    .pcpi_ready_o(pcpi_ready),
    .*
  );

  // Takes the place of pcpi_timeout. PicoRV32 traps after 16 cycles without pcpi_wait; this may do so
  // after one, which brings a trap within a short trace.
  (* keep *) logic gives_up;

  always_ff @(posedge clk_i) begin
    gives_up <= !rst_i && (core.pcpi_timeout_counter == '0 || core.pcpi_timeout_counter != '1 && any_impatience);
  end

  assign {offered_insn_o, unit_rs3_o, rvfi_rs3_addr, rvfi_rs3_rdata} = '0;
  assign {rvfi_rd_late, late_addr, late_wdata} = '0;

  // watch_one_entry.ys puts this entry of the register file on watched_value_o.
  (* keep *) wire [4:0] watched_index = watched_i;
endmodule
