// Multi-precision arithmetic on full 64-bit limbs, for RV64: maddlu, maddhu and cadd.
//
// One multiplier and one adder serve all three.
module mp_full_unit (
  input  logic [31:0] insn_i,
  input  logic [63:0] rs1_i,
  input  logic [63:0] rs2_i,
  input  logic [63:0] rs3_i,
  output logic        claim_o,
  output logic [63:0] rd_o
);

  logic [127:0] term, sum;
  logic         take_high;

  mp_full_terms u_terms (
    .insn_i,
    .rs1_i,
    .rs2_i,
    .claim_o,
    .term_o     (term),
    .take_high_o(take_high)
  );

  assign sum  = term + 128'(rs3_i);
  assign rd_o = take_high ? sum[127:64] : sum[63:0];

endmodule
