// The decoding and the logic that both eLIMInate units share.
package eliminate_pkg;
  import ise_pkg::*;

  typedef enum logic [2:0] {
    Funct3And  = 3'b000,
    Funct3Andi = 3'b001,
    Funct3Or   = 3'b010,
    Funct3Ori  = 3'b011,
    Funct3Xor  = 3'b100,
    Funct3Xori = 3'b101,
    Funct3Slli = 3'b110,
    Funct3Srli = 3'b111
  } logic_funct3_e;

  localparam logic [2:0] Funct3Load  = 3'b000;
  localparam logic [2:0] Funct3Store = 3'b001;

  function automatic logic is_load(insn_t insn);
    return has_form(insn, OpcodeCustom1, Funct3Load);
  endfunction

  function automatic logic is_store(insn_t insn);
    return has_form(insn, OpcodeCustom1, Funct3Store);
  endfunction

  // Each of these looks at a few fields of the word only.
  /* verilator lint_off UNUSEDSIGNAL */
  function automatic logic is_logic(insn_t insn);
    return insn.opcode == OpcodeCustom0 &&
           (insn.funct3 inside {Funct3Andi, Funct3Ori, Funct3Xori} || insn.funct7 == '0);
  endfunction

  function automatic logic [31:0] logic_result(insn_t insn, logic [31:0] rs1, logic [31:0] rs2);
    logic [31:0] second;
    second = insn.funct3[0] ? 32'(signed'({insn.funct7, insn.rs2})) : rs2;
    unique case (insn.funct3)
      Funct3And, Funct3Andi: return rs1 & second;
      Funct3Or,  Funct3Ori:  return rs1 | second;
      Funct3Xor, Funct3Xori: return rs1 ^ second;
      Funct3Slli:            return rs1 << insn.rs2;
      default:               return rs1 >> insn.rs2;
    endcase
  endfunction

  // The number of the word that a load or a store names.
  function automatic logic [31:2] target_word(insn_t insn, logic [31:0] base);
    logic [9:0] offset;
    offset = {insn.funct7[4:0], insn.funct3[0] ? insn.rd : insn.rs2};
    return 30'((base + 32'(offset)) >> 2);
  endfunction
  /* verilator lint_on UNUSEDSIGNAL */

endpackage
