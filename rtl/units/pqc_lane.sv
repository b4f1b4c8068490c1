// One coefficient's arithmetic modulo Q, with one multiplier, one subtractor before it and one
// adder behind it. An operand may be any number of Width bits, and the result is below Q.
module pqc_lane #(
  parameter int unsigned Q     = 3329,
  parameter int unsigned Width = $clog2(Q)
) (
  input  logic [Width-1:0] a_i,
  input  logic [Width-1:0] b_i,
  input  logic [Width-1:0] c_i,
  input  logic             multiply_i,    // a * b takes the place of b, and c that of a
  input  logic             difference_i,  // (a - b) * c takes the place of a * b
  input  logic             accumulate_i,  // the result is a sum, and not the product alone
  input  logic             subtract_i,
  output logic [Width-1:0] result_o
);
  typedef logic [Width-1:0] residue_t;
  typedef logic [Width:0]   sum_t;

  // For a value below 2 Q.
  function automatic residue_t reduce_once(sum_t value);
    return residue_t'(value >= sum_t'(Q) ? value - sum_t'(Q) : value);
  endfunction

  function automatic residue_t add(residue_t x, residue_t y, logic negate);
    return reduce_once(sum_t'(x) + (negate ? sum_t'(Q) - sum_t'(y) : sum_t'(y)));
  endfunction

  residue_t a, b, c;
  assign a = reduce_once(sum_t'(a_i));
  assign b = reduce_once(sum_t'(b_i));
  assign c = reduce_once(sum_t'(c_i));

  residue_t           left, right;
  logic [2*Width-1:0] product;
  assign left    = difference_i ? add(a, b, 1'b1) : a_i;
  assign right   = difference_i ? c_i : b_i;
  assign product = (2 * Width)'(left) * (2 * Width)'(right);

  // Barrett: the quotient is too small by at most one.
  localparam int unsigned ScaledWidth = 3 * Width + 1;
  localparam logic [ScaledWidth-1:0] Reciprocal = (ScaledWidth'(1) << 2 * Width) / ScaledWidth'(Q);

  sum_t     quotient;
  residue_t remainder;
  assign quotient  = sum_t'(ScaledWidth'(product) * Reciprocal >> 2 * Width);
  assign remainder = reduce_once(sum_t'(product) - quotient * sum_t'(Q));

  assign result_o = accumulate_i ? add(multiply_i ? c : a, multiply_i ? remainder : b, subtract_i)
                                 : remainder;

endmodule
