// The adapter between any user of the native ports and any host that gives each request one answer.
// Nothing is assumed: but for a reset in the first cycle, every input is free in every cycle.
module isecheck_proof #(
  parameter int Depth  = 1,
  parameter int Settle = 0
) (
  input logic        clk_i, reset, req_valid, rsp_ready, host_req_ready, claim, answers,
  input logic [31:0] answer,
  // Picks the answer that is followed to its delivery.
  input logic        watch
);
  logic started_q = 1'b0;
  always_ff @(posedge clk_i) started_q <= 1'b1;
  wire running = started_q && !reset;

  wire        req_ready, rsp_valid, host_req_valid, host_rsp_valid;
  wire [31:0] rd;
  isecheck_adapter #(.Depth(Depth), .Settle(Settle)) u_adapter (
    .clk_i, .rst_ni(running),
    .req_valid_i(req_valid), .req_ready_o(req_ready), .rsp_valid_o(rsp_valid), .rsp_ready_i(rsp_ready), .rd_o(rd),
    .host_req_valid_o(host_req_valid), .host_req_ready_i(host_req_ready), .host_claim_i(claim),
    .host_rsp_valid_i(host_rsp_valid), .host_rd_i(answer)
  );

  // The requests that the host has not answered, and the answers that are not delivered.
  logic [$clog2(Depth):0] owed_q = '0, given_q = '0, ahead_q = '0;
  logic [6:0]             age_q = '0;
  logic                   watching_q = 1'b0;
  logic [31:0]            watched_q = '0;
  wire taken = host_req_valid && host_req_ready, delivered = rsp_valid && rsp_ready;
  assign host_rsp_valid = answers && (taken || owed_q != 0);

  wire                   has_answer = given_q != 0 || host_rsp_valid;
  wire                   watching = watching_q || watch && host_rsp_valid;
  wire [$clog2(Depth):0] ahead = watching_q ? ahead_q : given_q;
  wire [31:0]            watched = watching_q ? watched_q : answer;
  wire                   due = watching && ahead == 0;
  always_ff @(posedge clk_i) begin
    owed_q     <= running ? owed_q + taken - host_rsp_valid : '0;
    given_q    <= running ? given_q + host_rsp_valid - delivered : '0;
    age_q      <= running && has_answer && !delivered ? age_q + (age_q != Settle) : '0;
    watching_q <= running && watching && !(due && delivered);
    ahead_q    <= ahead - delivered;
    watched_q  <= watched;
  end

  always_comb if (running) begin
    EachRequestReachesTheHost: assert (taken == (req_valid && req_ready && claim));
    RequestIsPassedOn: assert (host_req_valid == (req_valid && claim && owed_q + given_q < Depth));
    AnswerIsShownOnceSettled: assert (rsp_valid == (has_answer && age_q == Settle));
    AnswersKeepTheirOrder: assert (!(due && rsp_valid) || rd == watched);
  end
endmodule
