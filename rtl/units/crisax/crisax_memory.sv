// crisax.load128 and crisax.store128: four words between memory and the state file, one at a time.
module crisax_memory (
  input  logic                clk_i,
  input  logic                rst_ni,

  input  ise_pkg::insn_t      insn_i,
  input  logic [31:2]         base_i,
  input  logic                taking_i,  // the request is taken, if it is claimed
  input  crisax_pkg::words_t  words_i,
  output crisax_pkg::effect_t effect_o,
  output logic                busy_o,
  output logic [15:0]         fill_o,    // the word that takes mem_rdata_i

  output logic                mem_valid_o,
  input  logic                mem_ready_i,
  output logic                mem_write_o,
  output logic [31:0]         mem_addr_o,
  output logic [31:0]         mem_wdata_o,
  input  logic                mem_done_i
);
  import crisax_pkg::*;

  localparam logic [6:0] OpLoad  = 7'h04;
  localparam logic [6:0] OpStore = 7'h05;

  logic is_store, claim;
  assign is_store = is_op(insn_i, OpStore, UsesRs1);
  assign claim    = (is_store || is_op(insn_i, OpLoad, UsesRs1)) && insn_i.rs2 == '0 && insn_i.rd < 5'd4;
  assign effect_o = answers(claim, '0);

  logic [31:2] base_q;
  logic [1:0]  quad_q;
  logic [2:0]  sent_q;     // accesses that the memory has accepted
  logic        pending_q;  // the last of them is not done

  logic all_sent, done, accepted;
  assign all_sent = sent_q[2];
  assign done     = busy_o && mem_done_i;
  assign accepted = mem_valid_o && mem_ready_i;

  assign mem_valid_o = busy_o && !all_sent && (!pending_q || mem_done_i);
  assign mem_addr_o  = {base_q + 30'(sent_q[1:0]), 2'b00};
  assign mem_wdata_o = words_i[{quad_q, sent_q[1:0]}];
  assign fill_o      = done && !mem_write_o ? 16'b1 << {quad_q, sent_q[1:0] - 2'd1} : '0;

  always_ff @(posedge clk_i) begin
    if (busy_o) begin
      pending_q <= accepted || (pending_q && !done);
      sent_q    <= sent_q + 3'(accepted);
      busy_o    <= !(done && all_sent);
    end else begin
      pending_q   <= 1'b0;
      sent_q      <= '0;
      busy_o      <= taking_i && claim;
      base_q      <= base_i;
      quad_q      <= insn_i.rd[1:0];
      mem_write_o <= is_store;
    end
    if (!rst_ni) busy_o <= 1'b0;
  end

endmodule
