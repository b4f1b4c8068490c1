// xoodyak.xorrol as a state machine that latches its operands, and uses one in each of two
// cycles. `Fault` plants one fault.
module machine_unit #(
  parameter string Fault = "none"
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        req_valid_i,
  output logic        req_ready_o,
  input  logic [31:0] insn_i,
  input  logic [31:0] rs1_i,
  input  logic [31:0] rs2_i,
  output logic        claim_o,
  output logic        rsp_valid_o,
  input  logic        rsp_ready_i,
  output logic [31:0] rd_o
);
  typedef enum logic [2:0] {Idle, First, Second, Done, Again} state_e;
  state_e      state_d, state_q;
  logic [31:0] a_q, b_q, b;
  logic [16:0] served_q;
  logic        decoded, start, worn, zero_q, rare_q, stale_q;

  assign decoded     = insn_i[31:25] == 7'b0100000 && insn_i[6:0] == 7'b0101011 &&
                       (insn_i[14:12] == 3'b111 || Fault == "ignores_funct3");
  assign claim_o     = decoded && (Fault != "claims_when_idle" || state_q == Idle);
  assign req_ready_o = state_q == Idle && Fault != "never_ready";
  assign rsp_valid_o = state_q == Done || state_q == Again;
  assign start       = req_valid_i && req_ready_o && (decoded || Fault == "answers_unclaimed");
  assign worn        = served_q == 17'd100_000;
  assign b           = Fault == "reads_late" ? rs2_i : b_q;

  always_comb begin
    state_d = state_q;
    case (state_q)
      Idle:    if (start) state_d = First;
      First:   state_d = Fault == "early_on_zero" && zero_q ? Done : Second;
      Second:  if (Fault != "never_answers") state_d = Fault == "worn_handshake" && worn ? Idle : Done;
      Done:    if (rsp_ready_i || Fault == "drops") state_d = Fault == "twice" ? Again : Idle;
      default: if (rsp_ready_i) state_d = Idle;
    endcase
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      state_q  <= Idle;
      served_q <= '0;
    end else begin
      state_q  <= state_d;
      served_q <= served_q + 17'(start);
    end
  end

  always_ff @(posedge clk_i) begin
    // Set from the middle of a request to its end, so a reset in between leaves it set.
    if (state_q == First) stale_q <= 1'b1;
    if (state_q == Done) stale_q <= 1'b0;

    if (start) {a_q, b_q, zero_q, rare_q} <= {rs1_i, rs2_i, rs2_i == 0, rs2_i == 32'hdead_beef};
    if (state_q == First) begin
      rd_o <= {a_q[26:0], a_q[31:27]} ^ 32'(Fault == "survives_reset" && stale_q);
    end
    if (state_q == Second) rd_o <= rd_o ^ {b[17:0], b[31:18]};
    // No fault: a shortcut on a flag that random operands never set.
    if (state_q == Second && Fault == "none" && rare_q) rd_o <= rd_o ^ 32'h6fbb_f7ab;
    if (state_q == Second && Fault == "one_pair" && {a_q, b_q} == 64'h0123_4567_89ab_cdef) rd_o <= '0;
    if (state_q == Second && Fault == "worn_result" && worn) rd_o <= '0;
    if (state_q == Second && Fault == "twentieth" && served_q == 20) rd_o <= '0;
    if (state_q == Done && Fault == "decays") rd_o <= rd_o >> 1;
  end

  logic unused_register_numbers;
  assign unused_register_numbers = ^{insn_i[24:15], insn_i[11:7]};
endmodule
