// CrISA-X's block level or, with PROCEDURE, its procedure level: nine ciphers on one state file.
module crisax_unit #(
  parameter bit PROCEDURE = 0
) (
  input  logic         clk_i,
  input  logic         rst_ni,

  input  logic [31:0]  insn_i,
  input  logic [31:0]  rs1_i,
  input  logic [31:0]  rs2_i,
  output logic         claim_o,
  output logic [31:0]  rd_o,
  input  logic         req_valid_i,
  output logic         req_ready_o,
  output logic         rsp_valid_o,
  input  logic         rsp_ready_i,

  output logic         mem_valid_o,
  input  logic         mem_ready_i,
  output logic         mem_write_o,
  output logic [31:0]  mem_addr_o,
  output logic [31:0]  mem_wdata_o,
  input  logic         mem_done_i,
  input  logic [31:0]  mem_rdata_i,

  output logic [511:0] state_crisax_o
);
  import crisax_pkg::*;

  words_t words;
  assign state_crisax_o = words;

  effect_t memory, xorimd4, swapmove;
  effect_t ascon, keccak, gift, grain, photon, skinny, sparkle, tinyjambu, xoodoo;

  logic        busy;
  logic [15:0] fill;

  crisax_state_file u_state_file (
    .state_o    (words),
    .effect_i   (memory | xorimd4 | swapmove | ascon | keccak | gift | grain | photon | skinny |
                 sparkle | tinyjambu | xoodoo),
    .busy_i     (busy),
    .fill_i     (fill),
    .fill_word_i(mem_rdata_i),
    .*
  );

  crisax_memory u_memory (
    .base_i  (rs1_i[31:2]),
    .taking_i(req_valid_i && req_ready_o),
    .words_i (words),
    .effect_o(memory),
    .busy_o  (busy),
    .fill_o  (fill),
    .*
  );

  crisax_xorimd4 u_xorimd4 (.insn_i, .words_i(words[7:0]), .effect_o(xorimd4));

  if (PROCEDURE) begin : gen_no_swapmove
    assign swapmove = '0;
  end else begin : gen_swapmove
    crisax_swapmove u_swapmove (
      .insn_i, .mask_i(rs1_i), .distance_i(rs2_i[4:0]), .words_i(words[7:0]), .effect_o(swapmove)
    );
  end

  crisax_ascon     #(PROCEDURE) u_ascon     (.insn_i, .words_i(words[9:0]),  .effect_o(ascon));
  crisax_keccak    #(PROCEDURE) u_keccak    (.insn_i, .words_i(words[6:0]),  .effect_o(keccak));
  crisax_gift      #(PROCEDURE) u_gift      (.insn_i, .words_i(words[7:0]),  .effect_o(gift));
  crisax_grain     #(PROCEDURE) u_grain     (.insn_i, .words_i(words[7:0]),  .effect_o(grain), .rs1_i);
  crisax_photon    #(PROCEDURE) u_photon    (.insn_i, .words_i(words[7:0]),  .effect_o(photon));
  crisax_skinny    #(PROCEDURE) u_skinny    (.insn_i, .words_i(words),       .effect_o(skinny));
  crisax_sparkle   #(PROCEDURE) u_sparkle   (.insn_i, .words_i(words[11:0]), .effect_o(sparkle));
  crisax_tinyjambu #(PROCEDURE) u_tinyjambu (.insn_i, .words_i(words[7:0]),  .effect_o(tinyjambu));
  crisax_xoodoo    #(PROCEDURE) u_xoodoo    (.insn_i, .words_i(words[11:0]), .effect_o(xoodoo));

endmodule
