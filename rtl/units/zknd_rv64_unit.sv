// Zknd, AES decryption, in its RV64 form: aes64ds, aes64dsm, aes64im and the key schedule.
//
// There are eight inverters. The key schedule needs the forward S-box, so it borrows four of them
// and puts the affine map on their other side.
module zknd_rv64_unit (
  input  logic [31:0] insn_i,
  input  logic [63:0] rs1_i,
  input  logic [63:0] rs2_i,
  output logic        claim_o,
  output logic [63:0] rd_o
);
  import ise_pkg::*;
  import aes_pkg::*;

  localparam logic [6:0]  Funct7Ds  = 7'b0011101;
  localparam logic [6:0]  Funct7Dsm = 7'b0011111;
  localparam logic [11:0] Funct12Im = 12'h300;

  logic is_ds, is_im, is_key_schedule;
  assign is_ds   = is_aes64(insn_i, Funct7Ds);
  assign is_im   = is_unary(insn_i, Funct12Im);
  assign claim_o = is_ds || is_aes64(insn_i, Funct7Dsm) || is_im || is_key_schedule;

  // Byte n after InvShiftRows is byte 13n before it.
  logic [15:0][7:0] state;
  logic [7:0][7:0]  inverted;
  assign state = {rs2_i, rs1_i};
  for (genvar n = 0; n < 8; n++) begin : gen_inverter
    assign inverted[n] =
        invert(n >= 4 && is_key_schedule ? state[n] : inverse_affine(state[13*n%16]));
  end

  logic [3:0][7:0] sub_word;
  for (genvar n = 0; n < 4; n++) begin : gen_forward
    assign sub_word[n] = affine(inverted[4+n]);
  end

  logic [63:0] key_words, to_mix, mixed;
  aes64_key_schedule u_key_schedule (
    .insn_i,
    .rs1_high_i   (rs1_i[63:32]),
    .substituted_i(sub_word),
    .rs2_i,
    .claim_o      (is_key_schedule),
    .rd_o         (key_words)
  );

  assign to_mix = is_im ? rs1_i : inverted;
  assign mixed  = {inverse_mix_column(to_mix[63:32]), inverse_mix_column(to_mix[31:0])};
  assign rd_o   = is_key_schedule ? key_words : is_ds ? inverted : mixed;

  // The other half of the state takes these.
  logic unused_state_bytes;
  assign unused_state_bytes = ^state;

endmodule
