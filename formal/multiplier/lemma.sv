// The step that lets a proof take a multiplier apart.
module isecheck_lemma (
  input logic [31:0] a_high, a_low, b_high, b_low
);
  wire [63:0] a = {a_high, a_low};
  wire [63:0] b = {b_high, b_low};
  wire [127:0] from_parts;
  wire [127:0] whole = a * b;
  isecheck_product u_product (.a, .b, .product(from_parts));

  always_comb PartsMakeProduct: assert (from_parts == whole);
endmodule
