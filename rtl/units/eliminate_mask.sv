// eLIMInate's load/store mask: the first 32 bits after two rounds of Keccak-f[100].
module eliminate_mask (
  input  logic [31:2] word_i,
  input  logic [31:0] seed_i,
  output logic [31:0] mask_o
);
  typedef logic [3:0] lane_t;
  // Indexed by y, then x.
  typedef lane_t [4:0][4:0] state_t;

  function automatic lane_t rotate(lane_t lane, int distance);
    return 4'({lane, lane} >> (4 - distance % 4));
  endfunction

  function automatic state_t theta(state_t state);
    lane_t [4:0] parity;
    parity = state[0] ^ state[1] ^ state[2] ^ state[3] ^ state[4];
    for (int y = 0; y < 5; y++) begin
      for (int x = 0; x < 5; x++) begin
        theta[y][x] = state[y][x] ^ (parity[(x + 4) % 5] ^ rotate(parity[(x + 1) % 5], 1));
      end
    end
  endfunction

  // Pi takes every lane but the first round one cycle. Rho's offsets along it are the triangular numbers.
  function automatic int rho_offset(int x, int y);
    int at_x = 1, at_y = 0;
    for (int t = 1; t < 25; t++) begin
      if (at_x == x && at_y == y) return t * (t + 1) / 2;
      {at_x, at_y} = {at_y, (2 * at_x + 3 * at_y) % 5};
    end
    return 0;
  endfunction

  state_t states [3];
  assign states[0] = 100'({seed_i, word_i, 2'b00});

  for (genvar round = 0; round < 2; round++) begin : gen_round
    localparam lane_t RoundConstant = round == 0 ? 4'h1 : 4'h2;
    state_t mixed, moved;
    assign mixed = theta(states[round]);

    for (genvar y = 0; y < 5; y++) begin : gen_plane
      for (genvar x = 0; x < 5; x++) begin : gen_lane
        localparam int Offset = rho_offset(x, y);
        assign moved[(2 * x + 3 * y) % 5][y] = rotate(mixed[y][x], Offset);
        assign states[round + 1][y][x] = moved[y][x] ^ (~moved[y][(x + 1) % 5] & moved[y][(x + 2) % 5]) ^
                                         (x == 0 && y == 0 ? RoundConstant : '0);
      end
    end
  end

  assign mask_o = 32'(states[2]);

endmodule
