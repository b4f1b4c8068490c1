// What the CrISA-X state file and the operations on it have in common.
package crisax_pkg;
  import ise_pkg::*;

  typedef logic [15:0][31:0] words_t;

  // What an instruction does. It is all zero unless claimed, so that effects merge by an OR.
  typedef struct packed {
    logic        claim;
    logic [15:0] written;
    words_t      words;    // zero where not written
    logic [31:0] rd;
  } effect_t;

  // RoCC's xd, xs1 and xs2.
  typedef enum logic [2:0] {
    UsesNone   = 3'b000,
    UsesRs1    = 3'b010,
    UsesRs1Rs2 = 3'b011,
    UsesRd     = 3'b100
  } uses_e;

  function automatic logic is_op(insn_t insn, logic [6:0] funct7, uses_e uses);
    return has_form(insn, OpcodeCustom3, uses) && insn.funct7 == funct7;
  endfunction

  // An instruction with no register, and with a number below `count` in bits 24..15.
  function automatic logic is_step(insn_t insn, logic [6:0] funct7, logic [9:0] count = 10'd1);
    return is_op(insn, funct7, UsesNone) && insn.rd == '0 && {insn.rs2, insn.rs1} < count;
  endfunction

  function automatic effect_t writes(logic claim, logic [15:0] written, words_t words);
    effect_t effect;
    effect.claim   = claim;
    effect.written = claim ? written : '0;
    effect.rd      = '0;
    for (int i = 0; i < 16; i++) effect.words[i] = effect.written[i] ? words[i] : '0;
    return effect;
  endfunction

  function automatic effect_t answers(logic claim, logic [31:0] rd);
    return '{claim: claim, rd: claim ? rd : '0, default: '0};
  endfunction

  // The first 64 states of the LFSR that gives the round constants of GIFT and of Skinny.
  function automatic logic [63:0][5:0] lfsr6_states();
    logic [63:0][5:0] states;
    states[0] = 6'd1;
    for (int i = 1; i < 64; i++) states[i] = {states[i-1][4:0], ~^states[i-1][5:4]};
    return states;
  endfunction

endpackage
