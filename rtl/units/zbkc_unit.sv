// Zbkc, carry-less multiplication, in its RV32 or RV64 form: clmul and clmulh.
//
// One array of partial products serves both, and each instruction takes half of its output.
module zbkc_unit #(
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

  localparam logic [6:0] Funct7Clmul  = 7'b0000101;
  localparam logic [2:0] Funct3Clmul  = 3'b001;
  localparam logic [2:0] Funct3Clmulh = 3'b011;

  logic is_low, is_high;
  assign is_low  = has_form(insn_i, OpcodeOp, Funct3Clmul);
  assign is_high = has_form(insn_i, OpcodeOp, Funct3Clmulh);
  assign claim_o = (is_low || is_high) && insn_i[31:25] == Funct7Clmul;

  logic [2*XLEN-1:0] product;
  always_comb begin
    product = '0;
    for (int i = 0; i < XLEN; i++) product[i+:XLEN] ^= rs1_i & {XLEN{rs2_i[i]}};
  end

  assign rd_o = is_high ? product[XLEN+:XLEN] : product[0+:XLEN];

endmodule
