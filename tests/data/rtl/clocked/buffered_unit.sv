// The SPARKLE ISE in one stage, behind a skid buffer. The buffer holds values that are otherwise
// never in a register: the operands after a first round, and the decoded word.
module buffered_unit (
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
    branch_t  operands;
    branch_t  boxed;
  } job_t;

  job_t    fresh, skid_q, job;
  branch_t boxed;
  logic    full_q, pending, advance;

  assign claim_o     = is_sparkle(insn_i);
  assign req_ready_o = !full_q;
  assign pending     = full_q || (req_valid_i && claim_o);
  assign advance     = !rsp_valid_o || rsp_ready_i;

  always_comb begin
    fresh.control  = decode(insn_i);
    fresh.operands = '{x: rs1_i, y: rs2_i};
    fresh.boxed    = alzette_round(fresh.operands, 2'd0, fresh.control.rcon_index);
    job            = full_q ? skid_q : fresh;
    boxed          = job.boxed;
    for (int round = 1; round < 4; round++) boxed = alzette_round(boxed, 2'(round), job.control.rcon_index);
  end

  always_ff @(posedge clk_i) begin
    if (!full_q && !advance) skid_q <= fresh;
    if (advance) rd_o <= result(job.control, job.operands, boxed);
    full_q      <= rst_ni && pending && !advance;
    rsp_valid_o <= rst_ni && (pending || !advance);
  end
endmodule
