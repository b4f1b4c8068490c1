// Zbb and Zicond, from the prose of the ISA manual. Each parameter plants a fault or leaves a part out.
module zbb_zicond_unit #(
  parameter int XLEN   = 32,
  parameter bit Zbb    = 1,
  parameter bit Zicond = 1,
  // ctz of zero is one short, and czero.nez ignores the top bit of its condition.
  parameter bit Faulty = 0
) (
  input  logic [31:0]     insn_i,
  input  logic [XLEN-1:0] rs1_i, rs2_i,
  output logic            claim_o,
  output logic [XLEN-1:0] rd_o
);
  localparam bit Wide = XLEN == 64;
  localparam logic [6:0] Op = 7'h33, OpImm = 7'h13, Op32 = 7'h3b;

  logic [6:0] opcode;
  logic [XLEN-1:0] swapped, combined;
  logic [6:0] leading, trailing, population;
  logic [5:0] amount;
  logic is_word, is_zicond, known;
  assign opcode  = insn_i[6:0];
  assign is_word = opcode[3];
  assign amount  = !opcode[5] ? insn_i[25:20] : insn_i[14] ? rs2_i[5:0] : -rs2_i[5:0];

  always_comb begin
    leading    = is_word ? 32 : 7'(XLEN);
    trailing   = leading - 7'(Faulty);
    population = 0;
    for (int i = 0; i < XLEN; i++) begin
      if (rs1_i[i] && (i < 32 || !is_word)) leading = 7'((is_word ? 31 : XLEN - 1) - i);
      if (rs1_i[XLEN-1-i] && (XLEN - 1 - i < 32 || !is_word)) trailing = 7'(XLEN - 1 - i);
      population += 7'(rs1_i[i] && (i < 32 || !is_word));
    end
    for (int i = 0; i < XLEN; i += 8) begin
      swapped[i+:8]  = rs1_i[XLEN-8-i+:8];
      combined[i+:8] = {8{|rs1_i[i+:8]}};
    end
  end

  logic [31:0] rotated_word;
  logic [XLEN-1:0] rotated;
  assign rotated_word = 32'({2{rs1_i[31:0]}} >> amount[4:0]);
  assign rotated = is_word || !Wide ? XLEN'(signed'(rotated_word)) : XLEN'({2{rs1_i}} >> amount);

  always_comb begin
    {known, is_zicond, rd_o} = {2'b10, rotated};
    casez ({insn_i[31:20], insn_i[14:12], opcode})
      {12'b0100000_?????, 3'b111, Op}:         rd_o = rs1_i & ~rs2_i;
      {12'b0100000_?????, 3'b110, Op}:         rd_o = rs1_i | ~rs2_i;
      {12'b0100000_?????, 3'b100, Op}:         rd_o = rs1_i ~^ rs2_i;
      {12'b0000101_?????, 3'b1?0, Op}:         rd_o = (signed'(rs1_i) < signed'(rs2_i)) ^ insn_i[13] ? rs1_i : rs2_i;
      {12'b0000101_?????, 3'b1?1, Op}:         rd_o = (rs1_i < rs2_i) ^ insn_i[13] ? rs1_i : rs2_i;
      {12'b0110000_?????, 3'b?01, 7'b011?011}: ;
      {12'b011000?_?????, 3'b101, 7'b001?011}: known = !insn_i[25] || (Wide && !is_word);
      {12'h600, 3'b001, 7'b001?011}:           rd_o = XLEN'(leading);
      {12'h601, 3'b001, 7'b001?011}:           rd_o = XLEN'(trailing);
      {12'h602, 3'b001, 7'b001?011}:           rd_o = XLEN'(population);
      {12'h604, 3'b001, OpImm}:                rd_o = XLEN'(signed'(rs1_i[7:0]));
      {12'h605, 3'b001, OpImm}:                rd_o = XLEN'(signed'(rs1_i[15:0]));
      {12'h080, 3'b100, Wide ? Op32 : Op}:     rd_o = XLEN'(rs1_i[15:0]);
      {12'h287, 3'b101, OpImm}:                rd_o = combined;
      {Wide ? 12'h6b8 : 12'h698, 3'b101, OpImm}: rd_o = swapped;
      {12'b0000111_?????, 3'b101, Op}:         {is_zicond, rd_o} = {1'b1, rs2_i == 0 ? '0 : rs1_i};
      {12'b0000111_?????, 3'b111, Op}:         {is_zicond, rd_o} = {1'b1, rs2_i << Faulty != 0 ? '0 : rs1_i};
      default:                                 known = 0;
    endcase
  end
  assign claim_o = known && (Wide || !is_word) && (is_zicond ? Zicond : Zbb);
endmodule
