// Bit-sliced GIFT-128: gift.permbits.step and gift.key.updstd.
//
// Both are fixed wiring, apart from the rotator that ends gift.permbits.step.
module gift_bs_unit (
  input  logic [31:0] insn_i,
  input  logic [31:0] rs1_i,
  input  logic [31:0] rs2_i,
  output logic        claim_o,
  output logic [31:0] rd_o
);
  import ise_pkg::*;
  import gift_pkg::*;

  localparam logic [1:0] OpPermbitsStep = 2'b11;

  logic [1:0] op;
  logic [4:0] amount;
  assign {op, amount} = insn_i[31:25];

  logic is_permbits;
  assign is_permbits = is_one_source(insn_i, OpcodeCustom1) && op == OpPermbitsStep;
  assign claim_o     = is_permbits || is_key_updstd(insn_i);

  assign rd_o = is_permbits ? ror32(perm_bits(rs1_i), amount) : key_update(rs1_i);

  // Neither instruction has a second source.
  logic unused_rs2;
  assign unused_rs2 = ^rs2_i;

endmodule
