// HOKSTER's gsp: GIFT-128's SubCells and PermBits in 23 calls. The eighth waits a cycle for each.
module hokster_gsp (
  input  logic             clk_i,
  input  logic             rst_ni,

  input  logic             call_i,
  input  logic [1:0][7:0]  pair_i,
  output logic             waiting_o,
  output logic [7:0]       answer_o,   // to the last call, once it has stopped waiting

  output logic [4:0]       calls_o,
  output logic [15:0][7:0] block_o
);
  function automatic logic [3:0] sub_cell(logic [3:0] x);
    logic a, b, c, d;
    b = x[1] ^ (x[0] & x[2]);
    a = x[0] ^ (b & x[3]);
    c = x[2] ^ (a | b);
    d = x[3] ^ c;
    b = b ^ d;
    return {a, c ^ (a & b), b, ~d};
  endfunction

  logic [4:0]       calls_q;
  logic [1:0]       waits_q;
  logic [31:0][3:0] block_q, substituted, permuted;
  logic [7:0]       stale_q;

  // A bit keeps its place in a nibble. Each quarter of the result takes one nibble of every four.
  for (genvar n = 0; n < 32; n++) begin : gen_nibble
    assign substituted[n] = sub_cell(block_q[n]);
    for (genvar b = 0; b < 4; b++) begin : gen_bit
      assign permuted[n][b] = block_q[4 * (n % 8) + (4 + b - n / 8) % 4][b];
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      calls_q <= '0;
      waits_q <= '0;
      block_q <= '0;
    end else begin
      waits_q <= {waits_q[0], call_i && calls_q == 5'd7};
      if (call_i) calls_q <= calls_q == 5'd22 ? '0 : calls_q + 1'b1;
      for (int k = 0; k < 8; k++) if (call_i && calls_q == 5'(k)) block_q[4*k+:4] <= pair_i;
      if (waits_q[0]) block_q <= substituted;
      if (waits_q[1]) block_q <= permuted;
    end
  end

  // The first call overwrites the byte that it answers with.
  always_ff @(posedge clk_i) if (call_i) stale_q <= block_o[0];

  always_comb begin
    if (calls_q == 5'd0) answer_o = block_o[0];
    else if (calls_q == 5'd1) answer_o = stale_q;
    else if (calls_q < 5'd8) answer_o = '0;
    else answer_o = block_o[4'(5'd23 - calls_q)];
  end

  assign waiting_o = |waits_q;
  assign calls_o   = calls_q;
  assign block_o   = block_q;
endmodule
