// The operations of CrISA-X's Generic-Atomic level that have one result and at most three sources.
//
// All shifts and rotations of words share two funnel shifters, whose outputs are masked and combined.
module crisax_atomic_unit
  import ise_pkg::*;
(
  input  logic [31:0] insn_i,
  input  logic [31:0] rs1_i,
  input  logic [31:0] rs2_i,
  input  logic [31:0] rs3_i,
  output logic        claim_o,
  output logic [31:0] rd_o
);
  typedef enum logic [4:0] {
    None, XorNotAnd, XorAnd, XorOr, XorNotOr, Xor3, NotAnd, XorNot, XorRot, XorRotOr, RotOrImd, RotOr,
    RotXor, RotXor2, XorRotGift, ShiftLXor, ShiftRXor, ShiftLOr, ShiftRXorAnd, OrSftRl
  } operation_e;

  insn_t      insn;
  operation_e operation;
  logic       unused_register_numbers;

  assign insn                    = insn_i;
  assign unused_register_numbers = ^{insn.rs2, insn.rs1, insn.rd};

  always_comb begin
    operation = None;
    if (insn.opcode == OpcodeCustom0) operation = XorRotOr;
    if (insn.opcode == OpcodeCustom1) operation = RotXor2;
    if (insn.opcode == OpcodeCustom2) begin
      casez ({insn.funct3, insn.funct7})
        10'b000_?????00: operation = XorNotAnd;
        10'b000_?????01: operation = XorAnd;
        10'b000_?????10: operation = XorOr;
        10'b000_?????11: operation = XorNotOr;
        10'b001_?????00: operation = Xor3;
        10'b001_?????01: operation = RotOr;
        10'b001_?????10: operation = OrSftRl;
        10'b010_00?????: operation = XorRot;
        10'b010_01?????: operation = RotOrImd;
        10'b010_10?????: operation = ShiftLXor;
        10'b010_11?????: operation = ShiftRXor;
        10'b011_00?????: operation = ShiftLOr;
        10'b011_0100???: operation = RotXor;
        10'b011_1000000: operation = NotAnd;
        10'b011_1000001: operation = XorNot;
        10'b10?_???????: operation = ShiftRXorAnd;
        10'b11?_???????: operation = XorRotGift;
        default:         operation = None;
      endcase
    end
  end

  assign claim_o = operation != None;

  // Immediates lie in funct7, or run on from there into funct3.
  logic [4:0] amount, split_amount;

  assign amount       = insn.funct7[4:0];
  assign split_amount = {insn.funct7[1:0], insn.funct3};

  logic [63:0] pair;
  logic [4:0]  lsb;
  logic [31:0] right;

  always_comb begin
    case (operation)
      XorRot:       {pair, lsb} = {rs2_i, rs2_i, amount};
      XorRotOr:     {pair, lsb} = {rs3_i, rs2_i, split_amount};
      RotOrImd:     {pair, lsb} = {rs2_i, rs1_i, amount};
      RotOr:        {pair, lsb} = {rs2_i, rs1_i, rs3_i[4:0]};
      RotXor2:      {pair, lsb} = {rs1_i, rs1_i, -insn.funct7[6:2]};
      XorRotGift:   {pair, lsb} = {32'b0, rs1_i, 1'b0, insn.funct7[6:3]};
      ShiftRXorAnd: {pair, lsb} = {32'b0, rs2_i, 2'b0, insn.funct7[1:0], insn.funct3[0]};
      OrSftRl:      {pair, lsb} = {32'b0, rs2_i, rs3_i[4:0]};
      default:      {pair, lsb} = {32'b0, rs2_i, amount};
    endcase
  end

  assign right = funnel(pair, lsb);

  // The second shifter goes left, and takes in `fill` from below.
  logic [31:0] word, fill, left;
  logic [4:0]  distance;

  always_comb begin
    case (operation)
      RotXor2:    {word, fill, distance} = {rs2_i, rs2_i, split_amount};
      XorRotGift: {word, fill, distance} = {rs1_i, 32'b0, 1'b0, insn.funct7[2:0], insn.funct3[0]};
      OrSftRl:    {word, fill, distance} = {31'b0, right[0], 32'b0, rs3_i[12:8]};
      default:    {word, fill, distance} = {rs2_i, 32'b0, amount};
    endcase
  end

  assign left = funnel(64'({word, fill} >> 1), ~distance);

  logic [31:0] turned_bytes;

  for (genvar b = 0; b < 32; b += 8) begin : gen_byte
    assign turned_bytes[b+:8] = 8'({2{rs2_i[b+:8]}} >> 3'(-amount[2:0]));
  end

  always_comb begin
    case (operation)
      XorNotAnd:                   rd_o = rs1_i ^ (rs3_i & ~rs2_i);
      XorAnd:                      rd_o = rs1_i ^ (rs3_i & rs2_i);
      XorOr:                       rd_o = rs1_i ^ (rs3_i | rs2_i);
      XorNotOr:                    rd_o = rs1_i ~^ (rs3_i | rs2_i);
      Xor3:                        rd_o = rs1_i ^ rs2_i ^ rs3_i;
      NotAnd:                      rd_o = ~rs1_i | ~rs2_i;
      XorNot:                      rd_o = rs1_i ~^ rs2_i;
      XorRot, XorRotOr, ShiftRXor: rd_o = rs1_i ^ right;
      RotXor:                      rd_o = rs1_i ^ turned_bytes;
      RotXor2:                     rd_o = left ^ right;
      XorRotGift:                  rd_o = blend(rs2_i, right, left);
      ShiftLXor:                   rd_o = rs1_i ^ left;
      ShiftLOr, OrSftRl:           rd_o = rs1_i | left;
      ShiftRXorAnd:                rd_o = rs1_i ^ (right & rs3_i);
      default:                     rd_o = right;
    endcase
  end
endmodule
