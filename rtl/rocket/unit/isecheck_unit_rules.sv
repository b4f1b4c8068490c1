// Holds a simulated unit to the monitor that the proofs use. Each of ISECHECK_RULES has a bit of broken_o.
module isecheck_unit_rules #(
  parameter int XLEN      = 32,
  parameter int CountBits = 1
) (
  input  logic            clk_i, rst_ni, word_has_rd,
  input  logic            req_valid_i, req_ready_o, claim_o, rsp_valid_o, rsp_ready_i, rd_clear_o,
  input  logic            mem_valid_o, mem_ready_i, mem_write_o, mem_done_i,
  input  logic [XLEN-1:0] rd_o, mem_addr_o, mem_wdata_o,
  output logic [31:0]     broken_o
);
  logic [CountBits+7:0] host_i, host_o;
  logic                 offered, taken, delivered, busy, answer_has_rd;
  logic [2:0]           accesses_so_far, access_number;
  logic                 `ISECHECK_RULES, CountIsInRange_fails;

  isecheck_monitor #(.CountBits(CountBits)) monitor (.*);

  // A proof compares these with the Sail in every cycle. A simulation compares them once, so they must stay.
  localparam int WordBits = XLEN - $clog2(XLEN / 8);

  wire  [XLEN+WordBits:0] access = {mem_write_o, mem_addr_o[XLEN-1-:WordBits], mem_write_o ? mem_wdata_o : '0};
  logic [XLEN+WordBits:0] last_access;
  logic [XLEN-1:0]        last_answer;
  logic                   answer_stalled, access_stalled;

  always_ff @(posedge clk_i) begin
    {host_i, last_access, last_answer} <= {host_o, access, rd_o};
    answer_stalled <= rst_ni && rsp_valid_o && !rsp_ready_i && answer_has_rd;
    access_stalled <= rst_ni && mem_valid_o && !mem_ready_i;
  end

  assign AnswerIsHeld_fails = rst_ni && answer_stalled && rd_o != last_answer;
  assign AccessIsHeld_fails = rst_ni && access_stalled && access != last_access;

  assign broken_o = 32'({`ISECHECK_RULES}) & `ISECHECK_BINDING;
endmodule
