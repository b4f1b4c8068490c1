// crisax.swapmove: exchanges bits between two of the first eight words, or within one.
module crisax_swapmove (
  input  ise_pkg::insn_t      insn_i,
  input  logic [31:0]         mask_i,
  input  logic [4:0]          distance_i,
  input  logic [7:0][31:0]    words_i,
  output crisax_pkg::effect_t effect_o
);
  import crisax_pkg::*;

  localparam logic [3:0] PrefixSwapmove = 4'b0001;

  logic [2:0] upper, lower;
  logic       claim;
  assign upper = insn_i.funct7[2:0];
  assign lower = insn_i.rd[2:0];
  assign claim = is_op(insn_i, {PrefixSwapmove, upper}, UsesRs1Rs2) && insn_i.rd < 5'd8;

  logic [31:0] lower_flips, upper_flips;
  assign lower_flips = mask_i & (words_i[lower] ^ words_i[upper] >> distance_i);
  assign upper_flips = lower_flips << distance_i;

  logic [7:0][31:0] swapped;
  for (genvar i = 0; i < 8; i++) begin : gen_word
    assign swapped[i] = words_i[i] ^ (lower == 3'(i) ? lower_flips : '0) ^
                        (upper == 3'(i) ? upper_flips : '0);
  end

  assign effect_o = writes(claim, 16'h00ff, words_t'(swapped));

endmodule
