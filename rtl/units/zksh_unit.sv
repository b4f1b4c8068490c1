// Zksh, the permutations of SM3, in its RV32 or RV64 form: sm3p0 and sm3p1.
module zksh_unit #(
  parameter int unsigned XLEN = 32
) (
  input  logic [31:0]     insn_i,
  input  logic [XLEN-1:0] rs1_i,
  input  logic [XLEN-1:0] rs2_i,
  output logic            claim_o,
  output logic [XLEN-1:0] rd_o
);
  import ise_pkg::*;

  if (XLEN != 32 && XLEN != 64) begin : gen_bad_parameter
    $error("XLEN must be 32 or 64");
  end

  localparam logic [11:0] Funct12P0 = 12'h108;
  localparam logic [11:0] Funct12P1 = 12'h109;

  assign claim_o = is_unary(insn_i, Funct12P0) || is_unary(insn_i, Funct12P1);

  // In both, the two rotations lie 8 apart, so their sum is made once and then turned.
  logic [31:0] word, pair, result;
  assign word   = rs1_i[31:0];
  assign pair   = word ^ rol32(word, 8);
  assign result = word ^ (insn_i[20] ? rol32(pair, 15) : rol32(pair, 9));
  assign rd_o   = XLEN'(signed'(result));

  logic unused_operand_bits;
  assign unused_operand_bits = ^{rs1_i, rs2_i};

endmodule
