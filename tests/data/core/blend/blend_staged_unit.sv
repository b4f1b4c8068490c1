// The unit of blend.sail behind STAGES registers, with a choice of faults.
module blend_staged_unit #(
  parameter int STAGES = 1,
  // 1: drops a stalled answer. 2: never answers. 3: answers twice. 4: is slow on a zero operand.
  parameter int FAULT  = 0
) (
  input  logic        clk_i, rst_ni,
  input  logic        req_valid_i, rsp_ready_i,
  output logic        req_ready_o, rsp_valid_o,
  input  logic [31:0] insn_i,
  input  logic [31:0] rs1_i, rs2_i, rs3_i,
  output logic        claim_o,
  output logic [31:0] rd_o
);
  logic [31:0]       result, results[STAGES];
  logic [STAGES-1:0] valid;
  logic              advance, repeated, dawdling;

  blend_unit blend (.insn_i, .rs1_i, .rs2_i, .rs3_i, .claim_o, .rd_o(result));

  assign advance     = FAULT == 1 || !rsp_valid_o || rsp_ready_i && (FAULT != 3 || repeated);
  assign req_ready_o = advance && (FAULT != 4 || rs1_i != 0 || dawdling);
  assign rsp_valid_o = valid[STAGES-1] && FAULT != 2;
  assign rd_o        = results[STAGES-1];

  always_ff @(posedge clk_i) begin
    repeated <= rst_ni && rsp_valid_o && (rsp_ready_i ? !repeated : repeated);
    dawdling <= rst_ni && req_valid_i && !req_ready_o;
    if (!rst_ni) begin
      valid <= '0;
    end else if (advance) begin
      valid      <= STAGES'({valid, req_valid_i && req_ready_o && claim_o});
      results[0] <= result;
      for (int stage = 1; stage < STAGES; stage++) results[stage] <= results[stage-1];
    end
  end
endmodule
