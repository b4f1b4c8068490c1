// Multi-precision arithmetic on limbs of 51 or 57 bits, for RV64: madd51lu, madd51hu, madd57lu,
// madd57hu and sraiadd.
//
// One multiplier and one adder serve all five.
module mp_reduced_unit (
  input  logic [31:0] insn_i,
  input  logic [63:0] rs1_i,
  input  logic [63:0] rs2_i,
  input  logic [63:0] rs3_i,
  output logic        claim_o,
  output logic [63:0] rd_o
);

  logic [63:0] term, addend;

  mp_reduced_terms u_terms (
    .insn_i,
    .rs1_i,
    .rs2_i,
    .rs3_i,
    .claim_o,
    .term_o  (term),
    .addend_o(addend)
  );

  assign rd_o = term + addend;

endmodule
