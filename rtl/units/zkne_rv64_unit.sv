// Zkne, AES encryption, in its RV64 form: aes64es, aes64esm and the key schedule.
//
// There are eight S-boxes, of which the key schedule borrows four.
module zkne_rv64_unit (
  input  logic [31:0] insn_i,
  input  logic [63:0] rs1_i,
  input  logic [63:0] rs2_i,
  output logic        claim_o,
  output logic [63:0] rd_o
);
  import aes_pkg::*;

  localparam logic [6:0] Funct7Es  = 7'b0011001;
  localparam logic [6:0] Funct7Esm = 7'b0011011;

  logic mix, is_key_schedule;
  assign mix     = is_aes64(insn_i, Funct7Esm);
  assign claim_o = mix || is_aes64(insn_i, Funct7Es) || is_key_schedule;

  // Byte n after ShiftRows is byte 5n before it.
  logic [15:0][7:0] state;
  logic [7:0][7:0]  substituted;
  assign state = {rs2_i, rs1_i};
  for (genvar n = 0; n < 8; n++) begin : gen_sbox
    assign substituted[n] = sbox(n >= 4 && is_key_schedule ? state[n] : state[5*n%16]);
  end

  logic [63:0] key_words, mixed;
  aes64_key_schedule u_key_schedule (
    .insn_i,
    .rs1_high_i   (rs1_i[63:32]),
    .substituted_i(substituted[7:4]),
    .rs2_i,
    .claim_o      (is_key_schedule),
    .rd_o         (key_words)
  );

  assign mixed = {mix_column(substituted[7:4]), mix_column(substituted[3:0])};
  assign rd_o  = is_key_schedule ? key_words : mix ? mixed : substituted;

  // The other half of the state takes these.
  logic unused_state_bytes;
  assign unused_state_bytes = ^state;

endmodule
