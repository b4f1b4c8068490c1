// The accumulator on CV-X-IF 0.2, with plain ports. An instruction changes the sum only once it is committed.
module accumulator (
  input  logic             clk_i, rst_ni,
  input  logic             x_issue_valid_i,
  output logic             x_issue_ready_o,
  input  logic [31:0]      x_issue_req_instr_i,
  input  logic [2:0]       x_issue_req_id_i,
  input  logic [1:0][31:0] x_issue_req_rs_i,
  input  logic [1:0]       x_issue_req_rs_valid_i,
  output logic             x_issue_resp_accept_o, x_issue_resp_writeback_o,
  input  logic             x_commit_valid_i, x_commit_kill_i,
  input  logic [2:0]       x_commit_id_i,
  output logic             x_result_valid_o, x_result_we_o,
  input  logic             x_result_ready_i,
  output logic [2:0]       x_result_id_o,
  output logic [4:0]       x_result_rd_o,
  output logic [31:0]      x_result_data_o
);
  logic        full_q, committed_q, add_q, swap_q, overflowed_q;
  logic [31:0] x_q, sum_q;

  wire add      = (x_issue_req_instr_i & 32'hfff07fff) == 32'h8000202b;
  wire swap     = (x_issue_req_instr_i & 32'hfff0707f) == 32'h8200602b;
  wire overflow = (x_issue_req_instr_i & 32'hfffff07f) == 32'h8400402b;
  assign x_issue_resp_accept_o    = add || swap || overflow;
  assign x_issue_resp_writeback_o = swap || overflow;
  assign x_issue_ready_o          = !x_issue_resp_accept_o || (x_issue_req_rs_valid_i[0] && !full_q);

  wire [32:0] total = {1'b0, sum_q} + {1'b0, x_q};
  wire        retires = x_result_valid_o && x_result_ready_i;
  assign x_result_valid_o = full_q && committed_q;
  assign x_result_we_o    = !add_q;
  assign x_result_data_o  = swap_q ? sum_q : {31'b0, overflowed_q};

  always_ff @(posedge clk_i) begin
    if (x_commit_valid_i && x_commit_id_i == x_result_id_o) {full_q, committed_q} <= {full_q && !x_commit_kill_i, 1'b1};
    if (retires) full_q <= 1'b0;
    if (retires && add_q) {overflowed_q, sum_q} <= {overflowed_q || total[32], total[31:0]};
    if (retires && swap_q) {overflowed_q, sum_q} <= {1'b0, x_q};
    if (x_issue_valid_i && x_issue_ready_o && x_issue_resp_accept_o) begin
      {full_q, committed_q, add_q, swap_q} <= {2'b10, add, swap};
      {x_result_id_o, x_result_rd_o, x_q} <= {x_issue_req_id_i, x_issue_req_instr_i[11:7], x_issue_req_rs_i[0]};
    end
    if (!rst_ni) {full_q, overflowed_q, sum_q} <= 34'd1;
  end
endmodule
