// FAULT: 1 counts a call to xacc, 2 forgets `word` when idle for long, 3 sometimes stores a wrong
// bit, 4 resets `word` wrongly, and 5 is slow to store when `word` is odd.
module tally_unit #(
  parameter int FAULT = 0
) (
  input  logic        clk_i, rst_ni,
  input  logic        req_valid_i, rsp_ready_i, mem_ready_i, mem_done_i,
  input  logic [31:0] insn_i, rs1_i, mem_rdata_i,
  output logic        claim_o, req_ready_o, rsp_valid_o, mem_valid_o, mem_write_o,
  output logic [31:0] rd_o, mem_addr_o, mem_wdata_o,
  output logic [1:0]  state_calls_o,
  output logic [31:0] state_word_o, state_pointer_o, state_note_o,
  output logic        state_locked_o
);
  wire is_byte  = insn_i ==? 32'b0000000_00000_?????_110_?????_0001011;
  wire is_point = insn_i ==? 32'b0000001_00000_?????_010_00000_0001011;
  wire is_put   = insn_i ==? 32'b0000010_00000_?????_010_00000_0001011;
  wire is_lock  = insn_i == 32'b0000011_00000_00000_000_00000_0001011;
  wire is_note  = insn_i ==? 32'b0000100_00000_?????_010_00000_0001011;

  logic       storing, was_xacc;
  logic [7:0] idle;
  logic [3:0] delay;

  assign claim_o     = is_byte || is_point || is_put || is_lock || is_note;
  assign req_ready_o = !storing && !rsp_valid_o;
  assign mem_write_o = 1'b1;

  wire        taken   = req_valid_i && req_ready_o && claim_o;
  wire        is_xacc = insn_i[6:0] == 7'b0101011;
  wire [31:0] shifted = {state_word_o[23:0], rs1_i[7:0]};

  always_ff @(posedge clk_i) begin
    idle     <= taken ? '0 : idle + 8'(idle != '1);
    was_xacc <= is_xacc;
    if (FAULT == 1 && is_xacc && !was_xacc) state_calls_o <= state_calls_o + 1'b1;
    if (FAULT == 2 && idle == 8'd254) state_word_o <= '0;
    if (rsp_ready_i) rsp_valid_o <= 1'b0;
    if (mem_ready_i) mem_valid_o <= 1'b0;
    if (delay != 0) delay <= delay - 1'b1;
    if (delay == 1) mem_valid_o <= 1'b1;
    if (mem_done_i) {storing, rsp_valid_o} <= 2'b01;
    if (taken) begin
      {storing, rsp_valid_o} <= {is_put, !is_put};
      rd_o <= state_calls_o == 3 ? shifted : '0;
      if (is_byte) {state_word_o, state_calls_o} <= {shifted, state_calls_o + 1'b1};
      if (is_point && !state_locked_o) state_pointer_o <= rs1_i;
      if (is_lock) state_locked_o <= 1'b1;
      if (is_note) state_note_o <= rs1_i;
      if (is_put) begin
        delay           <= FAULT == 5 && state_word_o[0] ? 4'd15 : 4'd1;
        mem_addr_o      <= state_pointer_o;
        mem_wdata_o     <= rs1_i ^ state_word_o ^ (FAULT == 3 && state_word_o[2:0] == 5 ? 32'h200 : '0);
        state_pointer_o <= state_pointer_o + 4;
      end
    end
    if (!rst_ni) begin
      {storing, rsp_valid_o, mem_valid_o, delay, idle} <= '0;
      {state_calls_o, state_pointer_o, state_locked_o, state_note_o} <= '0;
      state_word_o <= FAULT == 4 ? 32'h5A000000 : 32'h5A000001;
    end
  end
endmodule
