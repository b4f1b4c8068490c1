// Keccak-f[200]: theta, rho, pi and chi apart, or a round. Its tables are computed as in FIPS 202.
module crisax_keccak #(
  parameter bit PROCEDURE = 0
) (
  input  ise_pkg::insn_t      insn_i,
  input  logic [6:0][31:0]    words_i,
  output crisax_pkg::effect_t effect_o
);
  import crisax_pkg::*;

  localparam logic [6:0] OpTheta = 7'h18;
  localparam logic [6:0] OpRho   = 7'h19;
  localparam logic [6:0] OpPi    = 7'h1a;
  localparam logic [6:0] OpChi   = 7'h1b;
  localparam logic [6:0] OpRound = 7'h1f;
  localparam logic [9:0] Rounds  = 10'd18;

  // Indexed by y, then x.
  typedef logic [4:0][4:0][7:0] lanes_t;

  function automatic logic [7:0] rol8(logic [7:0] lane, int distance);
    return 8'({lane, lane} >> (8 - distance % 8));
  endfunction

  function automatic lanes_t theta(lanes_t a);
    logic [4:0][7:0] parity;
    logic [7:0]      column_effect;
    parity = a[0] ^ a[1] ^ a[2] ^ a[3] ^ a[4];
    for (int x = 0; x < 5; x++) begin
      column_effect = parity[(x+4)%5] ^ rol8(parity[(x+1)%5], 1);
      for (int y = 0; y < 5; y++) a[y][x] ^= column_effect;
    end
    return a;
  endfunction

  function automatic lanes_t rho(lanes_t a);
    int x, y, next_y;
    x = 1;
    y = 0;
    for (int t = 1; t <= 24; t++) begin
      a[y][x] = rol8(a[y][x], t * (t + 1) / 2);
      next_y  = (2 * x + 3 * y) % 5;
      x       = y;
      y       = next_y;
    end
    return a;
  endfunction

  function automatic lanes_t pi(lanes_t a);
    lanes_t b;
    for (int y = 0; y < 5; y++) begin
      for (int x = 0; x < 5; x++) b[(2*x+3*y)%5][y] = a[y][x];
    end
    return b;
  endfunction

  function automatic lanes_t chi(lanes_t a);
    lanes_t b;
    for (int y = 0; y < 5; y++) begin
      for (int x = 0; x < 5; x++) b[y][x] = a[y][x] ^ (~a[y][(x+1)%5] & a[y][(x+2)%5]);
    end
    return b;
  endfunction

  function automatic logic [31:0][7:0] round_constants();
    logic [31:0][7:0] constants;
    logic [7:0]       lfsr;
    constants = '0;
    lfsr      = 8'h01;
    for (int t = 0; t < 7 * Rounds; t++) begin
      if (t % 7 < 4) constants[t/7][2**(t%7)-1] = lfsr[0];
      lfsr = {lfsr[6:0], 1'b0} ^ (lfsr[7] ? 8'h71 : 8'h00);
    end
    return constants;
  endfunction

  logic [23:0] spare;
  lanes_t      lanes;
  assign {spare, lanes} = words_i;

  function automatic effect_t gives(logic claim, logic [23:0] kept, lanes_t result);
    return writes(claim, 16'h007f, words_t'({kept, result}));
  endfunction

  if (PROCEDURE) begin : gen_procedure
    localparam logic [31:0][7:0] Iota = round_constants();
    assign effect_o = gives(is_step(insn_i, OpRound, Rounds), spare,
                            chi(pi(rho(theta(lanes)))) ^ lanes_t'(Iota[insn_i.rs1]));
  end else begin : gen_block
    assign effect_o = gives(is_step(insn_i, OpTheta), spare, theta(lanes)) |
                      gives(is_step(insn_i, OpRho), spare, rho(lanes)) |
                      gives(is_step(insn_i, OpPi), spare, pi(lanes)) |
                      gives(is_step(insn_i, OpChi), spare, chi(lanes));
  end

endmodule
