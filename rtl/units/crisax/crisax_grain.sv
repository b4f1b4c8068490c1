// 32 clocks of Grain-128AEADv2: each shift register and the pre-output apart, or all three.
module crisax_grain #(
  parameter bit PROCEDURE = 0
) (
  input  ise_pkg::insn_t      insn_i,
  input  logic [31:0]         rs1_i,
  input  logic [7:0][31:0]    words_i,
  output crisax_pkg::effect_t effect_o
);
  import crisax_pkg::*;

  localparam logic [6:0] OpLfsr        = 7'h28;
  localparam logic [6:0] OpNfsr        = 7'h29;
  localparam logic [6:0] OpBlockRotXor = 7'h2a;
  localparam logic [6:0] OpKeystream   = 7'h2f;

  logic [127:0] s, b;
  assign {b, s} = words_i;

  // No tap lies above bit 96, so none of the 32 clocks depends on another.
  logic [31:0] f, g, y;
  for (genvar t = 0; t < 32; t++) begin : gen_clock
    assign f[t] = ^{s[t], s[t+7], s[t+38], s[t+70], s[t+81], s[t+96]};
    assign g[t] = s[t] ^ b[t] ^ b[t+26] ^ b[t+56] ^ b[t+91] ^ b[t+96] ^
                  b[t+3] & b[t+67] ^ b[t+11] & b[t+13] ^ b[t+17] & b[t+18] ^ b[t+27] & b[t+59] ^
                  b[t+40] & b[t+48] ^ b[t+61] & b[t+65] ^ b[t+68] & b[t+84] ^
                  b[t+22] & b[t+24] & b[t+25] ^ b[t+70] & b[t+78] & b[t+82] ^
                  b[t+88] & b[t+92] & b[t+93] & b[t+95];
    assign y[t] = b[t+12] & s[t+8] ^ s[t+13] & s[t+20] ^ b[t+95] & s[t+42] ^ s[t+60] & s[t+79] ^
                  b[t+12] & b[t+95] & s[t+94] ^ s[t+93] ^
                  b[t+2] ^ b[t+15] ^ b[t+36] ^ b[t+45] ^ b[t+64] ^ b[t+73] ^ b[t+89];
  end

  logic [31:0] injected;
  words_t      clocked;
  assign injected = PROCEDURE ? '0 : rs1_i;
  assign clocked  = words_t'({g ^ injected, b[127:32], f ^ injected, s[127:32]});

  logic gives_y;
  assign gives_y = is_op(insn_i, PROCEDURE ? OpKeystream : OpBlockRotXor, UsesRd) &&
                   {insn_i.rs2, insn_i.rs1} == '0;

  if (PROCEDURE) begin : gen_procedure
    assign effect_o = answers(gives_y, y) | writes(gives_y, 16'h00ff, clocked);
  end else begin : gen_block
    logic only_rs1;
    assign only_rs1 = {insn_i.rs2, insn_i.rd} == '0;
    assign effect_o = answers(gives_y, y) |
                      writes(is_op(insn_i, OpLfsr, UsesRs1) && only_rs1, 16'h000f, clocked) |
                      writes(is_op(insn_i, OpNfsr, UsesRs1) && only_rs1, 16'h00f0, clocked);
  end

endmodule
