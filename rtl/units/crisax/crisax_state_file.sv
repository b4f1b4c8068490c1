// The CrISA-X state file, with its handshake and its moves: crisax.put, crisax.xor and crisax.get.
//
// A unit adds instructions by computing `effect_i` from the instruction and `state_o`. The effect
// takes place when the request is taken, and the answer follows a cycle later.
module crisax_state_file (
  input  logic                clk_i,
  input  logic                rst_ni,

  input  logic [31:0]         insn_i,
  input  logic [31:0]         rs1_i,
  input  logic [31:0]         rs2_i,
  output logic                claim_o,
  output logic [31:0]         rd_o,
  input  logic                req_valid_i,
  output logic                req_ready_o,
  output logic                rsp_valid_o,
  input  logic                rsp_ready_i,

  output crisax_pkg::words_t  state_o,
  input  crisax_pkg::effect_t effect_i,

  // For an instruction that goes on after it is taken; otherwise tie these to zero. While busy,
  // the answer waits. The words marked in `fill_i` take `fill_word_i`.
  input  logic                busy_i,
  input  logic [15:0]         fill_i,
  input  logic [31:0]         fill_word_i
);
  import ise_pkg::*;
  import crisax_pkg::*;

  localparam logic [6:0] OpPut = 7'h00;
  localparam logic [6:0] OpXor = 7'h01;
  localparam logic [6:0] OpGet = 7'h02;

  insn_t insn;
  assign insn = insn_i;

  logic is_put, is_xor, is_get;
  assign is_put = is_op(insn, OpPut, UsesRs1Rs2) && insn.rd < 5'd8;
  assign is_xor = is_op(insn, OpXor, UsesRs1Rs2) && insn.rd < 5'd8;
  assign is_get = is_op(insn, OpGet, UsesRd) && insn.rs2 < 5'd16 && insn.rs1 == '0;

  words_t  moved;
  effect_t effect;
  assign moved  = {8{rs2_i, rs1_i}} ^ (is_xor ? state_o : '0);
  assign effect = effect_i | writes(is_put || is_xor, 16'b11 << {insn.rd[2:0], 1'b0}, moved) |
                  answers(is_get, state_o[insn.rs2[3:0]]);

  logic taken, unanswered_q;
  assign claim_o     = effect.claim;
  assign rsp_valid_o = unanswered_q && !busy_i;
  assign req_ready_o = !unanswered_q || (rsp_valid_o && rsp_ready_i);
  assign taken       = req_valid_i && req_ready_o && claim_o;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      unanswered_q <= 1'b0;
      state_o      <= '0;
    end else begin
      if (req_ready_o) unanswered_q <= taken;
      for (int i = 0; i < 16; i++) begin
        if (fill_i[i])                       state_o[i] <= fill_word_i;
        else if (taken && effect.written[i]) state_o[i] <= effect.words[i];
      end
    end
    if (taken) rd_o <= effect.rd;
  end

endmodule
