// A unit for xpair that breaks one rule, chosen by Fault. With "by_operand", bits 11..4 of each
// request's rs1 give its number instead, so that one build serves a simulation of all.
module lawless_xpair #(
  parameter string Fault = "none"
) (
  input  logic        clk_i, rst_ni, req_valid_i, rsp_ready_i, mem_ready_i, mem_done_i,
  input  logic [31:0] insn_i, rs1_i, mem_rdata_i,
  output logic        req_ready_o, claim_o, rsp_valid_o, mem_valid_o, mem_write_o, rd_clear_o,
  output logic [31:0] rd_o, mem_addr_o, mem_wdata_o,
  output logic [63:0] state_pair_o
);
  logic [7:0] chosen_q;
  `define FAULT(name, number) wire name = Fault == `"name`" || (Fault == "by_operand" && chosen_q == number)
  `FAULT(answers_when_idle, 1);
  `FAULT(takes_when_stalled, 2);
  `FAULT(drops_answer, 3);
  `FAULT(answers_early, 4);
  `FAULT(repeats_access_when_idle, 5);
  `FAULT(overlaps_accesses, 6);
  `FAULT(withdraws_access, 7);
  `FAULT(makes_five_accesses, 8);
  `FAULT(clears_when_idle, 9);
  `FAULT(clears_without_rd, 10);
  `FAULT(changes_access, 11);
  `FAULT(stores_one_word, 12);
  `FAULT(changes_answer, 13);
  `FAULT(shows_wrong_state, 14);
  `FAULT(misses_a_word, 15);
  `FAULT(is_slow_on_zero, 16);
  `FAULT(answers_only_when_pushed, 17);
  `FAULT(never_takes_xor, 18);
  `undef FAULT

  typedef enum logic [1:0] {Idle, Offer, Wait, Answer} phase_e;
  phase_e           phase_q;
  logic [2:0]       count_q;
  logic             index_q, stalled_q, refused_q, waited_q, accessed_q;
  logic [31:0]      base_q;
  logic [1:0][31:0] pair_q;

  wire is_load  = insn_i ==? 32'b1000100_00000_?????_010_00000_0101011;
  wire is_store = insn_i ==? 32'b1000101_00000_?????_010_00000_0101011;
  wire is_xor   = insn_i ==? 32'b1000110_0000?_?????_110_?????_0101011;
  assign claim_o = is_load || is_store || (is_xor && !(misses_a_word && insn_i[11:7] == 7));

  wire idle      = phase_q == Idle;
  wire offered   = req_valid_i && claim_o;
  wire taken     = offered && req_ready_o;
  wire offering  = phase_q == Offer && !(withdraws_access && refused_q);
  wire answering = phase_q == Answer && !(drops_answer && stalled_q) &&
                   (!answers_only_when_pushed || offered || stalled_q);
  wire is_last   = count_q == (makes_five_accesses ? 4 : stores_one_word && mem_write_o ? 0 : 1);

  assign req_ready_o  = (idle || (takes_when_stalled && answering && is_xor)) &&
                        !(never_takes_xor && is_xor) && !(is_slow_on_zero && rs1_i == 0 && !waited_q);
  assign rsp_valid_o  = answering || (answers_when_idle && idle && insn_i == 0);
  assign rd_o         = pair_q[index_q] ^ 32'(changes_answer && stalled_q);
  assign rd_clear_o   = (clears_when_idle && idle && !taken) || (clears_without_rd && offering);
  assign mem_valid_o  = offering || (repeats_access_when_idle && idle && accessed_q && !req_valid_i);
  assign mem_addr_o   = base_q + {count_q[0], 2'b00} ^ {changes_access && refused_q, 31'b0};
  assign mem_wdata_o  = pair_q[count_q[0]];
  assign state_pair_o = pair_q ^ 64'(shows_wrong_state);

  always_ff @(posedge clk_i) begin
    stalled_q <= rst_ni && answering && !rsp_ready_i;
    refused_q <= rst_ni && offering && !mem_ready_i;
    waited_q  <= rst_ni && offered && !req_ready_o;
    if (!rst_ni) begin
      phase_q <= Idle;
      {pair_q, chosen_q, accessed_q} <= '0;
    end else if (taken) begin
      phase_q <= is_xor ? Answer : Offer;
      {chosen_q, base_q, count_q, index_q} <= {rs1_i[11:4], rs1_i, 3'd0, insn_i[20]};
      {mem_write_o, accessed_q} <= {is_store, !is_xor};
      if (is_xor) pair_q[insn_i[20]] <= pair_q[insn_i[20]] ^ rs1_i;
    end else if (offering && mem_ready_i) begin
      if (overlaps_accesses && mem_write_o && !is_last) count_q <= 1;
      else phase_q <= answers_early && mem_write_o && is_last ? Answer : Wait;
    end else if (phase_q == Wait && mem_done_i) begin
      phase_q <= is_last ? Answer : Offer;
      count_q <= is_last ? 0 : count_q + 1;
      if (!mem_write_o) pair_q[count_q[0]] <= mem_rdata_i;
    end else if (answering && rsp_ready_i) begin
      phase_q <= Idle;
    end
  end
endmodule
