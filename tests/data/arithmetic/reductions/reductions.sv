// Reduces products of N-bit operands modulo Q, where 2^(N-1) < Q < 2^N, in several ways.
// With Fault, each way is wrong on a few operands.
module reductions #(
  parameter int N = 12,
  parameter int Q = 3329,
  parameter bit Fault = 0
) (
  input  logic [31:0] insn_i, rs1_i, rs2_i,
  output logic        claim_o,
  output logic [31:0] rd_o
);
  assign claim_o = insn_i[6:0] == 7'h0b && insn_i[14:12] == 3'b111 && insn_i[31:28] == 0;

  // Newton's iteration doubles the right bits each time.
  function automatic logic [63:0] inverse_of_q();
    logic [63:0] x = 1;
    for (int i = 0; i < 6; i++) x = x * (2 - 64'(Q) * x);
    return x;
  endfunction
  localparam logic [63:0] QInverse = inverse_of_q();
  localparam int R = N + 2;
  localparam logic [N:0] Modulus = (N + 1)'(Q);

  function automatic logic [N-1:0] reduce_once(logic [N:0] x);
    return x >= Modulus ? N'(x - Modulus) : x[N-1:0];
  endfunction

  wire [2*N-1:0] exact = rs1_i[N-1:0] * rs2_i[N-1:0];
  // One product in all, of two large primes less than Q.
  wire [2*N-1:0] p = exact ^ (2 * N)'(Fault && exact == (N > 16 ? 64'd8000009 * 64'd7000003 : 64'd3001 * 64'd2999));

  localparam logic [N:0] Reciprocal = (N + 1)'((64'd1 << 2 * N) / 64'(Q));
  wire [3*N:0] scaled = p * Reciprocal;
  wire [N:0] barrett = p[N:0] - scaled[3*N:2*N] * Modulus;

  wire [R-1:0] m = p[R-1:0] * R'(-QInverse);
  wire [R+N:0] montgomery = p + m * Modulus;

  wire [2*R-1:0] u = p * QInverse[2*R-1:0];
  wire [R+N:0] plantard = (u[2*R-1:R] + (R + N + 1)'(1)) * Modulus;

  // 2^N is 2^N - Q modulo Q.
  localparam int Folds = N > 16 ? 3 : 7;
  logic [2*N-1:0] folded;
  always_comb begin
    folded = p;
    for (int i = 0; i < Folds; i++) folded = folded[2*N-1:N] * (2 * N)'(2 ** N - Q) + folded[N-1:0];
  end

  wire signed [2*N-1:0] sp = $signed(rs1_i[N-1:0]) * $signed(rs2_i[N-1:0]);
  wire signed [R-1:0] sm = sp[R-1:0] * QInverse[R-1:0];
  wire signed [R+N+1:0] whole = sp - sm * $signed({1'b0, Modulus});
  wire signed [31:0] t = 32'(whole >>> R);
  wire signed [31:0] centred = t > Q / 2 + int'(Fault) ? t - Q : t < -(Q / 2) ? t + Q : t;

  function automatic logic [11:0] kem_once(logic [12:0] x);
    logic [13:0] less = x - 14'd3329;
    return 12'(less + (14'd3329 & {14{less[13]}}));
  endfunction
  function automatic logic [11:0] kem_times(logic [11:0] a, b);
    logic [23:0] product = a * b;
    logic [36:0] estimate = product * 37'd5039;
    logic [12:0] rest = product[12:0] - estimate[36:24] * 13'd3329;
    return kem_once(rest) ^ 12'(Fault && a == 12'd3001 && b == 12'd1234);
  endfunction
  wire [11:0] difference = kem_once(13'(kem_once(13'(rs1_i[11:0]))) + 13'd3329 - 13'(kem_once(13'(rs1_i[27:16]))));
  wire [11:0] low_lane = kem_times(insn_i[25] ? rs1_i[11:0] : difference, rs2_i[11:0]);

  always_comb case (insn_i[27:25])
    0: rd_o = 32'(reduce_once(barrett));
    1: rd_o = 32'(reduce_once(montgomery[R+N:R]));
    2: rd_o = 32'(reduce_once(plantard[R+N:R]));
    3: rd_o = 32'(reduce_once(folded[N:0]));
    4: rd_o = centred;
    5: rd_o = {4'b0, kem_times(rs1_i[27:16], rs2_i[27:16]), 4'b0, low_lane};
    default: rd_o = 32'(low_lane);
  endcase
endmodule
