// Xoodyak's xorrol on CV-X-IF 1.0, with structs for its packets and two slots that answer out of order.
package xif_pkg;
  typedef logic [2:0] id_t;
  typedef struct packed { logic [31:0] instr; logic hartid; id_t id; } issue_req_t;
  typedef struct packed { logic accept, writeback; logic [1:0] register_read; } issue_resp_t;
  typedef struct packed { logic hartid; id_t id; logic [1:0][31:0] rs; logic [1:0] rs_valid; } register_t;
  typedef struct packed { logic hartid; id_t id; logic commit_kill; } commit_t;
  typedef struct packed { logic hartid; id_t id; logic [31:0] data; logic [4:0] rd; logic we; } result_t;
endpackage

module xif_unit import xif_pkg::*; (
  input  logic        clk_i, rst_ni,
  input  logic        issue_valid_i,
  output logic        issue_ready_o,
  input  issue_req_t  issue_req_i,
  output issue_resp_t issue_resp_o,
  input  logic        register_valid_i,
  output logic        register_ready_o,
  input  register_t   register_i,
  input  logic        commit_valid_i,
  input  commit_t     commit_i,
  output logic        result_valid_o,
  input  logic        result_ready_i,
  output result_t     result_o
);
  logic [1:0]       full_q, committed_q;
  id_t  [1:0]       id_q;
  logic [1:0][4:0]  rd_q;
  logic [1:0][31:0] data_q;
  // The instruction on the issue interface may be committed or killed before it is accepted.
  id_t  newest_q;
  logic waiting_q, early_commit_q, early_kill_q, stalled_q, shown_q;

  wire [31:0] a = register_i.rs[0], b = register_i.rs[1];
  wire [31:0] right = {a[26:0], a[31:27]} ^ {b[17:0], b[31:18]};
  wire        mine = (issue_req_i.instr & 32'hfe00707f) == 32'h4000702b;
  assign issue_ready_o    = !mine || (&register_i.rs_valid && !(&full_q));
  assign register_ready_o = issue_ready_o;
  assign issue_resp_o     = '{accept: mine, writeback: mine, register_read: 2'b11};

  // A commit holds for all older instructions, and a kill for all newer ones that are not committed.
  wire [2:0] newest = issue_valid_i ? issue_req_i.id : newest_q;
  wire [2:0] named_age = newest - commit_i.id;
  wire       commit = commit_valid_i && !commit_i.commit_kill, kill = commit_valid_i && commit_i.commit_kill;
  wire goes_on      = waiting_q && issue_req_i.id == newest_q;
  wire early_commit = goes_on && early_commit_q || commit && named_age == 0;
  wire early_kill   = goes_on && early_kill_q || kill && !early_commit;

  wire [1:0] due = full_q & committed_q;
  wire       free = full_q[0], shown = stalled_q ? shown_q : due[1];
  assign result_valid_o = |due;
  assign result_o = '{hartid: 1'b0, id: id_q[shown], data: data_q[shown], rd: rd_q[shown], we: 1'b1};

  always_ff @(posedge clk_i) begin
    for (int k = 0; k < 2; k++) begin
      if (commit && id_t'(newest - id_q[k]) >= named_age) committed_q[k] <= 1'b1;
      if (kill && !committed_q[k] && id_t'(newest - id_q[k]) <= named_age) full_q[k] <= 1'b0;
    end
    if (result_valid_o && result_ready_i) full_q[shown] <= 1'b0;
    if (issue_valid_i && issue_ready_o && mine) begin
      full_q[free]      <= !early_kill;
      committed_q[free] <= early_commit;
      id_q[free]        <= issue_req_i.id;
      rd_q[free]        <= issue_req_i.instr[11:7];
      data_q[free]      <= right;
    end
    {newest_q, early_commit_q, early_kill_q} <= {newest, early_commit, early_kill};
    waiting_q <= issue_valid_i && !issue_ready_o;
    {stalled_q, shown_q} <= {result_valid_o && !result_ready_i, shown};
    if (!rst_ni) {full_q, waiting_q, stalled_q} <= '0;
  end
endmodule
