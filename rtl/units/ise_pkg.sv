// Encodings and wiring patterns that several units share.
//
// Given constant distances and masks, the rotations and swaps are wires and cost no gates.
package ise_pkg;

  typedef enum logic [6:0] {
    OpcodeCustom0 = 7'b0001011,
    OpcodeOpImm   = 7'b0010011,
    OpcodeOpImm32 = 7'b0011011,
    OpcodeCustom1 = 7'b0101011,
    OpcodeOp      = 7'b0110011,
    OpcodeOp32    = 7'b0111011,
    OpcodeCustom2 = 7'b1011011,
    OpcodeCustom3 = 7'b1111011
  } opcode_e;

  // In the custom opcodes, funct3 tells whether the instruction has an rs2.
  typedef enum logic [2:0] {
    Funct3OneSource = 3'b110,
    Funct3TwoSource = 3'b111
  } custom_funct3_e;

  typedef struct packed {
    logic [6:0] funct7;
    logic [4:0] rs2;
    logic [4:0] rs1;
    logic [2:0] funct3;
    logic [4:0] rd;
    logic [6:0] opcode;
  } insn_t;

  // Register numbers are the core's business, and each unit splits funct7 in its own way.
  /* verilator lint_off UNUSEDSIGNAL */
  function automatic logic has_form(insn_t insn, opcode_e opcode, logic [2:0] funct3);
    return insn.opcode == opcode && insn.funct3 == funct3;
  endfunction
  /* verilator lint_on UNUSEDSIGNAL */

  function automatic logic is_one_source(insn_t insn, opcode_e opcode);
    return has_form(insn, opcode, Funct3OneSource) && insn.rs2 == '0;
  endfunction

  function automatic logic is_two_source(insn_t insn, opcode_e opcode);
    return has_form(insn, opcode, Funct3TwoSource);
  endfunction

  // The ratified crypto instructions with one source stand among the left shifts by a constant.
  function automatic logic is_unary(insn_t insn, logic [11:0] funct12);
    return has_form(insn, OpcodeOpImm, 3'b001) && {insn.funct7, insn.rs2} == funct12;
  endfunction

  // The 32 bits of a pair of words that start at bit `lsb`.
  function automatic logic [31:0] funnel(logic [63:0] pair, logic [4:0] lsb);
    return 32'(pair >> lsb);
  endfunction

  function automatic logic [31:0] ror32(logic [31:0] word, logic [4:0] distance);
    return funnel({word, word}, distance);
  endfunction

  function automatic logic [31:0] rol32(logic [31:0] word, logic [4:0] distance);
    return ror32(word, -distance);
  endfunction

  // Takes `ones` where the mask is set, and `zeros` elsewhere.
  function automatic logic [31:0] blend(logic [31:0] mask, logic [31:0] ones, logic [31:0] zeros);
    return (ones & mask) | (zeros & ~mask);
  endfunction

  // Exchanges the masked bits with those `distance` places above. The two sets must not overlap.
  function automatic logic [31:0] swap_bits(logic [31:0] word, logic [31:0] mask,
                                            logic [4:0] distance);
    return blend(mask, word >> distance, blend(mask << distance, word << distance, word));
  endfunction

  // Byte b of the result gathers bit b of every nibble.
  function automatic logic [3:0][7:0] slice_nibbles(logic [7:0][3:0] nibbles);
    logic [3:0][7:0] slices;
    for (int b = 0; b < 4; b++) begin
      for (int n = 0; n < 8; n++) slices[b][n] = nibbles[n][b];
    end
    return slices;
  endfunction

  // Multiplies in GF(2^4) modulo x^4 + x + 1.
  function automatic logic [3:0] gf16_mul(logic [3:0] a, logic [3:0] b);
    logic [3:0] product, multiple;
    product  = '0;
    multiple = a;
    for (int i = 0; i < 4; i++) begin
      product ^= multiple & {4{b[i]}};
      multiple = {multiple[2:1], multiple[0] ^ multiple[3], multiple[3]};
    end
    return product;
  endfunction

endpackage
