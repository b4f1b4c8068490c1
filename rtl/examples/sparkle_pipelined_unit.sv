// The SPARKLE ISE as a three-stage pipeline with back-pressure, which takes a request every cycle.
//
// Alzette's four rounds are spread one, two and one, since the first stage also decodes and the
// last also selects the result. The linear instructions carry their operands to the last stage, so
// that all answers come in order.
module sparkle_pipelined_unit (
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
  import sparkle_pkg::*;

  typedef struct packed {
    control_t control;
    branch_t  branch;
  } stage_t;

  function automatic stage_t advance(stage_t stage, logic [1:0] round);
    logic    linear;
    branch_t boxed;
    linear = stage.control.op == OpEll || stage.control.op == OpRcon;
    boxed  = alzette_round(stage.branch, round, stage.control.rcon_index);
    return '{control: stage.control, branch: linear ? stage.branch : boxed};
  endfunction

  assign claim_o = is_sparkle(insn_i);

  logic [2:0] load;
  pipeline_control #(
    .Stages(3)
  ) u_control (
    .clk_i,
    .rst_ni,
    .req_valid_i(req_valid_i && claim_o),
    .req_ready_o,
    .rsp_valid_o,
    .rsp_ready_i,
    .load_o     (load)
  );

  stage_t  request, first_q, second_q;
  branch_t last;
  assign request = '{control: decode(insn_i), branch: '{x: rs1_i, y: rs2_i}};
  assign last    = alzette_round(second_q.branch, 2'd3, second_q.control.rcon_index);

  // The valid bits guard these registers, so they need no reset.
  always_ff @(posedge clk_i) begin
    if (load[0]) first_q <= advance(request, 2'd0);
    if (load[1]) second_q <= advance(advance(first_q, 2'd1), 2'd2);
    if (load[2]) rd_o <= result(second_q.control, second_q.branch, last);
  end

endmodule
