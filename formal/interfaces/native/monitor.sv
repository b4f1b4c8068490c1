// The rules of the native interface's two handshakes, and what a host knows of the requests inside a unit.
// backends/interfaces/native.py lists the rules. There is no register: `host_i` is the present, and
// `host_o` the next cycle. A unit without state or memory has its memory ports tied to zero.
module isecheck_monitor #(
  // For the unanswered requests. A unit with state or memory holds only one.
  parameter int CountBits = 1
) (
  input  logic [CountBits+7:0] host_i,
  output logic [CountBits+7:0] host_o,
  input  logic       rst_ni, req_valid_i, req_ready_o, claim_o, rsp_valid_o, rsp_ready_i,
  input  logic       mem_valid_o, mem_ready_i, mem_write_o, mem_done_i, rd_clear_o,
  input  logic       word_has_rd,

  // A claimed word is on offer; it is taken; an answer is delivered; an earlier request is unanswered.
  output logic       offered, taken, delivered, busy,
  output logic       answer_has_rd,
  output logic [2:0] accesses_so_far,  // of the request that an answer in this cycle is for
  output logic [2:0] access_number,    // of an access that is offered in this cycle

  output logic       AnswerHasRequest_fails, OneRequestAtATime_fails, AnswerWaitsForReady_fails,
  output logic       AnswerFollowsAccesses_fails, AccessHasRequest_fails, OneAccessAtATime_fails,
  output logic       AccessWaitsForReady_fails, AccessesAreFew_fails, ClearIsAllowed_fails,
  output logic       CountIsInRange_fails
);
  wire [CountBits-1:0] unanswered;
  wire                 accessing, loading, has_rd, answer_stalled, offer_stalled;
  assign {accesses_so_far, offer_stalled, answer_stalled, has_rd, loading, accessing, unanswered} = host_i;

  assign offered   = req_valid_i && claim_o;
  assign taken     = offered && req_ready_o;
  assign delivered = rsp_valid_o && rsp_ready_i;
  assign busy      = unanswered != 0;

  // In a cycle that ends one request and takes the next, the answer is the old one's and the rest the new one's.
  assign answer_has_rd = busy ? has_rd : word_has_rd;
  assign access_number = taken ? 3'd0 : accesses_so_far;
  wire accepted        = mem_valid_o && mem_ready_i;
  wire still_accessing = accessing && !mem_done_i;
  wire working         = busy ? taken || !rsp_valid_o : taken && !rsp_valid_o;
  wire work_has_rd     = taken ? word_has_rd : has_rd;

  assign AnswerHasRequest_fails      = rst_ni && rsp_valid_o && !busy && !taken;
  assign OneRequestAtATime_fails     = rst_ni && taken && busy && !delivered;
  assign AnswerWaitsForReady_fails   = rst_ni && answer_stalled && !rsp_valid_o;
  assign AnswerFollowsAccesses_fails = rst_ni && rsp_valid_o && still_accessing;
  assign AccessHasRequest_fails      = rst_ni && mem_valid_o && !working;
  assign OneAccessAtATime_fails      = rst_ni && mem_valid_o && still_accessing;
  assign AccessWaitsForReady_fails   = rst_ni && offer_stalled && (!mem_valid_o || rsp_valid_o);
  assign AccessesAreFew_fails        = rst_ni && mem_valid_o && access_number[2];
  assign ClearIsAllowed_fails        = rst_ni && rd_clear_o && !(working && work_has_rd);
  assign CountIsInRange_fails        = &unanswered;

  // A single bit does not wrap round, so that a broken rule does not also spoil what the host knows.
  wire                 stays_busy = busy ? taken || !delivered : taken && !delivered;
  wire [CountBits-1:0] remaining  = CountBits == 1 ? stays_busy : unanswered + taken - delivered;

  assign host_o = !rst_ni || remaining == 0 ? '0 : {
    access_number + {2'b0, accepted},
    mem_valid_o && !mem_ready_i,
    rsp_valid_o && !rsp_ready_i,
    work_has_rd,
    accepted ? !mem_write_o : still_accessing && loading,
    accepted || still_accessing,
    remaining
  };
endmodule
