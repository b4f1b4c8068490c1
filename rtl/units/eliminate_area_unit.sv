// The area-optimised eLIMInate unit. A zero goes ahead of each share: into rd, into the word that a store
// writes, and, by way of the word at sp - 4, along the path that a load takes.
//
// The operands are read before rd is cleared, so rd may be one of them. The two registers that hold them are
// zero between requests and between values, so neither goes from one share to another.
module eliminate_area_unit (
  input  logic        clk_i,
  input  logic        rst_ni,

  input  logic        req_valid_i,
  output logic        req_ready_o,
  input  logic [31:0] insn_i,
  input  logic [31:0] rs1_i,
  input  logic [31:0] rs2_i,
  input  logic [31:0] rs3_i,       // sp
  output logic        claim_o,

  output logic        rd_clear_o,
  output logic        rsp_valid_o,
  input  logic        rsp_ready_i,
  output logic [31:0] rd_o,

  output logic        mem_valid_o,
  input  logic        mem_ready_i,
  output logic        mem_write_o,
  output logic [31:0] mem_addr_o,
  output logic [31:0] mem_wdata_o,
  input  logic        mem_done_i,
  input  logic [31:0] mem_rdata_i
);
  import eliminate_pkg::*;

  typedef enum logic [1:0] {Idle, Offering, Waiting, Answering} phase_e;
  // A store is the first two accesses, a load the other three.
  typedef enum logic [2:0] {ClearTarget, StoreShare, ClearScratch, LoadScratch, LoadShare} access_e;

  phase_e  phase_q, phase_d;
  access_e access_q, access;

  logic is_access, idle, take, done;
  assign is_access = is_load(insn_i) || is_store(insn_i);
  assign claim_o   = is_logic(insn_i) || is_access;
  assign idle      = phase_q == Idle;
  assign take      = idle && req_valid_i && claim_o;
  assign done      = phase_q == Waiting && mem_done_i;

  assign req_ready_o = idle;

  // data_q is a logical result, or the share to store, or first the scratch address and then the loaded share.
  logic [31:0] data_q, data_d, scratch;
  logic [31:2] word_q, word;
  assign access  = !idle ? access_q : is_store(insn_i) ? ClearTarget : ClearScratch;
  assign word    = idle ? target_word(insn_i, rs1_i) : word_q;
  assign scratch = idle ? (rs3_i - 32'd4) & ~32'd3 : data_q;

  assign mem_valid_o = (take && is_access) || phase_q == Offering;
  assign mem_write_o = access inside {ClearTarget, StoreShare, ClearScratch};
  assign mem_addr_o  = access inside {ClearScratch, LoadScratch} ? scratch : {word, 2'b00};
  assign mem_wdata_o = access == StoreShare ? data_q : '0;

  assign rd_clear_o  = (take && !is_access) || (done && access_q == LoadScratch);
  assign rsp_valid_o = (done && access_q inside {StoreShare, LoadShare}) || phase_q == Answering;
  assign rd_o        = phase_q == Waiting && access_q == LoadShare ? mem_rdata_i : data_q;

  always_comb begin
    if (rsp_valid_o)      phase_d = rsp_ready_i ? Idle : Answering;
    else if (mem_valid_o) phase_d = mem_ready_i ? Waiting : Offering;
    else if (take)        phase_d = Answering;
    else if (done)        phase_d = Offering;
    else                  phase_d = phase_q;
  end

  always_comb begin
    if (rsp_valid_o)                          data_d = rsp_ready_i ? '0 : rd_o;
    else if (take && is_store(insn_i))        data_d = rs2_i;
    else if (take && is_access)               data_d = scratch;
    else if (take)                            data_d = logic_result(insn_i, rs1_i, rs2_i);
    else if (done && access_q == LoadScratch) data_d = '0;
    else                                      data_d = data_q;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      phase_q  <= Idle;
      access_q <= ClearTarget;
      word_q   <= '0;
      data_q   <= '0;
    end else begin
      phase_q <= phase_d;
      data_q  <= data_d;
      if (take && is_access) begin
        access_q <= access;
        word_q   <= word;
      end else if (rsp_valid_o) begin
        access_q <= ClearTarget;
        word_q   <= '0;
      end else if (done) begin
        access_q <= access_e'(access_q + 3'd1);
      end
    end
  end

endmodule
