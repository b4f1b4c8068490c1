// Rocket's pipeline and the glue that is simulated, with an RVFI port. Free models stand around it.
module isecheck_core #(
  parameter int XLEN    = 32,
  // 0 for a combinational unit, which sits in the execute stage.
  parameter int LATENCY = 0
) (
  `include "induction_ports.svh"
  `include "core_ports.svh"
);
  logic            any_fetch_valid, any_fetch_replay, any_taken, any_branch_index;
  logic [31:0]     any_word;
  logic [XLEN-1:0] any_pc, any_result;

  isecheck_any #(36 + 2 * XLEN) choices (
    {any_fetch_valid, any_fetch_replay, any_taken, any_branch_index, any_word, any_pc, any_result}
  );

  logic            req_valid, req_ready, s1_kill, s2_nack, s2_fault;
  logic            resp_valid, resp_replay, resp_has_data, replay_next, ordered, released, granted;
  logic [6:0]      req_tag, resp_tag;
  logic [4:0]      req_cmd;
  logic [1:0]      req_size;
  logic [XLEN-1:0] resp_data, resp_bypass;

  isecheck_any_data_cache #(.XLEN(XLEN)) data_cache (.*);

  Rocket core (
    .clock                             (clk_i),
    .reset                             (rst_i),
    .io_imem_resp_valid                (any_fetch_valid && !rst_i),
    .io_imem_resp_bits_btb_taken       (any_taken),
    .io_imem_resp_bits_btb_bridx       (any_branch_index),
    .io_imem_resp_bits_pc              (any_pc),
    .io_imem_resp_bits_data            (any_word),
    .io_imem_resp_bits_xcpt_ae_inst    (1'b0),
    .io_imem_resp_bits_replay          (any_fetch_replay),
    .io_dmem_req_valid                 (req_valid),
    .io_dmem_req_ready                 (req_ready),
    .io_dmem_req_bits_tag              (req_tag),
    .io_dmem_req_bits_cmd              (req_cmd),
    .io_dmem_req_bits_size             (req_size),
    .io_dmem_s1_kill                   (s1_kill),
    .io_dmem_s2_nack                   (s2_nack),
    .io_dmem_s2_xcpt_ma_ld             (1'b0),
    .io_dmem_s2_xcpt_ma_st             (1'b0),
    .io_dmem_s2_xcpt_pf_ld             (1'b0),
    .io_dmem_s2_xcpt_pf_st             (1'b0),
    .io_dmem_s2_xcpt_ae_ld             (s2_fault),
    .io_dmem_s2_xcpt_ae_st             (1'b0),
    .io_dmem_resp_valid                (resp_valid),
    .io_dmem_resp_bits_tag             (resp_tag),
    .io_dmem_resp_bits_data            (resp_data),
    .io_dmem_resp_bits_replay          (resp_replay),
    .io_dmem_resp_bits_has_data        (resp_has_data),
    .io_dmem_resp_bits_data_word_bypass(resp_bypass),
    .io_dmem_replay_next               (replay_next),
    .io_dmem_ordered                   (ordered),
    .io_dmem_perf_release              (released),
    .io_dmem_perf_grant                (granted),
    .io_rocc_cmd_ready                 (1'b1),
    .io_rocc_resp_valid                (1'b0),
    .io_rocc_busy                      (1'b0)
  );

  assign offered_insn_o   = core.hooks.id_insn_i;
  assign unit_insn_o      = core.hooks.ex_insn_i;
  assign unit_rs1_o       = core.hooks.ex_rs1_i;
  assign unit_rs2_o       = core.hooks.ex_rs2_i;
  assign unit_rs3_o       = core.hooks.ex_rs3;
  assign unit_req_valid_o = LATENCY == 0 ? core.hooks.ex_execute_i : core.hooks.ex_pipelined_i && !rst_i;
  assign unit_rsp_ready_o = 1'b1;

  // The glue's DPI calls find these functions by upward name resolution. A function cannot hold the
  // unit, so each answers only if its arguments are what the unit is wired to.
  function automatic logic is_wired(logic [31:0] insn, logic [63:0] rs1, rs2, rs3);
    return insn == unit_insn_o && XLEN'(rs1) == unit_rs1_o && XLEN'(rs2) == unit_rs2_o &&
           XLEN'(rs3) == unit_rs3_o;
  endfunction

  function automatic logic [15:0] isecheck_decode(logic [31:0] insn);
    isecheck_dpi_pkg::route_t route = '0;
    if (offered_claim_i && insn == offered_insn_o) begin
      route.reads         = offered_reads_i[2:0];
      route.reads_rd      = offered_reads_i[3];
      route.execute       = LATENCY == 0;
      route.pipelined     = LATENCY != 0;
      route.like_multiply = LATENCY == 2;
      route.writes        = 1'b1;
    end else begin
      route.refuse = 1'b1;
    end
    return route;
  endfunction

  function automatic void isecheck_execute(
    input logic [31:0] insn, logic [63:0] rs1, rs2, rs3, logic [7:0] paths,
    output longint unsigned result, second);
    result = is_wired(insn, rs1, rs2, rs3) ? unit_rd_i : any_result;
    second = '0;
  endfunction

  function automatic void isecheck_pipelined_settle(
    input logic phase, valid, logic [31:0] insn, logic [63:0] rs1, rs2, rs3, logic [7:0] paths,
    output longint unsigned mem_result, wb_result, mem_second, wb_second);
    logic answers = is_wired(insn, rs1, rs2, rs3) && valid == unit_req_valid_o && unit_rsp_valid_i;
    mem_result = LATENCY == 1 && answers ? unit_rd_i : any_result;
    wb_result  = LATENCY == 2 && answers ? unit_rd_i : any_result;
    mem_second = '0;
    wb_second  = '0;
  endfunction

  function automatic bit isecheck_has_pipelined();
    return LATENCY != 0;
  endfunction

  function automatic void isecheck_pipelined_tick();
  endfunction
  function automatic void isecheck_rocc_cancelled(int insn, bit replayed);
  endfunction
  function automatic void isecheck_retire(int pc, raw, expanded, bit unit, access, int address, bit late,
                                          byte written, longint value, byte second, longint second_value);
  endfunction
  function automatic void isecheck_trap(int pc, raw, expanded, byte cause, int address);
  endfunction
  function automatic void isecheck_late_write(byte rd, longint value);
  endfunction

  // Operands as the unit saw them follow their instruction, which never stalls after execute.
  logic [3*XLEN-1:0] mem_operands, wb_operands;
  logic [2:0][4:0]   rs3_registers;
  logic              writes, is_late;

  assign writes  = core.hooks.rf_write_i && !core.hooks.rf_late_i;
  assign is_late = core.hooks.wb_retire_i && core.hooks.wb_writes_i && core.hooks.wb_late_i;

  always_ff @(posedge clk_i) begin
    mem_operands <= {unit_rs3_o, unit_rs2_o, unit_rs1_o};
    wb_operands  <= mem_operands;
    {rvfi_rs3_rdata, rvfi_rs2_rdata, rvfi_rs1_rdata} <= wb_operands;

    rvfi_valid    <= !rst_i && (core.hooks.wb_retire_i || core.hooks.wb_trap_i);
    rvfi_trap     <= core.hooks.wb_trap_i;
    rvfi_insn     <= core.hooks.wb_raw_insn_i;
    rvfi_rs1_addr <= core.hooks.wb_insn_i[19:15];
    rvfi_rs2_addr <= core.hooks.wb_insn_i[24:20];
    {rvfi_rs3_addr, rs3_registers} <= {rs3_registers, core.hooks.id_rs3_register_o};
    rvfi_rd_late  <= is_late;
    rvfi_rd_addr  <= is_late ? core.hooks.wb_insn_i[11:7] : writes ? core.hooks.rf_rd_i : '0;
    late_addr     <= !rst_i && core.hooks.rf_write_i && core.hooks.rf_late_i ? core.hooks.rf_rd_i : '0;
    late_wdata    <= core.hooks.rf_value_i;
  end

  // Both kinds of write use one port of the register file.
  assign rvfi_rd_wdata = rvfi_rd_addr == '0 ? '0 : late_wdata;

  isecheck_rocket_progress progress (.*);
  isecheck_rocket_helpers #(.XLEN(XLEN), .LATENCY(LATENCY)) helpers (
    .unit_req_valid_i(unit_req_valid_o), .ex_operands({unit_rs3_o, unit_rs2_o, unit_rs1_o}), .*
  );

  // watch_one_entry.ys puts this entry of the register file on watched_value_o. Register n is at 31 - n.
  (* keep *) wire [4:0] watched_index = ~watched_i;
endmodule
