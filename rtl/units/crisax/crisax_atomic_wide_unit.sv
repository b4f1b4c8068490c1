// The operations of CrISA-X's Generic-Atomic level that need the state file.
module crisax_atomic_wide_unit
  import ise_pkg::*;
  import crisax_pkg::*;
(
  input  logic         clk_i,
  input  logic         rst_ni,

  input  logic         req_valid_i,
  output logic         req_ready_o,
  input  logic [31:0]  insn_i,
  input  logic [31:0]  rs1_i,
  input  logic [31:0]  rs2_i,
  output logic         claim_o,

  output logic         rsp_valid_o,
  input  logic         rsp_ready_i,
  output logic [31:0]  rd_o,

  output logic [511:0] state_crisax_o
);
  insn_t  insn;
  words_t words;

  assign insn           = insn_i;
  assign state_crisax_o = words;

  // Operations on pairs

  logic [7:0][1:0][31:0] pairs;
  logic [1:0][31:0]      first, second, combined;
  logic                  names_pairs, is_xor2, is_xorand2, is_xoror2;

  assign names_pairs = insn.rd < 5'd8 && insn.rs1 < 5'd8;
  assign is_xor2     = is_op(insn, 7'h60, UsesNone) && names_pairs && insn.rs2 < 5'd8;
  assign is_xorand2  = is_op(insn, 7'h61, UsesNone) && names_pairs && insn.rs2 == '0;
  assign is_xoror2   = is_op(insn, 7'h62, UsesNone) && names_pairs && insn.rs2 == '0;

  assign pairs       = words;
  assign first       = pairs[insn.rs1[2:0]];
  assign second      = pairs[is_xor2 ? insn.rs2[2:0] : insn.rd[2:0]];
  assign combined[0] = first[0] ^ second[0];
  assign combined[1] = is_xor2 ? first[1] ^ second[1] : is_xorand2 ? first[1] & second[1] : first[1] | second[1];

  // Operations on runs

  function automatic logic [15:0] run_from(logic [3:0] start, logic [15:0] from_zero);
    return 16'({2{from_zero}} >> 4'(-start));
  endfunction

  logic        names_words, is_xor5, is_xor5m, is_or4;
  logic [15:0] run;
  logic [31:0] parity, any;

  assign names_words = insn.rd < 5'd16 && insn.rs1 < 5'd16 && insn.rs2 == '0;
  assign is_xor5     = is_op(insn, 7'h63, UsesNone) && names_words;
  assign is_xor5m    = is_op(insn, 7'h64, UsesNone) && names_words;
  assign is_or4      = is_op(insn, 7'h65, UsesNone) && names_words;
  assign run         = run_from(insn.rs1[3:0], is_xor5 ? 16'b11111 : is_or4 ? 16'b1111 : 16'b1);

  always_comb begin
    {parity, any} = '0;
    for (int i = 0; i < 16; i++) begin
      parity ^= words[i] & {32{run[i]}};
      any    |= words[i] & {32{run[i]}};
    end
  end

  // SWAPMOVE

  logic        is_swap;
  logic [3:0]  upper, lower;
  logic [31:0] difference;
  words_t      swapped;

  assign is_swap        = has_form(insn, OpcodeCustom3, UsesRs1Rs2) && insn.funct7[6:3] == 4'hd;
  assign {upper, lower} = {insn.funct7[2:0], insn.rd};
  assign difference     = rs1_i & (words[upper] >> rs2_i[4:0] ^ words[lower]);

  for (genvar i = 0; i < 16; i++) begin : gen_swapped
    assign swapped[i] = words[i] ^ (lower == i ? difference : '0) ^ (upper == i ? difference << rs2_i[4:0] : '0);
  end

  effect_t effect;

  assign effect = writes(is_xor2 || is_xorand2 || is_xoror2, 16'b11 << {insn.rd[2:0], 1'b0}, {8{combined}}) |
                  writes(is_xor5 || is_or4, 16'b1 << insn.rd[3:0], {16{is_or4 ? any : parity}}) |
                  writes(is_xor5m, run_from(insn.rd[3:0], 16'b11111), words ^ {16{any}}) |
                  writes(is_swap, '1, swapped);

  crisax_state_file u_file (
    .state_o(words), .effect_i(effect), .busy_i(1'b0), .fill_i('0), .fill_word_i('0), .*
  );
endmodule
