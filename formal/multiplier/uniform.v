// Gives every wide multiplier one shape: both factors extended to 128 bits. The value is the same,
// but two multipliers with the same factors now look alike, so that they merge or the solver pairs them.
(* techmap_celltype = "$mul" *)
module isecheck_multiplier (A, B, Y);
  parameter A_SIGNED = 0, B_SIGNED = 0, A_WIDTH = 1, B_WIDTH = 1, Y_WIDTH = 1;
  input [A_WIDTH-1:0] A;
  input [B_WIDTH-1:0] B;
  output [Y_WIDTH-1:0] Y;
  wire _TECHMAP_FAIL_ = Y_WIDTH > 128;

  wire [127:0] a = {{128{A_SIGNED && B_SIGNED ? A[A_WIDTH-1] : 1'b0}}, A};
  wire [127:0] b = {{128{A_SIGNED && B_SIGNED ? B[B_WIDTH-1] : 1'b0}}, B};
  wire [127:0] product;
  \$mul #(.A_SIGNED(0), .B_SIGNED(0), .A_WIDTH(128), .B_WIDTH(128), .Y_WIDTH(128))
    multiply (.A(a), .B(b), .Y(product));
  assign Y = product;
endmodule
