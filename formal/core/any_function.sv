// Stands for both the unit's datapath and the Sail's, once the two are proved equal.
//
// The solver picks one request and one result. The unit gives that result to that request, and any
// value to all others; only that request is checked. Every function is among these choices.
module isecheck_any_function #(
  parameter int XLEN = 32
) (
  input  logic               clk_i, rst_i,
  // The unit's side: a request is taken, and the oldest one is answered.
  input  logic               taken, answered,
  input  logic [3*XLEN+31:0] request,
  output logic [XLEN-1:0]    unit_rd,
  // The checker's side
  input  logic [3*XLEN+31:0] retired_request,
  input  logic [XLEN-1:0]    retired_rd,
  output logic               result_is_right,
  // For each request inside the unit, oldest first, whether it is the chosen one.
  output logic [2:0]         is_chosen,
  output logic [1:0]         count,
  output logic [3*XLEN+31:0] chosen
);
  (* anyconst *) logic [3*XLEN+31:0] chosen_request;
  (* anyconst *) logic [XLEN-1:0]    chosen_result;
  (* anyseq *)   logic [XLEN-1:0]    other_result;

  wire [2:0] with_new = is_chosen | 3'(taken && request == chosen_request) << count;

  always_ff @(posedge clk_i) begin
    is_chosen <= rst_i ? 0 : with_new >> answered;
    count     <= rst_i ? 0 : count + taken - answered;
  end

  assign chosen          = chosen_request;
  assign unit_rd         = answered && with_new[0] ? chosen_result : other_result;
  assign result_is_right = retired_request != chosen_request || retired_rd == chosen_result;
endmodule
