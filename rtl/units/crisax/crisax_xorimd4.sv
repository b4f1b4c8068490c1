// crisax.xorimd4: adds two constants of four bits to a pair of words.
module crisax_xorimd4 (
  input  ise_pkg::insn_t      insn_i,
  input  logic [7:0][31:0]    words_i,
  output crisax_pkg::effect_t effect_o
);
  import crisax_pkg::*;

  localparam logic [6:0] OpXorimd4 = 7'h03;

  logic claim;
  assign claim = is_op(insn_i, OpXorimd4, UsesNone) && !insn_i.rs2[4] && !insn_i.rs1[4] && insn_i.rd < 5'd4;

  logic [7:0][31:0] sums;
  assign sums     = words_i ^ {4{32'(insn_i.rs2[3:0]), 32'(insn_i.rs1[3:0])}};
  assign effect_o = writes(claim, 16'b11 << {insn_i.rd[1:0], 1'b0}, words_t'(sums));

endmodule
