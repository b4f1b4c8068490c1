// The round of Spongent-pi[160], Elephant's permutation: elephant.sstep, .pstep.x and .pstep.y.
//
// Each pstep exchanges one byte of x with one byte of y and returns one of the two words, so the
// datapath moves bytes and needs none of SWAPMOVE's shifters.
module elephant_unit (
  input  logic [31:0] insn_i,
  input  logic [31:0] rs1_i,
  input  logic [31:0] rs2_i,
  output logic        claim_o,
  output logic [31:0] rd_o
);
  import ise_pkg::*;

  localparam logic [3:0] OpPstepX = 4'b0000;
  localparam logic [3:0] OpPstepY = 4'b0001;
  localparam logic [3:0] OpSstep  = 4'b0010;
  localparam logic [2:0] Psteps   = 3'd7;

  // Spongent's S-box, with entry 0 on the right.
  localparam logic [15:0][3:0] Sbox = 64'h63c9_58a7_f412_0bde;

  logic [3:0] op;
  logic [2:0] imm;
  assign {op, imm} = insn_i[31:25];

  logic is_pstep, is_sstep;
  assign is_pstep = is_two_source(insn_i, OpcodeCustom0) &&
                    (op == OpPstepX || op == OpPstepY) && imm < Psteps;
  assign is_sstep = is_one_source(insn_i, OpcodeCustom0) && op == OpSstep && imm == '0;
  assign claim_o  = is_pstep || is_sstep;

  // The bytes to exchange, and by how many bytes x then turns right into its final place.
  logic [1:0] x_byte, y_byte, x_turn;
  always_comb begin
    case (imm)
      3'd0:    {x_byte, y_byte, x_turn} = {2'd1, 2'd0, 2'd0};
      3'd1:    {x_byte, y_byte, x_turn} = {2'd2, 2'd0, 2'd0};
      3'd2:    {x_byte, y_byte, x_turn} = {2'd3, 2'd0, 2'd0};
      3'd3:    {x_byte, y_byte, x_turn} = {2'd2, 2'd1, 2'd0};
      3'd4:    {x_byte, y_byte, x_turn} = {2'd3, 2'd0, 2'd3};
      3'd5:    {x_byte, y_byte, x_turn} = {2'd3, 2'd1, 2'd2};
      default: {x_byte, y_byte, x_turn} = {2'd3, 2'd2, 2'd1};
    endcase
  end

  logic [3:0][7:0] x, y, new_x, new_y;
  assign x = rs1_i;
  assign y = rs2_i;
  for (genvar b = 0; b < 4; b++) begin : gen_exchange
    assign new_x[b] = x_byte == 2'(b) ? y[y_byte] : x[b];
    assign new_y[b] = y_byte == 2'(b) ? x[x_byte] : y[b];
  end

  logic [7:0][3:0] substituted;
  for (genvar n = 0; n < 8; n++) begin : gen_sbox
    assign substituted[n] = Sbox[rs1_i[4*n+:4]];
  end

  always_comb begin
    case (op)
      OpPstepX: rd_o = ror32(new_x, {x_turn, 3'b000});
      OpPstepY: rd_o = new_y;
      default:  rd_o = slice_nibbles(substituted);
    endcase
  end

endmodule
