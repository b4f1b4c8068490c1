// A pair of words that is loaded or stored by two memory accesses, one after the other.
module xpair_unit (
  input  logic        clk_i,
  input  logic        rst_ni,

  input  logic        req_valid_i,
  output logic        req_ready_o,
  input  logic [31:0] insn_i,
  input  logic [31:0] rs1_i,
  output logic        claim_o,

  output logic        rsp_valid_o,
  input  logic        rsp_ready_i,
  output logic [31:0] rd_o,

  output logic        mem_valid_o,
  input  logic        mem_ready_i,
  output logic        mem_write_o,
  output logic [31:0] mem_addr_o,
  output logic [31:0] mem_wdata_o,
  input  logic        mem_done_i,
  input  logic [31:0] mem_rdata_i,

  output logic [63:0] state_pair_o
);
  typedef enum logic [1:0] {Idle, Offer, Wait, Answer} phase_e;

  logic is_load, is_store, is_xor;
  assign is_load  = insn_i ==? 32'b1000100_00000_?????_010_00000_0101011;
  assign is_store = insn_i ==? 32'b1000101_00000_?????_010_00000_0101011;
  assign is_xor   = insn_i ==? 32'b1000110_0000?_?????_110_?????_0101011;
  assign claim_o  = is_load || is_store || is_xor;

  phase_e           phase_q;
  logic             index_q;
  logic [1:0][31:0] pair_q;

  logic taken;
  assign req_ready_o = phase_q == Idle || (phase_q == Answer && rsp_ready_i);
  assign taken       = req_valid_i && req_ready_o && claim_o;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      phase_q <= Idle;
      pair_q  <= '0;
    end else if (taken) begin
      phase_q     <= is_xor ? Answer : Offer;
      index_q     <= is_xor && insn_i[20];
      mem_write_o <= is_store;
      mem_addr_o  <= rs1_i;
      if (is_xor) pair_q[insn_i[20]] <= pair_q[insn_i[20]] ^ rs1_i;
    end else if (phase_q == Offer && mem_ready_i) begin
      phase_q <= Wait;
    end else if (phase_q == Wait && mem_done_i) begin
      phase_q    <= index_q ? Answer : Offer;
      index_q    <= 1'b1;
      mem_addr_o <= mem_addr_o + 32'd4;
      if (!mem_write_o) pair_q[index_q] <= mem_rdata_i;
    end else if (phase_q == Answer && rsp_ready_i) begin
      phase_q <= Idle;
    end
  end

  assign mem_valid_o  = phase_q == Offer;
  assign mem_wdata_o  = pair_q[index_q];
  assign rsp_valid_o  = phase_q == Answer;
  assign rd_o         = pair_q[index_q];
  assign state_pair_o = pair_q;
endmodule
