// xoodyak.xorrol in three stages: two that never stall, then a queue, with credits so that it
// cannot overflow. The reset is synchronous. `Fault` plants one fault.
module queue_unit #(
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
  logic [31:0] a_q, b_q, sum_q, queue_q[4];
  logic [1:0]  valid_q, head_q, tail_q;
  logic [2:0]  queued_q, credits_q;
  logic        taken, delivered;

  assign claim_o     = insn_i[31:25] == 7'b0100000 && insn_i[14:12] == 3'b111 && insn_i[6:0] == 7'b0101011;
  assign req_ready_o = credits_q != 0;
  assign rsp_valid_o = queued_q != 0;
  assign taken       = req_valid_i && req_ready_o && claim_o;
  assign delivered   = rsp_valid_o && rsp_ready_i;

  // The head of the queue and the entry behind it change places.
  logic overtakes, overtook_q;
  assign overtakes = Fault == "reorders" && valid_q[1] && queued_q == 2 && delivered && !overtook_q;
  assign rd_o      = queue_q[head_q];

  always_ff @(posedge clk_i) begin
    a_q   <= {rs1_i[26:0], rs1_i[31:27]};
    b_q   <= {rs2_i[17:0], rs2_i[31:18]};
    sum_q <= a_q ^ b_q;
    if (overtakes) begin
      queue_q[tail_q]        <= queue_q[tail_q - 2'd1];
      queue_q[tail_q - 2'd1] <= sum_q;
    end else if (valid_q[1]) begin
      queue_q[tail_q] <= sum_q;
    end

    if (!rst_ni) begin
      {valid_q, head_q, tail_q, queued_q, overtook_q} <= '0;
      credits_q <= Fault == "overflows" ? 3'd5 : 3'd4;
    end else begin
      valid_q    <= {valid_q[0], taken};
      head_q     <= head_q + 2'(delivered);
      tail_q     <= tail_q + 2'(valid_q[1]);
      queued_q   <= queued_q + 3'(valid_q[1]) - 3'(delivered);
      credits_q  <= credits_q + 3'(delivered) - 3'(taken);
      overtook_q <= overtakes;
    end
  end

  logic unused_register_numbers;
  assign unused_register_numbers = ^{insn_i[24:15], insn_i[11:7]};
endmodule
