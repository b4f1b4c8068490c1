// HOKSTER's four byte-wide units behind one handshake. A call is answered in the cycle after it is
// taken, plus the wait cycles of its unit, as on HOKSTER's own core.
module hokster_unit
  import ise_pkg::*;
(
  input  logic         clk_i,
  input  logic         rst_ni,

  input  logic         req_valid_i,
  output logic         req_ready_o,
  input  logic [31:0]  insn_i,
  input  logic [31:0]  rs1_i,
  input  logic [31:0]  rs2_i,
  output logic         claim_o,

  output logic         rsp_valid_o,
  input  logic         rsp_ready_i,
  output logic [31:0]  rd_o,

  output logic [2:0]   state_amc_calls_o,
  output logic [31:0]  state_amc_column_o,
  output logic [2:0]   state_swd_calls_o,
  output logic [31:0]  state_swd_word_o,
  output logic [7:0]   state_swd_stale_o,
  output logic [4:0]   state_gsp_calls_o,
  output logic [127:0] state_gsp_block_o
);
  localparam int Asb = 0, Amc = 1, Swd = 2, Gsp = 3;

  insn_t      insn;
  logic [3:0] named, call;

  assign insn       = insn_i;
  assign named[Asb] = is_one_source(insn, OpcodeCustom3) && insn.funct7 == 7'h78;
  assign named[Amc] = is_two_source(insn, OpcodeCustom3) && insn.funct7 == 7'h7a;
  assign named[Swd] = is_two_source(insn, OpcodeCustom3) && insn.funct7 == 7'h7c;
  assign named[Gsp] = is_two_source(insn, OpcodeCustom3) && insn.funct7 == 7'h7d;
  assign claim_o    = |named;
  assign call       = named & {4{req_valid_i && req_ready_o}};

  logic [15:0] pair;
  logic        unused_high_bytes;

  assign pair              = {rs2_i[7:0], rs1_i[7:0]};
  assign unused_high_bytes = ^{rs2_i[31:8], rs1_i[31:8]};

  logic [3:0][7:0] answers;
  logic [Gsp:Amc]  waiting;
  logic [7:0]      substituted_q;

  always_ff @(posedge clk_i) if (call[Asb]) substituted_q <= aes_pkg::sbox(pair[7:0]);
  assign answers[Asb] = substituted_q;

  hokster_amc u_amc (
    .clk_i, .rst_ni, .call_i(call[Amc]), .pair_i(pair), .waiting_o(waiting[Amc]), .answer_o(answers[Amc]),
    .calls_o(state_amc_calls_o), .column_o(state_amc_column_o)
  );
  hokster_swd u_swd (
    .clk_i, .rst_ni, .call_i(call[Swd]), .pair_i(pair), .waiting_o(waiting[Swd]), .answer_o(answers[Swd]),
    .calls_o(state_swd_calls_o), .word_o(state_swd_word_o), .stale_o(state_swd_stale_o)
  );
  hokster_gsp u_gsp (
    .clk_i, .rst_ni, .call_i(call[Gsp]), .pair_i(pair), .waiting_o(waiting[Gsp]), .answer_o(answers[Gsp]),
    .calls_o(state_gsp_calls_o), .block_o(state_gsp_block_o)
  );

  // The unit that owes an answer, if any.
  logic [3:0] owing_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) owing_q <= '0;
    else if (req_ready_o) owing_q <= call;
  end

  assign rsp_valid_o = |owing_q && waiting == '0;
  assign req_ready_o = owing_q == '0 || (rsp_valid_o && rsp_ready_i);

  always_comb begin
    rd_o = '0;
    for (int unit = 0; unit < 4; unit++) rd_o[7:0] |= answers[unit] & {8{owing_q[unit]}};
  end
endmodule
