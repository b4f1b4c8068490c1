// The example butterfly behind STAGES registers. A rare operand can spoil either result.
module staged #(
  parameter int STAGES = 1,
  parameter int FAULT  = 0   // 1: in rd. 2: in rd + 1.
) (
  input  logic        clk_i, rst_ni,
  input  logic        req_valid_i, rsp_ready_i,
  output logic        req_ready_o, rsp_valid_o,
  input  logic [31:0] insn_i, rs1_i, rs2_i, rs3_i,
  output logic        claim_o,
  output logic [31:0] rd_o, rd2_o
);
  logic [63:0]       result, results[STAGES];
  logic [STAGES-1:0] valid;
  wire               rare = rs3_i == 32'h1badcafe && insn_i[26];

  butterfly_unit unit (.insn_i, .rs1_i, .rs2_i, .rs3_i, .claim_o, .rd_o(result[31:0]), .rd2_o(result[63:32]));

  assign req_ready_o   = !rsp_valid_o || rsp_ready_i;
  assign rsp_valid_o   = valid[STAGES-1];
  assign {rd2_o, rd_o} = results[STAGES-1];

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      valid <= '0;
    end else if (req_ready_o) begin
      valid      <= STAGES'({valid, req_valid_i && claim_o});
      results[0] <= result ^ {32'(FAULT == 2 && rare), 32'(FAULT == 1 && rare)};
      for (int stage = 1; stage < STAGES; stage++) results[stage] <= results[stage-1];
    end
  end
endmodule

// The same, with no handshake.
module plain #(
  parameter int FAULT = 0
) (
  input  logic        clk_i,
  input  logic [31:0] insn_i, rs1_i, rs2_i, rs3_i,
  output logic        claim_o,
  output logic [31:0] rd_o, rd2_o
);
  staged #(.STAGES(2), .FAULT(FAULT)) stages (
    .rst_ni(1'b1), .req_valid_i(1'b1), .rsp_ready_i(1'b1), .req_ready_o(), .rsp_valid_o(), .*
  );
endmodule
