// Skinny-128-384+: four rounds and the tweakey schedule, apart or together.
module crisax_skinny #(
  parameter bit PROCEDURE = 0
) (
  input  ise_pkg::insn_t      insn_i,
  input  logic [15:0][31:0]   words_i,
  output crisax_pkg::effect_t effect_o
);
  import crisax_pkg::*;

  localparam logic [6:0] OpQuadruple = 7'h38;
  localparam logic [6:0] OpPermuteTk = 7'h39;
  localparam logic [6:0] OpRounds    = 7'h3f;

  typedef logic [15:0][7:0] cells_t;
  // TK1 to TK3.
  typedef logic [3:1][127:0] tweakey_t;

  localparam logic [63:0][5:0] Constants = lfsr6_states();
  // Where each cell of a tweakey array comes from. Cell 0 has the last digit.
  localparam logic [15:0][3:0] Source = 64'h7654_3210_bcea_d8f9;

  // The S-box with its bit permutations unwound: each output bit is an input bit and one NOR.
  function automatic logic [7:0] sbox(logic [7:0] x);
    logic [7:0] y;
    y[6] = x[4] ^ ~(x[7] | x[6]);
    y[5] = x[0] ^ ~(x[3] | x[2]);
    y[2] = x[6] ^ ~(x[2] | x[1]);
    y[7] = x[5] ^ ~(y[6] | y[5]);
    y[3] = x[1] ^ ~(y[5] | x[3]);
    y[1] = x[7] ^ ~(y[2] | y[7]);
    y[4] = x[3] ^ ~(y[7] | y[6]);
    y[0] = x[2] ^ ~(y[3] | y[1]);
    return y;
  endfunction

  function automatic cells_t round(cells_t block, logic [63:0] key, logic [5:0] constant);
    logic [3:0][3:0][7:0] rows;
    for (int i = 0; i < 16; i++) block[i] = sbox(block[i]);
    block[0][3:0] ^= constant[3:0];
    block[4][1:0] ^= constant[5:4];
    block[8][1]   ^= 1'b1;
    block[7:0]    ^= key;
    for (int i = 0; i < 16; i++) rows[i/4][(i+i/4)%4] = block[i];
    rows[1] ^= rows[2];
    rows[2] ^= rows[0];
    rows[3] ^= rows[2];
    return {rows[2:0], rows[3]};
  endfunction

  function automatic tweakey_t advance(tweakey_t tweakey);
    cells_t old, moved;
    for (int tk = 1; tk <= 3; tk++) begin
      old = tweakey[tk];
      for (int i = 0; i < 16; i++) begin
        moved[i] = old[Source[i]];
        if (i < 8 && tk == 2) moved[i] = {moved[i][6:0], moved[i][7] ^ moved[i][5]};
        if (i < 8 && tk == 3) moved[i] = {moved[i][0] ^ moved[i][6], moved[i][7:1]};
      end
      tweakey[tk] = moved;
    end
    return tweakey;
  endfunction

  localparam int Horizon = PROCEDURE ? 4 : 10;

  // The tweakey after each number of rounds.
  function automatic tweakey_t [Horizon:0] expand(tweakey_t tweakey);
    for (int i = 0; i <= Horizon; i++) begin
      expand[i] = tweakey;
      tweakey   = advance(tweakey);
    end
  endfunction

  tweakey_t [Horizon:0] schedule;
  assign schedule = expand(words_i[15:4]);

  cells_t block;
  always_comb begin
    block = words_i[3:0];
    for (int i = 0; i < 4; i++) begin
      block = round(block, schedule[i][1][63:0] ^ schedule[i][2][63:0] ^ schedule[i][3][63:0],
                    Constants[{insn_i.rs1[3:0], 2'(i)}]);
    end
  end

  if (PROCEDURE) begin : gen_procedure
    assign effect_o = writes(is_step(insn_i, OpRounds, 10'd10), 16'hffff, {schedule[4], block});
  end else begin : gen_block
    logic     is_permute;
    tweakey_t permuted;
    assign is_permute = is_step(insn_i, OpPermuteTk, 10'd128) && insn_i.rs2 != '0 &&
                        insn_i.rs1 inside {5'd4, 5'd6, 5'd8, 5'd10};
    assign permuted   = insn_i.rs1[3] ? (insn_i.rs1[1] ? schedule[10] : schedule[8])
                                      : (insn_i.rs1[1] ? schedule[6] : schedule[4]);
    assign effect_o   = writes(is_step(insn_i, OpQuadruple, 10'd10), 16'h000f, words_t'(block)) |
                        writes(is_permute, 16'hf << {insn_i.rs2[1:0], 2'b00}, {permuted, 128'b0});
  end

endmodule
