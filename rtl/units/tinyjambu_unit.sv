// The taps of TinyJAMBU's feedback register, 32 steps at a time: jambu.fsr.15, .6, .21 and .27.
//
// With only four distances, the funnel shifter is one multiplexer.
module tinyjambu_unit (
  input  logic [31:0] insn_i,
  input  logic [31:0] rs1_i,
  input  logic [31:0] rs2_i,
  output logic        claim_o,
  output logic [31:0] rd_o
);
  import ise_pkg::*;

  localparam logic [4:0] OpFsr = 5'b00000;

  logic [4:0] op;
  logic [1:0] tap;
  assign {op, tap} = insn_i[31:25];

  assign claim_o = is_two_source(insn_i, OpcodeCustom3) && op == OpFsr;

  logic [63:0] pair;
  assign pair = {rs2_i, rs1_i};

  always_comb begin
    case (tap)
      2'd0:    rd_o = funnel(pair, 15);
      2'd1:    rd_o = funnel(pair, 6);
      2'd2:    rd_o = funnel(pair, 21);
      default: rd_o = funnel(pair, 27);
    endcase
  end

endmodule
