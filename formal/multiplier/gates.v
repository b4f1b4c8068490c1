// A multiplier as carry-save rows. They stay words, and so lower to gates far quicker than techmap's own.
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
    wire [A_WIDTH-1:0] sum, carry, partial = A & {A_WIDTH{B[i]}};
    if (i == 0) assign {sum, carry} = {partial, {A_WIDTH{1'b0}}};
    else begin
      wire [A_WIDTH-1:0] above = row[i-1].sum >> 1, half = above ^ partial;
      assign sum = half ^ row[i-1].carry;
      assign carry = above & partial | half & row[i-1].carry;
    end
    assign product[i] = sum[0];
  end
  assign product[B_WIDTH+:A_WIDTH] = (row[B_WIDTH-1].sum >> 1) + row[B_WIDTH-1].carry;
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

// Long division by a positive constant, in rows as narrow as the divisor. techmap's own are far wider.
(* techmap_celltype = "$div $mod" *)
module isecheck_divider_rows (A, B, Y);
  parameter A_SIGNED = 0, B_SIGNED = 0, A_WIDTH = 1, B_WIDTH = 1, Y_WIDTH = 1;
  parameter _TECHMAP_CELLTYPE_ = "";
  parameter [B_WIDTH-1:0] _TECHMAP_CONSTMSK_B_ = 0, _TECHMAP_CONSTVAL_B_ = 0;
  input [A_WIDTH-1:0] A;
  input [B_WIDTH-1:0] B;
  output [Y_WIDTH-1:0] Y;
  localparam Signed = A_SIGNED && B_SIGNED;
  localparam [B_WIDTH:0] Divisor = _TECHMAP_CONSTVAL_B_;
  localparam Fits = &_TECHMAP_CONSTMSK_B_ && (Divisor > 1) === 1'b1 && !(Signed && Divisor[B_WIDTH-1]);
  localparam Width = Fits ? $clog2(Divisor + 1'b1) : A_WIDTH + 1, Rows = A_WIDTH - Width + 1;
  wire _TECHMAP_FAIL_ = Rows < 1;

  genvar i;
  if (Rows > 0) begin : divider
    wire negative = Signed && A[A_WIDTH-1];
    wire [A_WIDTH-1:0] magnitude = Signed ? (negative ? -A : A) : A;
    wire [Rows-1:0] quotient;
    for (i = 0; i < Rows; i = i + 1) begin : row
      wire [Width:0] trial;
      if (i == 0) assign trial = magnitude[A_WIDTH-1:Rows-1];
      else assign trial = {row[i-1].rest, magnitude[Rows-1-i]};
      // A `-` would become a cell for each gate. These are words, and no bit of them is in a loop.
      wire [Width:0] odd = trial ^ Divisor[Width:0], borrow;
      assign borrow = (odd & Divisor[Width:0] | ~odd & borrow) << 1;
      wire [Width:0] less = odd ^ borrow;
      wire [Width-1:0] rest = less[Width] ? trial : less;
      assign quotient[Rows-1-i] = !less[Width];
    end
    wire [Y_WIDTH-1:0] result = _TECHMAP_CELLTYPE_ == "$div" ? quotient : row[Rows-1].rest;
    assign Y = Signed ? (negative ? -result : result) : result;
  end
endmodule

// Long division by a variable, in rows as narrow as the divisor. techmap's own are twice as wide, and
// take gigabytes at 64 bits. No result rests on a divisor of zero.
(* techmap_celltype = "$div $mod" *)
module isecheck_long_division (A, B, Y);
  parameter A_SIGNED = 0, B_SIGNED = 0, A_WIDTH = 1, B_WIDTH = 1, Y_WIDTH = 1;
  parameter _TECHMAP_CELLTYPE_ = "";
  parameter [B_WIDTH-1:0] _TECHMAP_CONSTMSK_B_ = 0;
  input [A_WIDTH-1:0] A;
  input [B_WIDTH-1:0] B;
  output [Y_WIDTH-1:0] Y;
  wire _TECHMAP_FAIL_ = &_TECHMAP_CONSTMSK_B_;

  wire a_negative = A_SIGNED && B_SIGNED && A[A_WIDTH-1], b_negative = A_SIGNED && B_SIGNED && B[B_WIDTH-1];
  wire [A_WIDTH-1:0] a = a_negative ? -A : A, quotient;
  wire [B_WIDTH-1:0] b = b_negative ? -B : B;
  genvar i;
  for (i = 0; i < A_WIDTH; i = i + 1) begin : row
    wire [B_WIDTH:0] trial;
    if (i == 0) assign trial = a[A_WIDTH-1];
    else assign trial = {row[i-1].rest, a[A_WIDTH-1-i]};
    wire [B_WIDTH:0] less = trial - b;
    wire [B_WIDTH-1:0] rest = less[B_WIDTH] ? trial : less;
    assign quotient[A_WIDTH-1-i] = !less[B_WIDTH];
  end
  wire [Y_WIDTH-1:0] magnitude = _TECHMAP_CELLTYPE_ == "$div" ? quotient : row[A_WIDTH-1].rest;
  assign Y = a_negative ^ (_TECHMAP_CELLTYPE_ == "$div" && b_negative) ? -magnitude : magnitude;
endmodule
