// Ascon's linear layer, half of a 64-bit state word at a time: ascon.sigma.lo and ascon.sigma.hi.
//
// Rotation commutes with exchanging the halves of a word, so one 32-bit datapath serves both
// instructions: ascon.sigma.hi exchanges its operands first.
module ascon_unit (
  input  logic [31:0] insn_i,
  input  logic [31:0] rs1_i,
  input  logic [31:0] rs2_i,
  output logic        claim_o,
  output logic [31:0] rd_o
);
  import ise_pkg::*;

  localparam logic [1:0] OpSigmaLo  = 2'b00;
  localparam logic [1:0] OpSigmaHi  = 2'b01;
  localparam logic [4:0] StateWords = 5'd5;

  logic [1:0] op;
  logic [4:0] state_word;
  assign {op, state_word} = insn_i[31:25];

  assign claim_o = is_two_source(insn_i, OpcodeCustom1) &&
                   (op == OpSigmaLo || op == OpSigmaHi) && state_word < StateWords;

  // The half being computed, and the other one.
  logic [31:0] own, other;
  assign {other, own} = op == OpSigmaHi ? {rs1_i, rs2_i} : {rs2_i, rs1_i};

  // With the low half repeated on top, each rotation to the right is a slice.
  logic [95:0] ring;
  assign ring = {own, other, own};

  logic [31:0] first, second;
  always_comb begin
    case (state_word[2:0])
      3'd0:    {first, second} = {ring[19+:32], ring[28+:32]};
      3'd1:    {first, second} = {ring[61+:32], ring[39+:32]};
      3'd2:    {first, second} = {ring[1+:32], ring[6+:32]};
      3'd3:    {first, second} = {ring[10+:32], ring[17+:32]};
      default: {first, second} = {ring[7+:32], ring[41+:32]};
    endcase
  end

  assign rd_o = own ^ first ^ second;

  // No rotation reaches the ends of the ring.
  logic unused_ring;
  assign unused_ring = ^{ring[95:93], ring[0]};

endmodule
