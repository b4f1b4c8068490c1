// Invariants of Ibex, which make the checks inductive. They are proved along with the checks.
//
// Ibex holds an instruction in decode until it is done. So most of these say that whatever is under way
// belongs to that instruction.
module isecheck_ibex_helpers
  import ibex_pkg::*;
(
  input  logic         rst_i,
  input  logic [4:0]   watched_i,
  input  logic [31:0]  expected_i,
  input  logic         unsettled_i,
  input  logic [1:0]   in_unit_i,
  input  logic         oldest_is_chosen_i, has_rs3_i,
  input  logic [127:0] chosen_request_i,
  output logic [31:0]  broken_helpers_o,
  output logic         unit_mistimed_o
);
  `define ID      ibex.core.id_stage_i
  `define CONTROL ibex.core.id_stage_i.controller_i
  `define LSU     ibex.core.load_store_unit_i
  `define MULTDIV ibex.core.ex_block_i.gen_multdiv_fast.multdiv_i
  `define FIFO    ibex.core.if_stage_i.gen_prefetch_buffer.prefetch_buffer_i.fifo_i

  // Fetch and control

  wire valid   = ibex.core.instr_valid_id;
  wire decodes = valid && `CONTROL.ctrl_fsm_cs == DECODE;
  // Past the first cycle of a load, store, multiplication, division, branch or jump.
  wire goes_on = `ID.id_fsm_q;

  wire NoFetchFaultIsBuffered = (`FIFO.valid_q & `FIFO.err_q) == '0 && `FIFO.valid_q inside {0, 1, 3, 7} &&
                                !(valid && ibex.core.instr_fetch_err);
  wire CopiesOfTheWordAgree   = !valid || ibex.core.instr_rdata_alu_id == ibex.insn &&
      (ibex.core.instr_is_compressed_id ? ibex.core.instr_rdata_c_id[1:0] != 2'b11
                                        : ibex.insn[1:0] == 2'b11 && !ibex.core.illegal_c_insn_id);
  wire NothingInterrupts      = !`CONTROL.debug_mode_q && !`CONTROL.do_single_step_q &&
                                !`CONTROL.enter_debug_mode_prio_q && !ibex.core.debug_single_step &&
                                !ibex.core.debug_ebreakm && !ibex.core.debug_ebreaku &&
                                `CONTROL.ctrl_fsm_cs inside {RESET, BOOT_SET, WAIT_SLEEP, SLEEP, FIRST_FETCH, DECODE, FLUSH};
  wire DecodeHoldsOneWord     = progress.held == (decodes && !ibex.core.instr_new_id) &&
                                (!valid || decodes || `CONTROL.ctrl_fsm_cs == FLUSH && !ibex.core.instr_new_id);
  wire HeldWordHasNotWritten  = !progress.held || ibex.core.rvfi_rd_addr_q == '0 && (goes_on || ibex.claimed);
  wire OnlyLongWordsGoOn      = !goes_on || progress.held &&
                                (`ID.lsu_req_dec || `ID.multdiv_en_dec || `ID.branch_in_dec || `ID.jump_in_dec);

  // The load/store unit, the multiplier and the divider. `left` bounds the cycles that a word still needs.

  wire accesses = goes_on && `ID.lsu_req_dec;
  logic [1:0] responses;
  logic [5:0] left;

  always_comb begin
    case (`LSU.ls_fsm_cs)
      0:       {responses, left} = {2'(accesses), 6'd1};  // IDLE
      1:       {responses, left} = {2'd0, 6'd4};          // WAIT_GNT_MIS
      2:       {responses, left} = {2'd1, 6'd3};          // WAIT_RVALID_MIS
      3:       {responses, left} = {2'd0, 6'd2};          // WAIT_GNT
      default: {responses, left} = {2'd2, 6'd2};          // WAIT_RVALID_MIS_GNTS_DONE
    endcase
    if (`ID.mult_en_dec) left = 6'd4 - 6'(`MULTDIV.gen_mult_fast.mult_state_q);
    if (`ID.div_en_dec) begin
      // Three states come before the loop, MD_COMP, and three after it.
      if (`MULTDIV.md_state_q < 3)       left = 6'd37 - 6'(`MULTDIV.md_state_q);
      else if (`MULTDIV.md_state_q == 3) left = 6'd3 + 6'(`MULTDIV.div_counter_q);
      else                               left = 6'd7 - 6'(`MULTDIV.md_state_q);
    end
  end

  wire AccessBelongsToTheWord  = gen_bus[1].bus.outstanding_o == responses && !`LSU.pmp_err_q &&
                                 (`LSU.ls_fsm_cs == 0 || accesses && `LSU.ls_fsm_cs <= 4);
  wire ProductBelongsToTheWord = (`MULTDIV.gen_mult_fast.mult_state_q != 0) == (goes_on && `ID.mult_en_dec);
  wire DivisionBelongsToTheWord = (`MULTDIV.md_state_q != 0) == (goes_on && `ID.div_en_dec) &&
                                  `MULTDIV.md_state_q != 7 && !(`MULTDIV.md_state_q == 3 && `MULTDIV.div_counter_q == 0);
  wire WordEndsInTime          = goes_on ? 7'(progress.waited) + 7'(left) <= 7'd37 : progress.waited == '0;

  // The unit

  isecheck_ibex_pkg::operands_t kept;
  assign kept = ibex.unit_operands;

  wire waiting = ibex.gen_unit.port.waiting_q;

  function automatic logic is_read(logic [4:0] field, register, logic [31:0] value);
    return register == field && (register != watched_i || value == expected_i);
  endfunction

  assign unit_mistimed_o = ibex.from_unit.rsp_valid && in_unit_i == 0 && !ibex.taken;

  wire NoResultIsLate          = unsettled_i == (watched_i == '0);
  wire RequestBelongsToTheWord = in_unit_i == 2'(waiting) && !ibex.gen_unit.port.access_q &&
                                 (!waiting || progress.held && ibex.claimed);
  wire OperandsAreKept         = !waiting || is_read(ibex.rf_raddr[0], kept.rs1_addr, kept.rs1_rdata) &&
                                             is_read(ibex.rf_raddr[1], kept.rs2_addr, kept.rs2_rdata) &&
                                             is_read(ibex.rf_raddr[2], kept.rs3_addr, kept.rs3_rdata) &&
                                             kept.rd_addr == '0 && kept.rd_wdata == '0;
  wire ChosenRequestIsMarked   = !waiting || oldest_is_chosen_i ==
      (chosen_request_i == {ibex.insn, kept.rs1_rdata, kept.rs2_rdata, has_rs3_i ? kept.rs3_rdata : 32'b0});

  // The renaming register file. Place 32 stands for the spare register.

  logic HomesAreDistinct;

  if (`RENAMING) begin : gen_renaming
    logic [5:0] home[1:32];

    always_comb begin
      HomesAreDistinct = 1'b1;
      for (int i = 1; i <= 32; i++) begin
        home[i] = i == 32 ? ibex.gen_renaming.registers.spare_q : ibex.gen_renaming.registers.home[i % 32];
        HomesAreDistinct &= home[i] != 0 && home[i] <= 32;
        for (int j = 1; j < i; j++) HomesAreDistinct &= home[i] != home[j];
      end
    end
  end else begin : gen_plain
    assign HomesAreDistinct = 1'b1;
  end

  // Reports take the names from this list.
  assign broken_helpers_o = rst_i ? '0 : 32'({
    !NoFetchFaultIsBuffered, !CopiesOfTheWordAgree, !NothingInterrupts, !DecodeHoldsOneWord,
    !HeldWordHasNotWritten, !OnlyLongWordsGoOn, !AccessBelongsToTheWord, !ProductBelongsToTheWord,
    !DivisionBelongsToTheWord, !WordEndsInTime, !NoResultIsLate, !RequestBelongsToTheWord, !OperandsAreKept,
    !ChosenRequestIsMarked, !HomesAreDistinct
  });
endmodule
