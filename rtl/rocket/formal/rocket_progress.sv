// Watches that each instruction which enters Rocket's pipeline retires or traps.
//
// Rocket never holds an instruction after decode. It drops it and has it fetched again. So the claim has
// two halves: nothing is dropped unless it is asked for again or an older instruction turns the front end
// away, and once memory is prompt the dropping ends.
module isecheck_rocket_progress (
  input  logic clk_i, rst_i,
  output logic lost_o, stuck_o, resumes_o
);
  typedef struct packed {
    logic        valid;
    logic [31:0] pc, word;
  } entry_t;

  entry_t ex, mem, wb;

  wire redirects = core.io_imem_req_valid;
  // The front end may flag a word as one to be fetched again. That too passes down the pipeline.
  wire enters    = core.hooks.id_advance_i || core.hooks.id_valid_i && core.ibuf_io_inst_0_bits_replay && !redirects;
  wire finishes  = core.hooks.wb_retire_i || core.hooks.wb_trap_i;

  always_ff @(posedge clk_i) begin
    ex  <= '{valid: enters, pc: 32'(core.ibuf_io_pc), word: core.hooks.id_insn_i};
    mem <= ex;
    wb  <= mem;
    if (redirects && (mem.valid || wb.valid)) mem.valid <= 1'b0;
    if (redirects && !core.io_imem_req_bits_speculative && wb.valid) wb.valid <= 1'b0;
    if (rst_i) {ex.valid, mem.valid, wb.valid} <= '0;
  end

  assign lost_o = wb.valid && !(finishes ? core.hooks.wb_pc_i == wb.pc && core.hooks.wb_raw_insn_i == wb.word
                                         : redirects && 32'(core.io_imem_req_bits_pc) == wb.pc);

  // Cycles for what memory refused earlier to leave the pipeline, and for one instruction to pass through.
  localparam int Settling = 8, Passing = 4;

  wire prompt = !core.io_imem_resp_bits_replay && data_cache.req_ready && data_cache.ordered && !data_cache.any_nack &&
                data_cache.any_refill && core.div.any_finish;
  // After WFI, CEASE or PAUSE.
  wire rests  = core.csr_io_csr_stall || core.id_reg_pause;

  // Prompt cycles in a row in which nothing has finished. Once settled, it waits for a word to be fetched.
  logic [3:0] waited;

  always_ff @(posedge clk_i) begin
    if (rst_i || !prompt || rests || finishes) waited <= '0;
    else if (waited != Settling || core.hooks.id_valid_i) waited <= waited + 1'b1;
  end

  assign stuck_o   = waited >= Settling + Passing;
  assign resumes_o = waited > Settling && core.hooks.wb_retire_i;
endmodule
