// Follows one request, which may be any, to the answer that is its own if answers come in order.
//
// The handshake proof shows that the count here neither overflows nor goes below zero.
module isecheck_tracker (
  // Whether the tracked request has been taken, and the number of unanswered requests before it.
  input  logic       inside_i,
  input  logic [7:0] ahead_i,
  output logic       inside_o,
  output logic [7:0] ahead_o,

  input  logic       tracked_i,   // the request on offer is the tracked one
  input  logic       taken_i,
  input  logic       delivered_i,
  output logic       due_o        // an answer in this cycle is that of the tracked request
);
  assign inside_o = inside_i || (tracked_i && taken_i);
  assign ahead_o  = ahead_i + {7'b0, taken_i && !inside_o} - {7'b0, delivered_i};
  assign due_o    = inside_o && ahead_i == 0;
endmodule
