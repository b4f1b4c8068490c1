// An accumulator with a sticky overflow flag. It answers in the cycle after it takes a request.
module xacc_unit (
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

  output logic [31:0] state_sum_o,
  output logic        state_overflowed_o
);
  logic is_add, is_swap, is_overflow;
  assign is_add      = insn_i ==? 32'b1000000_00000_?????_010_00000_0101011;
  assign is_swap     = insn_i ==? 32'b1000001_00000_?????_110_?????_0101011;
  assign is_overflow = insn_i ==? 32'b1000010_00000_00000_100_?????_0101011;
  assign claim_o     = is_add || is_swap || is_overflow;

  logic taken;
  assign req_ready_o = !rsp_valid_o || rsp_ready_i;
  assign taken       = req_valid_i && req_ready_o && claim_o;

  logic [31:0] sum_q, total;
  logic        overflowed_q, carry;
  assign {carry, total} = 33'(sum_q) + 33'(rs1_i);

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      rsp_valid_o  <= 1'b0;
      sum_q        <= 32'd1;
      overflowed_q <= 1'b0;
    end else begin
      if (req_ready_o) rsp_valid_o <= taken;
      if (taken && is_add) begin
        sum_q        <= total;
        overflowed_q <= overflowed_q || carry;
      end
      if (taken && is_swap) begin
        sum_q        <= rs1_i;
        overflowed_q <= 1'b0;
      end
    end
    if (taken) rd_o <= is_swap ? sum_q : 32'(overflowed_q);
  end

  assign state_sum_o        = sum_q;
  assign state_overflowed_o = overflowed_q;
endmodule
