// The simulator's top. Reset is made here, because Verilator evaluates all logic that depends on
// an input of the top once more on each edge of the clock.
module isecheck_core (
  input logic clk_i
);
  logic [3:0] resetting;

  initial resetting = '1;

  always @(posedge clk_i) resetting <= resetting >> 1;

  RocketSystem system (.clock(clk_i), .reset(resetting[0]));
endmodule
