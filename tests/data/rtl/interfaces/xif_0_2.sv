// Xoodyak's xorrol on CV-X-IF 0.2, through a SystemVerilog interface, one instruction at a time.
interface xif_if #(parameter int IdWidth = 4);
  typedef logic [IdWidth-1:0] id_t;
  logic issue_valid, issue_ready, commit_valid, result_valid, result_ready;
  struct packed { logic [31:0] instr; logic [1:0] mode; id_t id; logic [1:0][31:0] rs; logic [1:0] rs_valid; } issue_req;
  struct packed { logic accept, writeback, loadstore; } issue_resp;
  struct packed { id_t id; logic commit_kill; } commit;
  struct packed { id_t id; logic [31:0] data; logic [4:0] rd; logic we, exc; } result;
  modport coprocessor (
    input  issue_valid, issue_req, commit_valid, commit, result_ready,
    output issue_ready, issue_resp, result_valid, result
  );
endinterface

module xif_unit (
  input logic clk_i, rst_ni,
  xif_if.coprocessor xif
);
  logic        full_q, committed_q, waiting_q, early_q, early_kill_q;
  logic [3:0]  id_q, offered_q;
  logic [4:0]  rd_q;
  logic [31:0] a_q, b_q;

  wire [31:0] right = {a_q[26:0], a_q[31:27]} ^ {b_q[17:0], b_q[31:18]};
  wire        mine = (xif.issue_req.instr & 32'hfe00707f) == 32'h4000702b;
  assign xif.issue_ready  = !mine || (&xif.issue_req.rs_valid && !full_q);
  assign xif.issue_resp   = '{accept: mine, writeback: mine, loadstore: 1'b0};
  assign xif.result_valid = full_q && committed_q;
  assign xif.result       = '{id: id_q, data: right, rd: rd_q, we: 1'b1, exc: 1'b0};

  // The instruction on the issue interface may be committed or killed before it is accepted.
  wire now        = xif.commit_valid && xif.commit.id == xif.issue_req.id;
  wire early      = now || (early_q && waiting_q && xif.issue_req.id == offered_q);
  wire early_kill = now ? xif.commit.commit_kill : early_kill_q;

  always_ff @(posedge clk_i) begin
    if (xif.commit_valid && xif.commit.id == id_q) begin
      committed_q <= 1'b1;
      if (xif.commit.commit_kill) full_q <= 1'b0;
    end
    if (xif.result_valid && xif.result_ready) full_q <= 1'b0;
    if (xif.issue_valid && xif.issue_ready && mine) begin
      {full_q, committed_q} <= {!(early && early_kill), early};
      {id_q, rd_q, b_q, a_q} <= {xif.issue_req.id, xif.issue_req.instr[11:7], xif.issue_req.rs};
    end
    {offered_q, early_q, early_kill_q} <= {xif.issue_req.id, early, early_kill};
    waiting_q <= xif.issue_valid && !xif.issue_ready;
    if (!rst_ni) {full_q, waiting_q} <= '0;
  end
endmodule
