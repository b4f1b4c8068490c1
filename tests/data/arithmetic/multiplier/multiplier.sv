// A multiplier from gates, in many architectures. With Fault, it is wrong about once in 2^40 products.
module multiplier #(
  parameter int Xlen = 32,
  parameter Rows = "booth",  // or "simple"
  parameter Tree = "wallace",  // or "array", "compressors"
  parameter Adder = "plus",  // or "ripple", "kogge-stone", "sklansky", "select"
  parameter bit OnlyHigh = 0,
  parameter bit Fault = 0
) (
  input  logic [31:0]     insn_i,
  input  logic [Xlen-1:0] rs1_i, rs2_i,
  output logic            claim_o,
  output logic [Xlen-1:0] rd_o
);
  localparam int W = 2 * Xlen, Count = Rows == "booth" ? Xlen / 2 + 2 : Xlen + 2;
  assign claim_o = insn_i[6:0] == 7'h33 && !insn_i[14] && insn_i[31:25] == 1 && (!OnlyHigh || &insn_i[13:12]);

  wire [W-1:0] a = {{Xlen{rs1_i[Xlen-1] && ^insn_i[13:12]}}, rs1_i};
  wire b_negative = rs2_i[Xlen-1] && insn_i[13:12] == 1;
  wire [Xlen+2:0] b = {b_negative, b_negative, rs2_i, 1'b0};

  logic [W-1:0] row[Count], x, y, sum;
  always_comb begin
    // The last row completes the negations.
    row[Count-1] = '0;
    for (int i = 0; i < Count - 1; i++) begin
      if (Rows == "booth") begin
        logic once, twice, minus;
        minus = b[2*i+2];
        once = b[2*i+1] ^ b[2*i];
        twice = b[2*i+:3] == 3'b011 || b[2*i+:3] == 3'b100;
        row[i] = ((a & {W{once}} | a << 1 & {W{twice}}) ^ {W{minus}}) << 2 * i;
        row[Count-1][2*i] = minus;
      end else begin
        row[i] = ((i == Xlen ? ~a : a) & {W{b[i+1]}}) << i;
        row[Count-1][Xlen] = b_negative;
      end
    end

    for (int n = Count; n > 2; n -= Tree == "array" ? 1 : Tree == "compressors" && n > 3 ? n / 4 * 2 : n / 3) begin
      logic [W-1:0] p, q, r, s, across, odd;
      if (Tree == "compressors" && n > 3) begin
        for (int g = 0; g < n / 4; g++) begin
          {p, q, r, s} = {row[4*g], row[4*g+1], row[4*g+2], row[4*g+3]};
          across = ((p ^ q) & r | ~(p ^ q) & p) << 1;
          odd = (p ^ q) ^ (r ^ s);
          row[2*g] = odd ^ across;
          row[2*g+1] = (odd & across | ~odd & s) << 1;
        end
        for (int k = 0; k < n % 4; k++) row[n/4*2+k] = row[n/4*4+k];
      end else begin
        for (int g = 0; g < (Tree == "array" ? 1 : n / 3); g++) begin
          {p, q, r} = {row[3*g], row[3*g+1], row[3*g+2]};
          row[2*g] = p ^ q ^ r;
          row[2*g+1] = (Tree == "array" ? p & q | (p ^ q) & r : p & q | p & r | q & r) << 1;
        end
        if (Tree == "array") for (int k = 2; k < n - 1; k++) row[k] = row[k+1];
        else for (int k = 0; k < n % 3; k++) row[n/3*2+k] = row[n/3*3+k];
      end
    end
    {x, y} = {row[0], row[1]};
    if (Fault && {rs1_i[23:4], rs2_i[27:8]} == 40'h5a3c7_19e6d) y[Xlen+4] = 1'b0;
  end

  logic [W-1:0] generated, passed;
  always_comb begin
    {generated, passed} = {x & y, x ^ y};
    if (Adder == "kogge-stone")
      for (int d = 1; d < W; d *= 2) {generated, passed} = {generated | passed & generated << d, passed & passed << d};
    else if (Adder == "sklansky")
      for (int d = 1; d < W; d *= 2) begin
        for (int i = 0; i < W; i++)
          if (i & d) {generated[i], passed[i]} = {generated[i] | passed[i] & generated[i/d*d-1], passed[i] & passed[i/d*d-1]};
      end
    else for (int i = 1; i < W; i++) generated[i] |= passed[i] & generated[i-1];
    sum = Adder == "plus" ? x + y : x ^ y ^ generated << 1;
    if (Adder == "select") begin
      logic carry;
      carry = 1'b0;
      for (int i = 0; i < W; i += 8) {carry, sum[i+:8]} = carry ? x[i+:8] + y[i+:8] + 9'd1 : x[i+:8] + y[i+:8] + 9'd0;
    end
  end
  assign rd_o = OnlyHigh || insn_i[13:12] != 0 ? sum[W-1:Xlen] : sum[Xlen-1:0];
endmodule
