// The SPARKLE permutation: sparkle.ell, sparkle.rcon, and sparkle.whole.enci.x and .y.
//
// One Alzette box of four rounds serves both enci instructions, and shares its table of constants
// with sparkle.rcon.
module sparkle_unit (
  input  logic [31:0] insn_i,
  input  logic [31:0] rs1_i,
  input  logic [31:0] rs2_i,
  output logic        claim_o,
  output logic [31:0] rd_o
);
  import sparkle_pkg::*;

  control_t control;
  assign control = decode(insn_i);
  assign claim_o = is_sparkle(insn_i);

  branch_t operands, boxed;
  assign operands = '{x: rs1_i, y: rs2_i};

  always_comb begin
    boxed = operands;
    for (int round = 0; round < 4; round++) begin
      boxed = alzette_round(boxed, 2'(round), control.rcon_index);
    end
  end

  assign rd_o = result(control, operands, boxed);

endmodule
