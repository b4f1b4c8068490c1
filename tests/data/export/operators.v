// Each kind of cell, narrow and wide, signed and not. The results are folded into 64 bits.
`define CASE(name, width, expression) \
  module name (input [63:0] a, b, output [63:0] y); \
    wire [129:0] p = {a[1:0], b, a}; \
    wire [129:0] q = {b[1:0], a ^ b, b}; \
    wire [width-1:0] r = expression; \
    wire [191:0] all = r; \
    assign y = all[63:0] ^ all[127:64] ^ all[191:128]; \
  endmodule

`CASE(add_wide, 130, p + q)
`CASE(sub_wide, 130, p - q)
`CASE(neg_wide, 130, -p)
`CASE(mul_wide, 130, p * q)
`CASE(mul_signed, 100, $signed(a[39:0]) * $signed(b))
`CASE(add_signed, 50, $signed(a[9:0]) + $signed(b[20:0]))
`CASE(xnor_wide, 130, p ~^ q)
`CASE(mux_wide, 130, a[0] ? p : q)
`CASE(left_wide, 130, p << b[7:0])
`CASE(right_wide, 130, p >> b[8:0])
`CASE(left_narrow, 24, a[23:0] << b[5:0])
`CASE(right_narrow, 64, a >> b[6:0])
`CASE(right_signed, 40, $signed(a[39:0]) >>> b[6:0])
`CASE(unsigned_tests, 6, {p < q, p <= q, a > b, a >= b, a == b, p != q})
`CASE(signed_tests, 2, {$signed(a) < $signed(b[9:0]), $signed(a) >= $signed(b)})
`CASE(reductions, 6, {&a, |p, !b, a && b, a[3:0] || b[3:0], ^a})
