// A 64 by 64 product as the sum of four 32 by 32 ones. lemma.sby proves that it is one.
module isecheck_product (
  input  [63:0]  a, b,
  output [127:0] product
);
  wire [63:0] low_low   = a[31:0] * b[31:0];
  wire [63:0] low_high  = a[31:0] * b[63:32];
  wire [63:0] high_low  = a[63:32] * b[31:0];
  wire [63:0] high_high = a[63:32] * b[63:32];
  assign product = {high_high, low_low} + {low_high, 32'b0} + {high_low, 32'b0};
endmodule
