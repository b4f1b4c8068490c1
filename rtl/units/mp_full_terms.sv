// The first half of the full-radix multi-precision units: decodes maddlu, maddhu and cadd, and
// computes the term to which each of them adds rs3.
module mp_full_terms (
  input  logic [31:0]  insn_i,
  input  logic [63:0]  rs1_i,
  input  logic [63:0]  rs2_i,
  output logic         claim_o,
  output logic [127:0] term_o,
  output logic         take_high_o  // the result is the upper half of the sum
);
  import ise_pkg::*;

  localparam logic [1:0] OpMaddlu = 2'b00;
  localparam logic [1:0] OpMaddhu = 2'b01;
  localparam logic [1:0] OpCadd   = 2'b10;

  logic [1:0] op;
  assign op      = insn_i[26:25];
  assign claim_o = is_two_source(insn_i, OpcodeCustom3) &&
                   (op == OpMaddlu || op == OpMaddhu || op == OpCadd);

  logic [127:0] product;
  assign product = 128'(rs1_i) * 128'(rs2_i);

  // rs1 + rs2 carries exactly when rs1 exceeds the room that rs2 leaves, so no sum is needed.
  logic carry;
  assign carry = rs1_i > ~rs2_i;

  assign term_o      = op == OpCadd ? 128'(carry) : product;
  assign take_high_o = op == OpMaddhu;

endmodule
