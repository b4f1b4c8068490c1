// The latency-optimised eLIMInate unit: one cycle for logic and for the seed CSRs, one access for a load or
// a store. Memory gets each share under a mask. It leaves rd to a register file that writes to a cleared spare.
//
// Each data register is zero between requests and takes one value during a request, so it never goes from
// one share to another.
module eliminate_unit (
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

  output logic         mem_valid_o,
  input  logic         mem_ready_i,
  output logic         mem_write_o,
  output logic [31:0]  mem_addr_o,
  output logic [31:0]  mem_wdata_o,
  input  logic         mem_done_i,
  input  logic [31:0]  mem_rdata_i,

  output logic [127:0] state_mask_seeds_o
);
  import eliminate_pkg::*;

  localparam logic [6:0]  OpcodeSystem = 7'b1110011;
  localparam logic [11:0] FirstSeedCsr = 12'h800;

  typedef enum logic [1:0] {Idle, Offering, Waiting, Answering} phase_e;
  phase_e phase_q, phase_d;

  logic is_access, is_csr, idle, take;
  assign is_access = is_load(insn_i) || is_store(insn_i);
  assign is_csr    = insn_i[6:0] == OpcodeSystem && insn_i[31:22] == FirstSeedCsr[11:2] && insn_i[13:12] != '0;
  assign claim_o   = is_logic(insn_i) || is_access || is_csr;
  assign idle      = phase_q == Idle;
  assign take      = idle && req_valid_i && claim_o;

  assign req_ready_o = idle;

  // The seeds.
  logic [3:0][31:0] seeds_q;
  logic [31:0]      csr_old, csr_operand, csr_new;
  assign csr_old     = seeds_q[insn_i[21:20]];
  assign csr_operand = insn_i[14] ? 32'(insn_i[19:15]) : rs1_i;
  assign csr_new     = !insn_i[13] ? csr_operand : insn_i[12] ? csr_old & ~csr_operand : csr_old | csr_operand;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni)             seeds_q                <= '0;
    else if (take && is_csr) seeds_q[insn_i[21:20]] <= csr_new;
  end

  assign state_mask_seeds_o = seeds_q;

  // The access. `masked` is the word that a store writes; for a load it is the bare mask.
  logic [31:2] word, word_q;
  logic [31:0] mask, masked, masked_q;
  logic        write_q;
  assign word   = target_word(insn_i, rs1_i);
  assign masked = is_store(insn_i) ? rs2_i ^ mask : mask;

  eliminate_mask u_mask (.word_i(word), .seed_i(seeds_q[insn_i[31:30]]), .mask_o(mask));

  assign mem_valid_o = (take && is_access) || phase_q == Offering;
  assign mem_write_o = idle ? is_store(insn_i) : write_q;
  assign mem_addr_o  = {idle ? word : word_q, 2'b00};
  assign mem_wdata_o = !mem_write_o ? '0 : idle ? masked : masked_q;

  // The answer, which result_q holds only under a stall.
  logic [31:0] result_q;
  assign rsp_valid_o = (take && !is_access) || (phase_q == Waiting && mem_done_i) || phase_q == Answering;

  always_comb begin
    unique case (phase_q)
      Idle:    rd_o = is_csr ? csr_old : logic_result(insn_i, rs1_i, rs2_i);
      Waiting: rd_o = write_q ? '0 : mem_rdata_i ^ masked_q;
      default: rd_o = result_q;
    endcase
  end

  always_comb begin
    if (rsp_valid_o)      phase_d = rsp_ready_i ? Idle : Answering;
    else if (mem_valid_o) phase_d = mem_ready_i ? Waiting : Offering;
    else                  phase_d = phase_q;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      phase_q  <= Idle;
      write_q  <= 1'b0;
      word_q   <= '0;
      masked_q <= '0;
      result_q <= '0;
    end else begin
      phase_q  <= phase_d;
      result_q <= phase_d == Answering ? rd_o : '0;
      if (take && is_access) begin
        write_q  <= is_store(insn_i);
        word_q   <= word;
        masked_q <= masked;
      end else if (rsp_valid_o) begin
        write_q  <= 1'b0;
        word_q   <= '0;
        masked_q <= '0;
      end
    end
  end

endmodule
