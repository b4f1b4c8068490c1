// Invariants of Rocket's pipeline, which make the checks inductive. They are proved along with the checks.
//
// The induction spans more cycles than an instruction spends after decode, so it sees for itself how each
// was decoded. What it needs is the state that lasts longer, and where an operand stands in each stage.
module isecheck_rocket_helpers #(
  parameter int XLEN    = 32,
  parameter int LATENCY = 0
) (
  input  logic              clk_i, rst_i,
  input  logic [15:0]       cycle_i,
  input  logic [4:0]        watched_i,
  input  logic [XLEN-1:0]   expected_i,
  input  logic              unsettled_i,
  input  logic [1:0]        in_unit_i,
  input  logic              unit_req_valid_i, unit_req_ready_i, unit_claim_i, unit_rsp_valid_i,
  input  logic [3*XLEN-1:0] ex_operands, mem_operands, wb_operands,
  output logic [31:0]       broken_helpers_o,
  output logic              unit_mistimed_o
);
  function automatic logic [31:0] only(logic valid, logic [4:0] register);
    return valid ? 32'b1 << register & ~32'b1 : '0;
  endfunction

  // Late results

  wire [31:0] scoreboard = core.hooks.scoreboard_i & ~32'b1;
  // A division starts in execute, but enters the scoreboard only as it retires.
  wire mem_divides = core.mem_reg_valid && core.mem_ctrl_div;
  wire wb_divides  = core.wb_reg_valid && core.wb_ctrl_div;
  logic division_is_new;

  always_ff @(posedge clk_i) division_is_new <= core.div_io_req_valid && core.div_io_req_ready;

  wire        late_load   = data_cache.waiting || data_cache.resp_replay;
  wire        late_divide = core.div.busy && !division_is_new && !wb_divides;
  wire [31:0] loading     = only(late_load, data_cache.waiting_tag[5:1]);
  wire [31:0] dividing    = only(late_divide, core.div.io_resp_bits_tag);

  wire ScoreboardHoldsLateResults = scoreboard == (loading | dividing) && (loading & dividing) == '0;
  wire ChecksAwaitTheScoreboard   = unsettled_i == (watched_i == '0 || scoreboard[watched_i]);
  wire LateLoadIsAnsweredOnce     = !(data_cache.waiting && data_cache.resp_replay) &&
                                    !(late_load && data_cache.waiting_tag[0]);
  wire DividerAnswersWhileBusy    = !core.div.io_resp_valid || core.div.busy && !division_is_new;
  wire DividerHasItsInstruction   =
      (!wb_divides || core.div.busy && !division_is_new && core.div.io_resp_bits_tag == core.wb_waddr) &&
      (!mem_divides || core.take_pc_wb || division_is_new && core.div.io_resp_bits_tag == core.mem_waddr);

  // Each stage, seen as the next cycle will be if the older instructions go on.

  wire wb_lives  = core.wb_reg_valid;
  wire mem_lives = core.mem_reg_valid && !core.take_pc_wb && !core.mem_reg_xcpt;
  wire ex_lives  = !core.ctrl_killx && !core.ex_reg_xcpt && !core.mem_reg_replay &&
                   !(core.mem_reg_valid && (core.ctrl_killm || core.mem_reg_flush_pipe));

  wire [31:0] late_after_wb  = scoreboard | only(core.wb_wen && core.wb_set_sboard, core.wb_waddr);
  wire [31:0] late_after_mem = late_after_wb |
                               only(mem_lives && core.mem_ctrl_wxd && (core.mem_ctrl_mem || core.mem_ctrl_div), core.mem_waddr);

  wire OnlyRetirementFlushes    = !core.wb_reg_flush_pipe || core.wb_reg_valid;
  wire WritersFollowLateResults = !(wb_lives && core.wb_ctrl_wxd && scoreboard[core.wb_waddr]) &&
                                  !(mem_lives && core.mem_ctrl_wxd && late_after_wb[core.mem_waddr]) &&
                                  !(ex_lives && core.ex_ctrl_wxd && late_after_wb[core.ex_waddr]);

  // For each of rs3, rs2 and rs1 of the unit's instruction in a stage, whether it is the watched register.
  logic [2:0] ex_reads, mem_reads, wb_reads;

  always_ff @(posedge clk_i) begin
    ex_reads <= core.hooks.route.reads & {core.hooks.id_rs3_register_o == watched_i,
                                          core.id_raddr2 == watched_i, core.id_raddr1 == watched_i};
    {wb_reads, mem_reads} <= {mem_reads, ex_reads};
  end

  function automatic logic are_all(logic [2:0] reads, logic [2:0][XLEN-1:0] operands, logic [XLEN-1:0] value);
    return (reads & {operands[2] != value, operands[1] != value, operands[0] != value}) == '0;
  endfunction

  wire wb_writes  = watched_i != '0 && core.rf_wen && core.rf_waddr == watched_i;
  wire mem_writes = watched_i != '0 && core.mem_reg_valid && core.mem_ctrl_wxd && core.mem_waddr == watched_i;
  wire [XLEN-1:0] after_wb  = wb_writes ? core.rf_wdata : expected_i;
  wire [XLEN-1:0] after_mem = mem_writes ? core.mem_reg_wdata : after_wb;

  wire ReadersFollowLateResults = !(wb_lives && wb_reads != '0 && scoreboard[watched_i]) &&
                                  !(mem_lives && mem_reads != '0 && late_after_wb[watched_i]) &&
                                  !(ex_lives && ex_reads != '0 && late_after_mem[watched_i]);
  wire OperandsAreRightInExecute   = !ex_lives || are_all(ex_reads, ex_operands, after_mem);
  wire OperandsAreRightInMemory    = !mem_lives || are_all(mem_reads, mem_operands, after_wb);
  wire OperandsAreRightInWriteback = !wb_lives || are_all(wb_reads, wb_operands, expected_i);

  // The unit. Bit n is for a request that it took n cycles ago.

  logic [2:1] took;
  wire  [2:0] taken = {took, unit_req_valid_i && unit_req_ready_i && unit_claim_i};

  always_ff @(posedge clk_i) took <= rst_i ? '0 : taken[1:0];

  assign unit_mistimed_o = unit_req_valid_i && !unit_req_ready_i || unit_rsp_valid_i != taken[LATENCY];

  wire RequestsAreCounted = in_unit_i == 2'(LATENCY >= 1 && taken[1]) + 2'(LATENCY >= 2 && taken[2]);

  // What the harness never gives rise to.

  wire NoFetchFaultIsBuffered = !(core.ibuf.nBufValid && core.ibuf.buf__xcpt_ae_inst);
  wire RoccIsIdle             = !core.hooks.fenced && !core.rocc_blocked;
  wire NoPairIsWritten        = {core.hooks.second_result.ex.register, core.hooks.second_result.mem.register,
                                 core.hooks.second_result.wb.register} == '0;
  wire NothingInterrupts      = !core.csr_io_interrupt && !core.ex_reg_xcpt_interrupt && !core.mem_reg_xcpt_interrupt;

  // While memory is prompt, what it refused earlier drains away.

  wire replays = core.ex_reg_replay || core.mem_reg_replay || core.wb_reg_replay;

  wire LateResultsArrive = (progress.waited < 2 || !late_load) && (progress.waited < 4 || !late_divide);
  wire ReplaysEnd        = (progress.waited < 4 || !(core.ibuf.nBufValid && core.ibuf.buf__replay)) &&
                           (progress.waited < 7 || !replays);

  // Rocket's stages have no reset of their own.

  wire ResetEmptiesEachStage = !rst_i || (cycle_i < 1 || !core.ibuf.nBufValid) &&
                                         (cycle_i < 2 || !core.ex_pc_valid && !core.ex_reg_xcpt) &&
                                         (cycle_i < 3 || !core.mem_pc_valid && !core.mem_reg_xcpt);

  // Reports take the names from this list. In reset, only the last counts.
  assign broken_helpers_o = (rst_i ? 32'b1 : '1) & 32'({
    !ScoreboardHoldsLateResults, !ChecksAwaitTheScoreboard, !LateLoadIsAnsweredOnce, !DividerAnswersWhileBusy,
    !DividerHasItsInstruction, !OnlyRetirementFlushes, !WritersFollowLateResults, !ReadersFollowLateResults,
    !OperandsAreRightInExecute, !OperandsAreRightInMemory, !OperandsAreRightInWriteback, !RequestsAreCounted,
    !NoFetchFaultIsBuffered, !RoccIsIdle, !NoPairIsWritten, !NothingInterrupts, !LateResultsArrive, !ReplaysEnd,
    !ResetEmptiesEachStage
  });
endmodule
