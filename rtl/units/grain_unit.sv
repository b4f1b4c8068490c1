// The feedback and output functions of Grain-128AEADv2, 32 clocks at a time: grain.extr and the
// nine instructions that each sum the taps lying in one pair of state words.
//
// grain.extr needs a funnel shifter, so each other instruction takes one of its taps from it.
module grain_unit (
  input  logic [31:0] insn_i,
  input  logic [31:0] rs1_i,
  input  logic [31:0] rs2_i,
  output logic        claim_o,
  output logic [31:0] rd_o
);
  import ise_pkg::*;

  localparam logic [1:0] OpExtr = 2'b00;

  localparam logic [3:0] OpFln0 = 4'd0;
  localparam logic [3:0] OpFln2 = 4'd1;
  localparam logic [3:0] OpGnn0 = 4'd2;
  localparam logic [3:0] OpGnn1 = 4'd3;
  localparam logic [3:0] OpGnn2 = 4'd4;
  localparam logic [3:0] OpHnn0 = 4'd5;
  localparam logic [3:0] OpHnn1 = 4'd6;
  localparam logic [3:0] OpHnn2 = 4'd7;
  localparam logic [3:0] OpHln0 = 4'd8;

  logic [3:0] op;
  logic       is_extr, is_taps;
  assign op      = insn_i[31:28];
  assign is_extr = is_two_source(insn_i, OpcodeCustom0) && insn_i[31:30] == OpExtr;
  assign is_taps = is_two_source(insn_i, OpcodeCustom1) && op <= OpHln0 && insn_i[27:25] == '0;
  assign claim_o = is_extr || is_taps;

  // Unlike Ascon and TinyJAMBU, Grain has the high word in rs1.
  logic [63:0]       pair;
  logic [32:0][31:0] tap;
  assign pair = {rs1_i, rs2_i};
  for (genvar i = 0; i <= 32; i++) begin : gen_tap
    assign tap[i] = pair[i+:32];
  end

  logic [31:0] g0_products, g2_products;
  assign g0_products = (tap[11] & tap[13]) ^ (tap[17] & tap[18]) ^ (tap[22] & tap[24] & tap[25]);
  assign g2_products = (tap[4] & tap[20]) ^ (tap[6] & tap[14] & tap[18]) ^
                       (tap[24] & tap[28] & tap[29] & tap[31]);

  // The tap that the shifter supplies, and the other terms.
  logic [4:0]  position;
  logic [31:0] others;
  always_comb begin
    case (op)
      OpFln0:  {position, others} = {5'd7, tap[0]};
      OpFln2:  {position, others} = {5'd6, tap[32] ^ tap[17]};
      OpGnn0:  {position, others} = {5'd26, tap[0] ^ g0_products};
      OpGnn1:  {position, others} = {5'd24, tap[8] & tap[16]};
      OpGnn2:  {position, others} = {5'd27, tap[32] ^ g2_products};
      OpHnn0:  {position, others} = {5'd2, tap[15]};
      OpHnn1:  {position, others} = {5'd4, tap[13]};
      OpHnn2:  {position, others} = {5'd9, tap[0] ^ tap[25]};
      default: {position, others} = {5'd13, tap[20]};
    endcase
  end

  logic [31:0] shifted;
  assign shifted = funnel(pair, is_extr ? insn_i[29:25] : position);

  always_comb begin
    if (is_extr)           rd_o = shifted;
    else if (op == OpHln0) rd_o = shifted & others;
    else                   rd_o = shifted ^ others;
  end

  // The instructions use only some of the taps.
  logic unused_taps;
  assign unused_taps = ^tap;

endmodule
