// Sail's integers are signed and hundreds of bits wide. This makes a product, a quotient or a remainder
// unsigned where it can be, and narrows its result, and the operands that wreduce leaves to a signed division.
(* techmap_celltype = "$mul $div $mod" *)
module isecheck_narrow (A, B, Y);
  parameter A_SIGNED = 0, B_SIGNED = 0, A_WIDTH = 1, B_WIDTH = 1, Y_WIDTH = 1;
  parameter _TECHMAP_CELLTYPE_ = "";
  parameter [A_WIDTH-1:0] _TECHMAP_CONSTMSK_A_ = 0, _TECHMAP_CONSTVAL_A_ = 0;
  parameter [B_WIDTH-1:0] _TECHMAP_CONSTMSK_B_ = 0, _TECHMAP_CONSTVAL_B_ = 0;
  parameter _TECHMAP_BITS_CONNMAP_ = 1, _TECHMAP_CONNMAP_A_ = 0, _TECHMAP_CONNMAP_B_ = 0;
  input  [A_WIDTH-1:0] A;
  input  [B_WIDTH-1:0] B;
  output [Y_WIDTH-1:0] Y;

  // Without the copies of the sign. `nets` has a number for the net of each bit.
  localparam Net = _TECHMAP_BITS_CONNMAP_;
  function integer significant(input [Net*(A_WIDTH+B_WIDTH)-1:0] nets, input integer width);
    integer k;
    begin
      significant = A_SIGNED ? 1 : width;
      for (k = 1; k < width; k = k + 1)
        if (A_SIGNED && nets[Net*k +: Net] != nets[Net*(k-1) +: Net]) significant = k + 1;
    end
  endfunction
  localparam AWidth = _TECHMAP_CELLTYPE_ == "$mul" ? A_WIDTH : significant(_TECHMAP_CONNMAP_A_, A_WIDTH);
  localparam BWidth = _TECHMAP_CELLTYPE_ == "$mul" ? B_WIDTH : significant(_TECHMAP_CONNMAP_B_, B_WIDTH);

  localparam ANatural = _TECHMAP_CONSTMSK_A_[A_WIDTH-1] && _TECHMAP_CONSTVAL_A_[A_WIDTH-1] === 1'b0;
  localparam BNatural = _TECHMAP_CONSTMSK_B_[B_WIDTH-1] && _TECHMAP_CONSTVAL_B_[B_WIDTH-1] === 1'b0;
  localparam Signed = A_SIGNED && !(ANatural && BNatural);
  localparam Enough = _TECHMAP_CELLTYPE_ == "$mul" ? A_WIDTH + B_WIDTH
                    : _TECHMAP_CELLTYPE_ == "$div" ? AWidth + Signed : BWidth;
  localparam Width = Enough < Y_WIDTH ? Enough : Y_WIDTH;
  wire _TECHMAP_FAIL_ = Signed == A_SIGNED && Width == Y_WIDTH && AWidth == A_WIDTH && BWidth == B_WIDTH;

  wire [Width-1:0] result;
  if (_TECHMAP_CELLTYPE_ == "$mul")
    \$mul #(.A_SIGNED(Signed), .B_SIGNED(Signed), .A_WIDTH(AWidth), .B_WIDTH(BWidth), .Y_WIDTH(Width))
      _TECHMAP_REPLACE_ (.A(A[AWidth-1:0]), .B(B[BWidth-1:0]), .Y(result));
  else if (_TECHMAP_CELLTYPE_ == "$div")
    \$div #(.A_SIGNED(Signed), .B_SIGNED(Signed), .A_WIDTH(AWidth), .B_WIDTH(BWidth), .Y_WIDTH(Width))
      _TECHMAP_REPLACE_ (.A(A[AWidth-1:0]), .B(B[BWidth-1:0]), .Y(result));
  else
    \$mod #(.A_SIGNED(Signed), .B_SIGNED(Signed), .A_WIDTH(AWidth), .B_WIDTH(BWidth), .Y_WIDTH(Width))
      _TECHMAP_REPLACE_ (.A(A[AWidth-1:0]), .B(B[BWidth-1:0]), .Y(result));
  assign Y = {{Y_WIDTH{Signed && result[Width-1]}}, result};
endmodule
