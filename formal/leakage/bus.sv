// The timing of one of Ibex's buses: a grant whenever the solver likes, and a response in any later cycle.
module isecheck_bus (
  input  logic       clk_i,
  input  logic       rst_ni,
  input  logic       may_grant_i,
  input  logic       may_respond_i,
  input  logic       req_i,
  output logic       gnt_o,
  output logic       rvalid_o,
  output logic [1:0] outstanding_o
);
  // Ibex has at most two requests outstanding.
  assign gnt_o    = rst_ni && may_grant_i && outstanding_o != 2'd3;
  assign rvalid_o = rst_ni && may_respond_i && outstanding_o != 2'd0;

  always_ff @(posedge clk_i) outstanding_o <= rst_ni ? outstanding_o + (req_i && gnt_o) - rvalid_o : 2'd0;
endmodule
