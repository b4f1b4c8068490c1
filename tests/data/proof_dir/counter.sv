// Counts the cycles in which it is told to, up to six.
module isecheck_proof (
  input  logic       clk_i, up,
  output logic [2:0] count
);
  initial count = 0;
  always_ff @(posedge clk_i) if (up && count < 6) count <= count + 1;

  always_comb NeverSeven: assert (count != 7);
  always_comb NeverFive: assert (count != 5);
  always_comb ReachesTwo: cover (count == 2);
  always_comb ReachesSeven: cover (count == 7);
endmodule
