// Sail's integers are signed and hundreds of bits wide. wreduce narrows the operands of a product, a
// quotient or a remainder. This makes the cell unsigned where it can be, and narrows its result.
(* techmap_celltype = "$mul $div $mod" *)
module isecheck_narrow (A, B, Y);
  parameter A_SIGNED = 0, B_SIGNED = 0, A_WIDTH = 1, B_WIDTH = 1, Y_WIDTH = 1;
  parameter _TECHMAP_CELLTYPE_ = "";
  parameter [A_WIDTH-1:0] _TECHMAP_CONSTMSK_A_ = 0, _TECHMAP_CONSTVAL_A_ = 0;
  parameter [B_WIDTH-1:0] _TECHMAP_CONSTMSK_B_ = 0, _TECHMAP_CONSTVAL_B_ = 0;
  input  [A_WIDTH-1:0] A;
  input  [B_WIDTH-1:0] B;
  output [Y_WIDTH-1:0] Y;

  localparam ANatural = _TECHMAP_CONSTMSK_A_[A_WIDTH-1] && _TECHMAP_CONSTVAL_A_[A_WIDTH-1] === 1'b0;
  localparam BNatural = _TECHMAP_CONSTMSK_B_[B_WIDTH-1] && _TECHMAP_CONSTVAL_B_[B_WIDTH-1] === 1'b0;
  localparam Signed = A_SIGNED && !(ANatural && BNatural);
  localparam Enough = _TECHMAP_CELLTYPE_ == "$mul" ? A_WIDTH + B_WIDTH
                    : _TECHMAP_CELLTYPE_ == "$div" ? A_WIDTH + Signed : B_WIDTH;
  localparam Width = Enough < Y_WIDTH ? Enough : Y_WIDTH;
  wire _TECHMAP_FAIL_ = Signed == A_SIGNED && Width == Y_WIDTH;

  wire [Width-1:0] result;
  if (_TECHMAP_CELLTYPE_ == "$mul")
    \$mul #(.A_SIGNED(Signed), .B_SIGNED(Signed), .A_WIDTH(A_WIDTH), .B_WIDTH(B_WIDTH), .Y_WIDTH(Width))
      _TECHMAP_REPLACE_ (.A(A), .B(B), .Y(result));
  else if (_TECHMAP_CELLTYPE_ == "$div")
    \$div #(.A_SIGNED(Signed), .B_SIGNED(Signed), .A_WIDTH(A_WIDTH), .B_WIDTH(B_WIDTH), .Y_WIDTH(Width))
      _TECHMAP_REPLACE_ (.A(A), .B(B), .Y(result));
  else
    \$mod #(.A_SIGNED(Signed), .B_SIGNED(Signed), .A_WIDTH(A_WIDTH), .B_WIDTH(B_WIDTH), .Y_WIDTH(Width))
      _TECHMAP_REPLACE_ (.A(A), .B(B), .Y(result));
  assign Y = {{Y_WIDTH{Signed && result[Width-1]}}, result};
endmodule
