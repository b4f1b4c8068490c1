// The first half of the reduced-radix multi-precision units: decodes madd51lu, madd51hu, madd57lu,
// madd57hu and sraiadd, and computes the two terms whose sum is the result.
module mp_reduced_terms (
  input  logic [31:0] insn_i,
  input  logic [63:0] rs1_i,
  input  logic [63:0] rs2_i,
  input  logic [63:0] rs3_i,
  output logic        claim_o,
  output logic [63:0] term_o,
  output logic [63:0] addend_o
);
  import ise_pkg::*;

  localparam logic [1:0] OpMadd51lu = 2'b00;
  localparam logic [1:0] OpMadd51hu = 2'b01;
  localparam logic [1:0] OpMadd57lu = 2'b10;

  logic is_madd, is_sraiadd;
  assign is_madd    = is_two_source(insn_i, OpcodeCustom3);
  assign is_sraiadd = is_two_source(insn_i, OpcodeCustom1) && insn_i[31];
  assign claim_o    = is_madd || is_sraiadd;

  logic [127:0] product;
  assign product = 128'(rs1_i) * 128'(rs2_i);

  logic [63:0] limb;
  always_comb begin
    case (insn_i[26:25])
      OpMadd51lu: limb = 64'(product[50:0]);
      OpMadd51hu: limb = product[51+:64];
      OpMadd57lu: limb = 64'(product[56:0]);
      default:    limb = product[57+:64];
    endcase
  end

  logic [63:0] carries;
  assign carries = signed'(rs2_i) >>> insn_i[30:25];

  assign term_o   = is_sraiadd ? carries : limb;
  assign addend_o = is_sraiadd ? rs1_i : rs3_i;

  // Even madd57hu stops short of the top of the product.
  logic unused_product;
  assign unused_product = ^product[127:121];

endmodule
