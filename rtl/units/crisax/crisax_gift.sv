// Bit-sliced GIFT-128: the four steps of a round apart, or one round, or five.
module crisax_gift #(
  parameter bit PROCEDURE = 0
) (
  input  ise_pkg::insn_t      insn_i,
  input  logic [7:0][31:0]    words_i,
  output crisax_pkg::effect_t effect_o
);
  import ise_pkg::*;
  import crisax_pkg::*;

  localparam logic [6:0] OpSubCells  = 7'h20;
  localparam logic [6:0] OpPermBits  = 7'h21;
  localparam logic [6:0] OpAddKey    = 7'h22;
  localparam logic [6:0] OpKeyUpdate = 7'h23;
  localparam logic [6:0] OpQuintuple = 7'h26;
  localparam logic [6:0] OpRound     = 7'h27;
  localparam logic [9:0] Rounds      = 10'd40;

  localparam logic [63:0][5:0] Constants = lfsr6_states();

  typedef logic [3:0][31:0] slices_t;
  typedef logic [7:0][15:0] key_t;

  function automatic slices_t sub_cells(slices_t s);
    logic [31:0] a, b, c, d;
    a = s[1] ^ (s[0] & s[2]);
    b = s[0] ^ (a & s[3]);
    c = s[2] ^ (a | b);
    d = s[3] ^ c;
    return {b, c ^ (b & (a ^ d)), a ^ d, ~d};
  endfunction

  function automatic slices_t perm_bits(slices_t s);
    for (int i = 0; i < 4; i++) s[i] = ror32(gift_pkg::perm_bits(s[i]), 5'(24 - 8 * i));
    return s;
  endfunction

  function automatic slices_t add_key(slices_t s, logic [1:0][15:0] u, logic [1:0][15:0] v, logic [5:0] c);
    return s ^ {1'b1, 25'b0, c, u[0], u[1], v[0], v[1], 32'b0};
  endfunction

  function automatic key_t update(key_t w);
    return {w[5:0], gift_pkg::ror_halves(w[7:6], 12, 2)};
  endfunction

  slices_t    slices;
  key_t       key;
  logic [5:0] number;
  assign {key, slices} = words_i;
  assign number        = {insn_i.rs2[0], insn_i.rs1};

  if (PROCEDURE) begin : gen_procedure
    // A lone round is the first of the five.
    logic is_round;
    assign is_round = is_step(insn_i, OpRound, Rounds);

    logic [4:0][255:0] after;
    always_comb begin
      slices_t    s;
      key_t       w;
      logic [5:0] c;
      s = slices;
      w = key;
      c = Constants[is_round ? number : 6'd5 * 6'(number[2:0])];
      for (int i = 0; i < 5; i++) begin
        s        = add_key(perm_bits(sub_cells(s)), w[3:2], w[7:6], c);
        w        = update(w);
        c        = {c[4:0], ~^c[5:4]};
        after[i] = {w, s};
      end
    end

    assign effect_o = writes(is_round || is_step(insn_i, OpQuintuple, Rounds / 5), 16'h00ff,
                             words_t'(after[is_round ? 0 : 4]));
  end else begin : gen_block
    slices_t keyed;
    assign keyed    = add_key(slices, key[3:2], key[7:6], Constants[number]);
    assign effect_o = writes(is_step(insn_i, OpSubCells), 16'h000f, words_t'(sub_cells(slices))) |
                      writes(is_step(insn_i, OpPermBits), 16'h000f, words_t'(perm_bits(slices))) |
                      writes(is_step(insn_i, OpAddKey, Rounds), 16'h000e, words_t'(keyed)) |
                      writes(is_step(insn_i, OpKeyUpdate), 16'h00f0, words_t'({update(key), slices}));
  end

endmodule
