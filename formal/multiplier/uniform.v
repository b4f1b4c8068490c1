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

// Likewise a wide division by a variable: one of magnitudes, in 128 bits. No result rests on a divisor
// of zero, for which a unit has a free value and the Sail an obligation.
(* techmap_celltype = "$div $mod" *)
module isecheck_divider (A, B, Y);
  parameter A_SIGNED = 0, B_SIGNED = 0, A_WIDTH = 1, B_WIDTH = 1, Y_WIDTH = 1;
  parameter _TECHMAP_CELLTYPE_ = "";
  parameter [B_WIDTH-1:0] _TECHMAP_CONSTMSK_B_ = 0;
  input [A_WIDTH-1:0] A;
  input [B_WIDTH-1:0] B;
  output [Y_WIDTH-1:0] Y;
  wire _TECHMAP_FAIL_ = &_TECHMAP_CONSTMSK_B_ || B_WIDTH <= 16 || A_WIDTH > 128 || B_WIDTH > 128;

  wire a_negative = A_SIGNED && B_SIGNED && A[A_WIDTH-1], b_negative = A_SIGNED && B_SIGNED && B[B_WIDTH-1];
  wire [A_WIDTH-1:0] a_magnitude = a_negative ? -A : A;
  wire [B_WIDTH-1:0] b_magnitude = b_negative ? -B : B;
  wire [127:0] a = a_magnitude, b = b_magnitude;
  wire [127:0] whole = _TECHMAP_CELLTYPE_ == "$div" ? a / b : a % b;
  wire [Y_WIDTH-1:0] magnitude = whole;
  assign Y = a_negative ^ (_TECHMAP_CELLTYPE_ == "$div" && b_negative) ? -magnitude : magnitude;
endmodule
