// For simulation only: a multiplier as rows of adders, which lower to gates far quicker than techmap's own.
(* techmap_celltype = "$mul" *)
module isecheck_multiplier_rows (A, B, Y);
  parameter A_SIGNED = 0, B_SIGNED = 0, A_WIDTH = 1, B_WIDTH = 1, Y_WIDTH = 1;
  input [A_WIDTH-1:0] A;
  input [B_WIDTH-1:0] B;
  output [Y_WIDTH-1:0] Y;
  wire _TECHMAP_FAIL_ = A_SIGNED || B_SIGNED;

  wire [A_WIDTH+B_WIDTH-1:0] product;
  genvar i;
  for (i = 0; i < B_WIDTH; i = i + 1) begin : row
    wire [A_WIDTH:0] sum;
    if (i == 0) assign sum = A & {A_WIDTH{B[0]}};
    else assign sum = row[i-1].sum[A_WIDTH:1] + (A & {A_WIDTH{B[i]}});
    assign product[i] = sum[0];
  end
  assign product[B_WIDTH+:A_WIDTH] = row[B_WIDTH-1].sum[A_WIDTH:1];
  assign Y = product;
endmodule

// The low bits of a signed product are those of the unsigned product of the sign-extended factors.
(* techmap_celltype = "$mul" *)
module isecheck_multiplier_signed (A, B, Y);
  parameter A_SIGNED = 0, B_SIGNED = 0, A_WIDTH = 1, B_WIDTH = 1, Y_WIDTH = 1;
  input signed [A_WIDTH-1:0] A;
  input signed [B_WIDTH-1:0] B;
  output [Y_WIDTH-1:0] Y;
  wire _TECHMAP_FAIL_ = !(A_SIGNED && B_SIGNED);

  wire [Y_WIDTH-1:0] a = A, b = B;
  assign Y = a * b;
endmodule
