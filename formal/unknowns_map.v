// Yosys cells whose result is undefined for some inputs, where a solver would be given one fixed
// value. Each is rebuilt with an explicit x, which later becomes a free value.

// A part-select beyond the ends of its vector.
(* techmap_celltype = "$shiftx" *)
module isecheck_shiftx (A, B, Y);
  parameter A_SIGNED = 0, B_SIGNED = 0, A_WIDTH = 1, B_WIDTH = 1, Y_WIDTH = 1;
  input [A_WIDTH-1:0] A;
  input [B_WIDTH-1:0] B;
  output [Y_WIDTH-1:0] Y;
  wire [Y_WIDTH-1:0] value, inside_vector;

  \$shift #(.A_SIGNED(0), .B_SIGNED(B_SIGNED), .A_WIDTH(A_WIDTH), .B_WIDTH(B_WIDTH), .Y_WIDTH(Y_WIDTH))
    shift_value (.A(A), .B(B), .Y(value)),
    shift_extent (.A({A_WIDTH{1'b1}}), .B(B), .Y(inside_vector));
  \$bwmux #(.WIDTH(Y_WIDTH)) choose (.A({Y_WIDTH{1'bx}}), .B(value), .S(inside_vector), .Y(Y));
endmodule

// A `unique` or `parallel_case` statement of which two items match.
(* techmap_celltype = "$pmux" *)
module isecheck_pmux (A, B, S, Y);
  parameter WIDTH = 1, S_WIDTH = 1;
  input [WIDTH-1:0] A;
  input [WIDTH*S_WIDTH-1:0] B;
  input [S_WIDTH-1:0] S;
  output [WIDTH-1:0] Y;

  genvar i;
  for (i = 0; i < S_WIDTH; i = i + 1) begin : item
    wire [WIDTH-1:0] value;
    wire any, two;
    if (i == 0) begin : first
      assign value = S[0] ? B[WIDTH-1:0] : A;
      assign any = S[0];
      assign two = 1'b0;
    end else begin : later
      assign value = S[i] ? B[i*WIDTH +: WIDTH] : item[i-1].value;
      assign any = item[i-1].any | S[i];
      assign two = item[i-1].two | (item[i-1].any & S[i]);
    end
  end
  \$mux #(.WIDTH(WIDTH)) choose (.A(item[S_WIDTH-1].value), .B({WIDTH{1'bx}}), .S(item[S_WIDTH-1].two), .Y(Y));
endmodule

// Division by zero.
(* techmap_celltype = "$div $mod" *)
module isecheck_divide (A, B, Y);
  parameter A_SIGNED = 0, B_SIGNED = 0, A_WIDTH = 1, B_WIDTH = 1, Y_WIDTH = 1;
  parameter _TECHMAP_CELLTYPE_ = "";
  input [A_WIDTH-1:0] A;
  input [B_WIDTH-1:0] B;
  output [Y_WIDTH-1:0] Y;
  wire [Y_WIDTH-1:0] value;

  if (_TECHMAP_CELLTYPE_ == "$div")
    \$div #(.A_SIGNED(A_SIGNED), .B_SIGNED(B_SIGNED), .A_WIDTH(A_WIDTH), .B_WIDTH(B_WIDTH), .Y_WIDTH(Y_WIDTH))
      divide (.A(A), .B(B), .Y(value));
  else
    \$mod #(.A_SIGNED(A_SIGNED), .B_SIGNED(B_SIGNED), .A_WIDTH(A_WIDTH), .B_WIDTH(B_WIDTH), .Y_WIDTH(Y_WIDTH))
      divide (.A(A), .B(B), .Y(value));
  \$mux #(.WIDTH(Y_WIDTH)) choose (.A({Y_WIDTH{1'bx}}), .B(value), .S(|B), .Y(Y));
endmodule

// A tri-state driver that is off.
(* techmap_celltype = "$tribuf" *)
module isecheck_tribuf (A, EN, Y);
  parameter WIDTH = 1;
  input [WIDTH-1:0] A;
  input EN;
  output [WIDTH-1:0] Y;
  \$mux #(.WIDTH(WIDTH)) choose (.A({WIDTH{1'bx}}), .B(A), .S(EN), .Y(Y));
endmodule

// The same for a bufif or notif gate.
(* techmap_celltype = "$_TBUF_" *)
module isecheck_gate_tribuf (input A, E, output Y);
  \$mux #(.WIDTH(1)) choose (.A(1'bx), .B(A), .S(E), .Y(Y));
endmodule

// A power, which no solver knows. Zero has no negative one.
(* techmap_celltype = "$pow" *)
module isecheck_power (A, B, Y);
  parameter A_SIGNED = 0, B_SIGNED = 0, A_WIDTH = 1, B_WIDTH = 1, Y_WIDTH = 1;
  input [A_WIDTH-1:0] A;
  input [B_WIDTH-1:0] B;
  output [Y_WIDTH-1:0] Y;
  wire [Y_WIDTH-1:0] base = {{Y_WIDTH{A_SIGNED && A[A_WIDTH-1]}}, A};

  genvar i;
  for (i = 0; i < B_WIDTH; i = i + 1) begin : step
    wire [Y_WIDTH-1:0] square, product;
    if (i == 0) begin : first
      assign square = base;
      assign product = B[0] ? base : 1;
    end else begin : later
      assign square = step[i-1].square * step[i-1].square;
      assign product = B[i] ? step[i-1].product * square : step[i-1].product;
    end
  end

  // Below zero, only the powers of 1 and -1 are whole numbers.
  wire fraction = B_SIGNED && B[B_WIDTH-1] && A != 1 && !(A_SIGNED && &A);
  wire [Y_WIDTH-1:0] rounded;
  \$mux #(.WIDTH(Y_WIDTH)) choose (.A({Y_WIDTH{1'bx}}), .B({Y_WIDTH{1'b0}}), .S(|A), .Y(rounded));
  assign Y = fraction ? rounded : step[B_WIDTH-1].product;
endmodule
