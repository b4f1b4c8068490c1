// A right Xoodyak unit with constructs that the front end must say in other words for Yosys.
// Each bit of z compares one of them with the same function written plainly, and so is zero.
module my_unit (
  input  logic [31:0] insn_i, rs1_i, rs2_i,
  output logic        claim_o,
  output logic [31:0] rd_o
);
  logic [7:0] z;
  wire  [3:0] s = rs2_i[3:0], t = rs1_i[3:0];
  assign claim_o = (insn_i & 32'hfe00707f) == 32'h4000702b;
  assign rd_o = {rs1_i[26:0], rs1_i[31:27]} ^ {rs2_i[17:0], rs2_i[31:18]} ^ 32'(z);

  assign z[0] = ($onehot(s)) != (s inside {1, 2, 4, 8});
  assign z[1] = $onehot0(s) != ((s & s - 4'd1) == 0);
  assign z[2] = $countones(s) != 32'(s[0]) + 32'(s[1]) + 32'(s[2]) + 32'(s[3]);

  // The body runs once although the condition is false, and `continue` goes to the condition.
  always_comb begin
    automatic int n = 0;
    automatic logic [3:0] copy = 0;
    do copy[3] = s[3]; while (n > 0);
    do begin
      n++;
      if (!s[n-1]) continue;
      copy[n-1] = 1;
    end while (n < 3);
    z[3] = copy != s;
  end

  // The lowest pair of bits that s and t have, with a `disable` as both `continue` and `return`.
  integer i, j;
  reg [4:0] pair;
  always @* begin : search
    pair = 0;
    for (i = 0; i < 4; i = i + 1) begin : round
      if (!s[i]) disable round;
      for (j = 0; j < 4; j = j + 1)
        if (t[j]) begin
          pair = {1'b1, i[1:0], j[1:0]};
          disable search;
        end
    end
    pair = 5'd1;
  end
  function automatic logic [1:0] lowest(logic [3:0] v);
    return v[0] ? 0 : v[1] ? 1 : v[2] ? 2 : 3;
  endfunction
  assign z[4] = pair != (s != 0 && t != 0 ? {1'b1, lowest(s), lowest(t)} : 5'd1);

  function automatic void quarter(inout logic [3:0] a, b, input logic [3:0] key = 4'd3);
    logic [3:0] sum = a + b;
    b ^= a;
    a = sum ^ key;
  endfunction
  task twice;
    inout [3:0] v;
    v = v + v;
  endtask
  always_comb begin
    automatic logic [3:0] x = s, y = t;
    quarter(x, y);
    z[5] = {x, y} != {s + t ^ 4'd3, s ^ t};
    {x, y} = {s, t};
    quarter(.b(x), .key(0), .a(y));
    z[6] = {x, y} != {s ^ t, s + t};
    x = s;
    twice(x);
    z[7] = x != s << 1;
  end
endmodule
