// Puts the lemma's circuit in the place of each unsigned multiplier of 33 to 64 bits.
(* techmap_celltype = "$mul" *)
module isecheck_take_apart (A, B, Y);
  parameter A_SIGNED = 0, B_SIGNED = 0, A_WIDTH = 1, B_WIDTH = 1, Y_WIDTH = 1;
  input [A_WIDTH-1:0] A;
  input [B_WIDTH-1:0] B;
  output [Y_WIDTH-1:0] Y;
  wire _TECHMAP_FAIL_ = A_SIGNED || B_SIGNED || A_WIDTH <= 32 || B_WIDTH <= 32 || A_WIDTH > 64 || B_WIDTH > 64;

  wire [63:0] a = A, b = B;
  wire [127:0] product;
  isecheck_product parts (.a(a), .b(b), .product(product));
  assign Y = product;
endmodule
