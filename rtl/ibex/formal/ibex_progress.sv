// Watches that each instruction which reaches Ibex's decode stage retires or traps.
module isecheck_ibex_progress (
  input  logic       clk_i, rst_i,
  input  logic [1:0] in_unit_i,
  output logic       lost_o, stuck_o, resumes_o
);
  // A division takes the longest.
  localparam int Longest = 37;

  // An instruction came in an earlier cycle, and has not finished.
  logic        held;
  logic [31:0] held_word;

  wire arrives  = ibex.core.instr_valid_id && ibex.core.instr_new_id;
  wire finishes = ibex.core.rvfi_id_done;
  wire stays    = !rst_i && (arrives || held) && !finishes;

  assign lost_o = held && (arrives || !ibex.core.instr_valid_id || ibex.insn != held_word);

  wire bus_delays  = (ibex.data_req_o || gen_bus[1].bus.outstanding_o != 0) &&
                     !(ibex.data_req_o && ibex.data_gnt_i) && !ibex.data_rvalid_i;
  wire unit_delays = (ibex.req_valid || in_unit_i != 0) && !ibex.from_unit.rsp_valid;

  // The cycles that it has spent here, less those in which the data bus or the unit kept it waiting.
  logic [5:0] waited;
  logic       was_delayed;

  always_ff @(posedge clk_i) begin
    held        <= stays;
    held_word   <= ibex.insn;
    waited      <= stays ? waited + 6'(!bus_delays && !unit_delays) : '0;
    was_delayed <= stays && (was_delayed || bus_delays);
  end

  assign stuck_o   = waited >= Longest;
  assign resumes_o = was_delayed && finishes;
endmodule
