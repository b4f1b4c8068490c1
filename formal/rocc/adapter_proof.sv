// The RoCC adapter between any core and any unit that keeps to the unit ports' handshake.
// Nothing is assumed: but for a reset in the first cycle, every input is free in every cycle.
module isecheck_proof #(
  parameter int XLEN    = 32,
  parameter bit CLOCKED = 1,
  parameter int DEPTH   = 8
) (
  input  logic            clk_i, reset,
  // The core
  input  logic            cmd_valid, resp_ready,
  input  logic [31:0]     cmd_insn,
  input  logic [XLEN-1:0] cmd_rs1, cmd_rs2,
  // What the unit chooses
  input  logic            claim, req_ready, answers,
  input  logic [XLEN-1:0] answer,
  // Picks the request that is followed to its response.
  input  logic            watch
);
  logic started_q = 1'b0;
  always_ff @(posedge clk_i) started_q <= 1'b1;
  wire running = started_q && !reset;

  wire            cmd_ready, resp_valid, busy, unclaimed, req_valid, rsp_valid, rsp_ready;
  wire [4:0]      resp_rd;
  wire [31:0]     insn;
  wire [XLEN-1:0] resp_data, rs1, rs2;

  isecheck_rocc_adapter u_adapter (
    .clk_i, .rst_ni(running),
    .cmd_valid_i(cmd_valid), .cmd_ready_o(cmd_ready),
    .cmd_insn_i(cmd_insn), .cmd_rs1_i(cmd_rs1), .cmd_rs2_i(cmd_rs2),
    .resp_valid_o(resp_valid), .resp_ready_i(resp_ready), .resp_rd_o(resp_rd), .resp_data_o(resp_data),
    .busy_o(busy), .unclaimed_o(unclaimed),
    .unit_insn_o(insn), .unit_rs1_o(rs1), .unit_rs2_o(rs2), .unit_claim_i(claim), .unit_rd_i(answer),
    .unit_req_valid_o(req_valid), .unit_req_ready_i(req_ready),
    .unit_rsp_valid_i(rsp_valid), .unit_rsp_ready_o(rsp_ready)
  );

  wire accepted  = cmd_valid && cmd_ready;
  wire refused   = accepted && !claim;
  wire responded = resp_valid && resp_ready;

  // The unit. With a clock it answers its requests in order, at any time from the cycle of each.
  // Without one it has no handshake, and those inputs of the adapter are noise.

  logic [$clog2(DEPTH):0] inside_q = 0;
  wire taken     = CLOCKED ? req_valid && req_ready && claim : accepted && claim;
  wire delivered = CLOCKED ? rsp_valid && rsp_ready : taken;
  assign rsp_valid = answers && (!CLOCKED || taken || inside_q != 0);
  always_ff @(posedge clk_i) inside_q <= running ? inside_q + taken - delivered : 0;

  // One request, and the number of answers that are due before its own.

  logic                   watching_q = 1'b0, wanted_q = 1'b0;
  logic [4:0]             rd_q = 0;
  logic [$clog2(DEPTH):0] ahead_q = 0;
  wire                    watching = watching_q || (watch && taken);
  wire                    wanted   = watching_q ? wanted_q : cmd_insn[14];
  wire [4:0]              rd       = watching_q ? rd_q : cmd_insn[11:7];
  wire [$clog2(DEPTH):0]  ahead    = watching_q ? ahead_q : inside_q;
  wire                    due      = watching && delivered && ahead == 0;
  always_ff @(posedge clk_i) begin
    watching_q <= running && watching && !due;
    {wanted_q, rd_q} <= {wanted, rd};
    ahead_q <= ahead - delivered;
  end

  wire has_room = inside_q < DEPTH;

  always_comb if (running) begin
    UnitSeesTheCommand: assert (!cmd_valid || {insn, rs1, rs2} == {cmd_insn, cmd_rs1, cmd_rs2});
    EachCommandIsOneRequest: assert (taken == (accepted && claim));
    RequestsFitTheQueue: assert (!taken || has_room);
    ResponseHasAnAnswer: assert (!responded || delivered || refused);
    AnswerIsOneResponse: assert (!due || responded == wanted);
    ResponseNamesItsRegister: assert (!(due && responded) || resp_rd == rd);
    ResponseCarriesTheAnswer: assert (!(delivered && responded) || resp_data == answer);
    BusyUntilAllAreAnswered: assert (busy == (inside_q != 0));

    UnclaimedWordIsFlagged: assert (unclaimed == refused);
    UnclaimedWordGivesZeroInTurn: assert (!refused || (inside_q == 0 && responded == cmd_insn[14] &&
        (!responded || {resp_rd, resp_data} == {cmd_insn[11:7], {XLEN{1'b0}}})));

    // The adapter keeps nothing waiting, so every command is answered if the core and the unit let it.
    CommandIsPassedOn: assert (!(cmd_valid && resp_ready) ||
        (claim ? !has_room || (CLOCKED ? req_valid : accepted) : inside_q != 0 || accepted));
    AnswerIsPassedOn: assert (!(CLOCKED && rsp_valid && resp_ready) || delivered);

    ResponseIsReached: cover (due && responded && (!CLOCKED || watching_q));
    UnclaimedWordIsReached: cover (refused && responded);
    FullQueueIsReached: cover (!CLOCKED || !has_room);
  end
endmodule
