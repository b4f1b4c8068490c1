// aes64ks1i and aes64ks2, which both RV64 AES units have.
//
// The S-boxes are those of the unit around it, which applies them to the high word of rs1.
module aes64_key_schedule (
  input  logic [31:0] insn_i,
  input  logic [31:0] rs1_high_i,
  input  logic [31:0] substituted_i,
  input  logic [63:0] rs2_i,
  output logic        claim_o,
  output logic [63:0] rd_o
);
  import ise_pkg::*;
  import aes_pkg::*;

  localparam logic [7:0] Funct8Ks1i = 8'h31;
  localparam logic [6:0] Funct7Ks2  = 7'b0111111;

  // The number of the step that AES-256 takes between two rotations.
  localparam logic [3:0]       NoRotation     = 4'ha;
  localparam logic [15:0][7:0] RoundConstants = 128'h36_1b_80_40_20_10_08_04_02_01;

  logic [3:0] rnum;
  logic       is_ks1i;
  assign rnum    = insn_i[23:20];
  assign is_ks1i = is_unary(insn_i, {Funct8Ks1i, rnum}) && rnum <= NoRotation;
  assign claim_o = is_ks1i || is_aes64(insn_i, Funct7Ks2);

  logic [31:0] turned, first_sum;
  assign turned    = rnum == NoRotation ? substituted_i : ror32(substituted_i, 8);
  assign first_sum = rs1_high_i ^ rs2_i[31:0];

  assign rd_o = is_ks1i ? {2{turned ^ 32'(RoundConstants[rnum])}}
                        : {first_sum ^ rs2_i[63:32], first_sum};

endmodule
