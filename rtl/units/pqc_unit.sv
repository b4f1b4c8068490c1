// Arithmetic modulo the primes of ML-KEM and ML-DSA, for RV64: four lanes of one, and two of the other.
module pqc_unit (
  input  logic [31:0] insn_i,
  input  logic [63:0] rs1_i,
  input  logic [63:0] rs2_i,
  input  logic [63:0] rs3_i,
  output logic        claim_o,
  output logic [63:0] rd_o
);
  import ise_pkg::*;

  typedef enum logic [2:0] {Add, Sub, Mul, MulAdd, MulSub, SubMul} operation_e;

  insn_t      insn;
  operation_e operation;
  logic       for_dsa, has_rs3;
  assign insn      = insn_i;
  assign operation = operation_e'(insn.funct3);
  assign for_dsa   = insn.funct7[0];
  assign has_rs3   = operation == MulAdd || operation == MulSub || operation == SubMul;
  assign claim_o   = insn.opcode == OpcodeCustom2 && insn.funct3 <= SubMul && !insn.funct7[1] &&
                     (has_rs3 || insn.funct7[6:2] == '0);

  logic [1:0][63:0] results;
  for (genvar m = 0; m < 2; m++) begin : gen_modulus
    localparam int unsigned Q     = m == 0 ? 3329 : 8380417;
    localparam int unsigned Width = $clog2(Q);
    localparam int unsigned Pitch = 16 << m;

    for (genvar low = 0; low < 64; low += Pitch) begin : gen_lane
      pqc_lane #(
        .Q(Q)
      ) u_lane (
        .a_i         (rs1_i[low+:Width]),
        .b_i         (rs2_i[low+:Width]),
        .c_i         (rs3_i[low+:Width]),
        .multiply_i  (has_rs3),
        .difference_i(operation == SubMul),
        .accumulate_i(operation != Mul && operation != SubMul),
        .subtract_i  (operation == Sub || operation == MulSub),
        .result_o    (results[m][low+:Width])
      );
      assign results[m][low+Width+:Pitch-Width] = '0;
    end
  end
  assign rd_o = results[for_dsa];

  logic unused_bits;
  assign unused_bits = ^{insn.rs2, insn.rs1, insn.rd, rs1_i, rs2_i, rs3_i};

endmodule
