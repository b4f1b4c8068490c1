// Joins Rocket's pipeline to the simulator: offers unknown words to the units, feeds them their
// operands through SCIE, and reports what retires. generator/hooks.fir connects the ports.
module isecheck_pipeline #(
  parameter int XLEN = 32
) (
  input  logic            clk_i,
  input  logic            rst_i,

  // Decode
  input  logic            id_valid_i,
  input  logic [31:0]     id_insn_i,
  input  logic            id_base_legal_i,
  input  logic            id_advance_i,
  input  logic            id_access_i,
  input  logic            id_rocc_busy_i,
  input  logic [4:0]      id_rs1_register_i,  // x0 if it is not read
  input  logic [4:0]      id_rs2_register_i,
  output logic [4:0]      id_rs3_register_o,
  input  logic [XLEN-1:0] id_rs3_i,
  input  logic [31:0]     scoreboard_i,
  output logic            id_refuse_o,
  output logic            id_execute_o,
  output logic            id_pipelined_o,
  output logic            id_like_multiply_o,
  output logic            id_reads_rs1_o,
  output logic            id_reads_rs2_o,
  output logic            id_writes_o,
  output logic            id_stall_o,
  output logic            id_load_use_o,

  // Execute. A path numbers the bypass that an operand took; "late" means that none can be taken.
  input  logic            ex_execute_i,
  input  logic            ex_pipelined_i,
  input  logic            ex_rocc_i,
  input  logic [31:0]     ex_insn_i,
  input  logic [XLEN-1:0] ex_rs1_i,
  input  logic [XLEN-1:0] ex_rs2_i,
  input  logic [1:0]      ex_rs1_path_i,
  input  logic [1:0]      ex_rs2_path_i,
  input  logic            ex_writes_i,
  input  logic            ex_late_i,
  output logic [XLEN-1:0] ex_result_o,

  // Memory
  input  logic            mem_writes_i,
  input  logic [4:0]      mem_rd_i,
  input  logic            mem_late_i,
  input  logic            mem_access_i,
  input  logic [XLEN-1:0] mem_value_i,
  output logic [XLEN-1:0] mem_result_o,

  // Write-back
  input  logic            wb_retire_i,
  input  logic            wb_trap_i,
  input  logic            wb_replay_i,
  input  logic [7:0]      wb_cause_i,
  input  logic [31:0]     wb_pc_i,
  input  logic [31:0]     wb_insn_i,
  input  logic [31:0]     wb_raw_insn_i,
  input  logic            wb_writes_i,
  input  logic            wb_late_i,
  input  logic            wb_access_i,
  input  logic            wb_unit_i,
  input  logic [XLEN-1:0] wb_value_i,
  input  logic [XLEN-1:0] wb_load_value_i,
  output logic [XLEN-1:0] wb_result_o,

  // The register file's write port, and one for rd + 1
  input  logic            rf_write_i,
  input  logic            rf_late_i,
  input  logic [4:0]      rf_rd_i,
  input  logic [XLEN-1:0] rf_value_i,
  output logic [4:0]      rf_second_o,
  output logic [XLEN-1:0] rf_second_value_o
);
  import isecheck_dpi_pkg::*;

  /* verilator lint_off UNUSEDSIGNAL */  // DPI has no narrower integers.
  route_t route;
  /* verilator lint_on UNUSEDSIGNAL */
  logic   id_custom;

  // Rocket's own decoder hands these four opcodes to RoCC.
  assign id_custom = id_insn_i[6:0] inside {7'h0b, 7'h2b, 7'h5b, 7'h7b};

  always_comb begin
    route = '0;
    if (id_valid_i && id_insn_i[1:0] == 2'b11 && (!id_base_legal_i || id_custom)) begin
      route = isecheck_decode(id_insn_i);
    end
  end

  assign id_refuse_o        = route.refuse;
  assign id_execute_o       = route.execute;
  assign id_pipelined_o     = route.pipelined;
  assign id_like_multiply_o = route.like_multiply;
  assign id_reads_rs1_o     = route.reads[0];
  assign id_reads_rs2_o     = route.reads[1];
  assign id_writes_o        = route.writes;
  assign id_rs3_register_o  = route.reads_rd ? id_insn_i[11:7] : id_insn_i[31:27];

  logic [XLEN-1:0] ex_rs3;
  logic [1:0]      ex_rs3_path;
  logic            awaits_rs3;

  isecheck_third_operand #(.XLEN(XLEN)) third_operand (
    .id_reads_i   (route.reads[2]),
    .id_register_i(id_rs3_register_o),
    .id_value_i   (id_rs3_i),
    .id_stall_o   (awaits_rs3),
    .ex_rd_i      (ex_insn_i[11:7]),
    .wb_rd_i      (wb_insn_i[11:7]),
    .ex_value_o   (ex_rs3),
    .ex_path_o    (ex_rs3_path),
    .*
  );

  /* verilator lint_off UNUSEDSIGNAL */  // RV32 takes the low halves.
  longint unsigned ex_result, mem_result, wb_result, ex_second, mem_second, wb_second;
  /* verilator lint_on UNUSEDSIGNAL */
  logic            awaits_second;

  assign ex_result_o  = ex_result[XLEN-1:0];
  assign mem_result_o = mem_result[XLEN-1:0];
  assign wb_result_o  = wb_result[XLEN-1:0];

  isecheck_second_result #(.XLEN(XLEN)) second_result (
    .id_second_i       (route.pair ? id_insn_i[11:7] + 5'd1 : 5'd0),
    .id_sources_i      ({route.reads[2] ? id_rs3_register_o : 5'd0, id_rs2_register_i, id_rs1_register_i}),
    .id_pipelined_i    (route.pipelined),
    .id_like_multiply_i(route.like_multiply),
    .id_stall_o        (awaits_second),
    .ex_second_i       (ex_second[XLEN-1:0]),
    .mem_second_i      (mem_second[XLEN-1:0]),
    .wb_second_i       (wb_second[XLEN-1:0]),
    .ex_rd_i           (ex_insn_i[11:7]),
    .wb_rd_i           (wb_insn_i[11:7]),
    .*
  );

  // Rocket leaves it to a fence to order a RoCC instruction's accesses before its own later ones.
  // Here such an instruction brings the fence with it.
  logic fenced;

  always_ff @(posedge clk_i) fenced <= id_advance_i && route.accesses || fenced && id_rocc_busy_i && !rst_i;

  assign id_stall_o = awaits_rs3 || awaits_second || fenced && id_rocc_busy_i && id_access_i;

  // Follows each RoCC instruction from execute, to report those that do not retire.
  logic [31:0] mem_insn, wb_insn;
  logic        mem_rocc, wb_rocc, mem_replayed, wb_replayed;

  always_ff @(posedge clk_i) begin
    {mem_rocc, wb_rocc} <= rst_i ? 2'b0 : {ex_rocc_i, mem_rocc};
    if (ex_rocc_i) {mem_insn, mem_replayed} <= {ex_insn_i, wb_replay_i};
    if (mem_rocc) {wb_insn, wb_replayed} <= {mem_insn, mem_replayed || wb_replay_i};
    if (wb_rocc && !wb_retire_i && !rst_i) isecheck_rocc_cancelled(wb_insn, wb_replayed || wb_replay_i);
  end

  // A clocked unit's outputs change with its state, which Verilator cannot see: `phase` stands in.
  bit has_pipelined, phase;

  initial has_pipelined = isecheck_has_pipelined();

  always_comb begin
    {ex_result, ex_second} = '0;
    if (ex_execute_i) begin
      isecheck_execute(ex_insn_i, 64'(ex_rs1_i), 64'(ex_rs2_i), 64'(ex_rs3),
                       {2'b0, ex_rs3_path, ex_rs2_path_i, ex_rs1_path_i}, ex_result, ex_second);
    end
  end

  always_comb begin
    {mem_result, wb_result, mem_second, wb_second} = '0;
    if (has_pipelined) begin
      isecheck_pipelined_settle(
        phase, ex_pipelined_i && !rst_i, ex_insn_i, 64'(ex_rs1_i), 64'(ex_rs2_i), 64'(ex_rs3),
        {2'b0, ex_rs3_path, ex_rs2_path_i, ex_rs1_path_i}, mem_result, wb_result, mem_second, wb_second);
    end
  end

  always_ff @(posedge clk_i) begin
    phase <= !phase;
    if (has_pipelined) isecheck_pipelined_tick();
    if (!rst_i) begin
      if (wb_retire_i) begin
        isecheck_retire(wb_pc_i, wb_raw_insn_i, wb_insn_i, wb_unit_i, wb_access_i,
                        32'(wb_value_i), wb_writes_i && wb_late_i,
                        rf_write_i && !rf_late_i ? 8'(rf_rd_i) : 8'd0, 64'(rf_value_i),
                        8'(rf_second_o), 64'(rf_second_value_o));
      end else if (wb_trap_i) begin
        isecheck_trap(wb_pc_i, wb_raw_insn_i, wb_insn_i, wb_cause_i, 32'(wb_value_i));
      end
      if (rf_write_i && rf_late_i) isecheck_late_write(8'(rf_rd_i), 64'(rf_value_i));
    end
  end
endmodule
