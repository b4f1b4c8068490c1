// Fix-sliced Skinny-128-384+, for Romulus: romulus.mixcolumns, the packing steps .swapmove.x and
// .y, and the tweakey schedule's .permtk, .tkupd.0, .tkupd.1, .lfsr2 and .lfsr3.
//
// A slice holds two bits of each of the 16 cells: byte c is column c, and its bit pair r is row r.
// Nearly every instruction moves whole cells, so the datapath is built of two-bit multiplexers.
module romulus_fs_unit (
  input  logic [31:0] insn_i,
  input  logic [31:0] rs1_i,
  input  logic [31:0] rs2_i,
  output logic        claim_o,
  output logic [31:0] rd_o
);
  import ise_pkg::*;

  // Under custom-0.
  localparam logic [3:0] OpLfsr2 = 4'b0100;
  localparam logic [3:0] OpLfsr3 = 4'b0101;
  // Under custom-1.
  localparam logic [3:0] OpPermtk = 4'b0100;
  localparam logic [3:0] OpTkupd0 = 4'b0101;
  localparam logic [3:0] OpTkupd1 = 4'b0110;
  // Under custom-3.
  localparam logic [3:0] OpMixcolumns = 4'b0000;
  localparam logic [3:0] OpSwapmoveX  = 4'b0001;
  localparam logic [3:0] OpSwapmoveY  = 4'b0010;

  // The two swapmoves that do not move whole cells.
  localparam logic [2:0] SwapSingleBits = 3'd0;
  localparam logic [2:0] SwapWithinX    = 3'd7;

  localparam logic [31:0] EvenBits = 32'h5555_5555;
  localparam logic [31:0] OddBits  = 32'haaaa_aaaa;
  localparam logic [31:0] Row0     = 32'h0303_0303;
  localparam logic [31:0] Row1     = Row0 << 2;
  localparam logic [31:0] Row2     = Row0 << 4;
  localparam logic [31:0] Row3     = Row0 << 6;

  // Decoder

  logic [3:0] op;
  logic [2:0] imm;
  assign {op, imm} = insn_i[31:25];

  logic is_lfsr, is_permtk, is_tkupd0, is_tkupd1, is_mixcolumns, is_swap_x, is_swap_y;
  assign is_lfsr       = is_two_source(insn_i, OpcodeCustom0) &&
                         (op == OpLfsr2 || op == OpLfsr3) && imm == '0;
  assign is_permtk     = is_one_source(insn_i, OpcodeCustom1) && op == OpPermtk && imm < 3'd7;
  assign is_tkupd0     = is_one_source(insn_i, OpcodeCustom1) && op == OpTkupd0 && imm < 3'd3;
  assign is_tkupd1     = is_one_source(insn_i, OpcodeCustom1) && op == OpTkupd1 && imm < 3'd4;
  assign is_mixcolumns = is_one_source(insn_i, OpcodeCustom3) && op == OpMixcolumns && imm < 3'd4;
  assign is_swap_x     = is_two_source(insn_i, OpcodeCustom3) && op == OpSwapmoveX;
  assign is_swap_y     = is_two_source(insn_i, OpcodeCustom3) && op == OpSwapmoveY &&
                         imm != SwapWithinX;

  assign claim_o = |{is_lfsr, is_permtk, is_tkupd0, is_tkupd1, is_mixcolumns, is_swap_x, is_swap_y};

  // MixColumns

  // Adds row `source`, turned right by `turn` columns, to row `target`.
  function automatic logic [31:0] add_row(logic [3:0][3:0][1:0] slice, logic [1:0] target,
                                          logic [1:0] source, logic [1:0] turn);
    logic [3:0][3:0][1:0] sum;
    sum = slice;
    for (int c = 0; c < 4; c++) sum[c][target] ^= slice[2'(c)+turn][source];
    return sum;
  endfunction

  // Fix-slicing leaves out ShiftRows, so the rows and their alignment change with the round.
  function automatic logic [31:0] mix_columns(logic [31:0] slice, logic [1:0] round);
    case (round)
      2'd0:    return add_row(add_row(add_row(slice, 2, 1, 3), 1, 3, 2), 0, 1, 1);
      2'd1:    return add_row(add_row(add_row(slice, 3, 2, 2), 2, 0, 0), 1, 2, 2);
      2'd2:    return add_row(add_row(add_row(slice, 0, 3, 1), 3, 1, 2), 2, 3, 3);
      default: return add_row(add_row(add_row(slice, 1, 0, 0), 0, 2, 0), 3, 0, 0);
    endcase
  endfunction

  // Packing

  // Apart from its two special forms, a swapmove exchanges a row of x with a row of y.
  logic [1:0] x_row, y_row;
  always_comb begin
    case (imm)
      3'd1:    {x_row, y_row} = {2'd3, 2'd2};
      3'd2:    {x_row, y_row} = {2'd3, 2'd1};
      3'd3:    {x_row, y_row} = {2'd3, 2'd0};
      3'd4:    {x_row, y_row} = {2'd2, 2'd1};
      3'd5:    {x_row, y_row} = {2'd2, 2'd0};
      default: {x_row, y_row} = {2'd1, 2'd0};
    endcase
  end

  logic [3:0][3:0][1:0] x, y, exchanged;
  assign x = rs1_i;
  assign y = rs2_i;
  for (genvar c = 0; c < 4; c++) begin : gen_column
    for (genvar r = 0; r < 4; r++) begin : gen_row
      assign exchanged[c][r] = is_swap_x ? (x_row == 2'(r) ? y[c][y_row] : x[c][r])
                                         : (y_row == 2'(r) ? x[c][x_row] : y[c][r]);
    end
  end

  logic [31:0] swapped;
  always_comb begin
    case (imm)
      SwapSingleBits: swapped = is_swap_x ? blend(OddBits, rs2_i << 1, rs1_i)
                                          : blend(EvenBits, rs1_i >> 1, rs2_i);
      SwapWithinX:    swapped = swap_bits(rs1_i, 32'h0a0a_0a0a, 3);
      default:        swapped = exchanged;
    endcase
  end

  // Tweakey schedule

  // Nibble i of `sources` numbers the cell that moves to place i.
  function automatic logic [31:0] gather(logic [15:0][1:0] cells, logic [15:0][3:0] sources);
    logic [15:0][1:0] gathered;
    for (int i = 0; i < 16; i++) gathered[i] = cells[sources[i]];
    return gathered;
  endfunction

  logic [31:0] permuted;
  always_comb begin
    case (imm)
      3'd0:    permuted = gather(rs1_i, 64'h6f4d_3210_eac8_7b59);
      3'd1:    permuted = gather(rs1_i, 64'ha684_7b59_f2d0_e3c1);
      3'd2:    permuted = gather(rs1_i, 64'h2a08_e3c1_6b49_f7d5);
      3'd3:    permuted = gather(rs1_i, 64'hb290_f7d5_a381_6e4c);
      3'd4:    permuted = gather(rs1_i, 64'h3b19_6e4c_2705_af8d);
      3'd5:    permuted = gather(rs1_i, 64'h7351_af8d_be9c_2604);
      default: permuted = gather(rs1_i, 64'he7c5_2604_3f1d_ba98);
    endcase
  end

  // A round key fills two rows, lined up with the state of its round.
  logic [31:0] round_key;
  always_comb begin
    case ({is_tkupd1, imm[1:0]})
      3'b0_00: round_key = ror32(rs1_i, 26) & (Row3 | Row0);
      3'b0_01: round_key = ror32(rs1_i, 16) & (Row3 | Row2);
      3'b1_00: round_key = (ror32(rs1_i, 12) & Row1) | (ror32(rs1_i, 28) & Row0);
      3'b1_01: round_key = (ror32(rs1_i, 14) & Row2) | (ror32(rs1_i, 6) & Row1);
      3'b1_10: round_key = (ror32(rs1_i, 28) & Row1) | (ror32(rs1_i, 12) & Row0);
      3'b1_11: round_key = (ror32(rs1_i, 30) & Row2) | (ror32(rs1_i, 22) & Row1);
      default: round_key = ror32(rs1_i, 10) & (Row3 | Row0);
    endcase
  end

  // Both LFSRs feed back the upper bit of each cell of y, but into different bits of x.
  logic [31:0] feedback, stepped;
  assign feedback = op == OpLfsr2 ? rs2_i & OddBits : (rs2_i >> 1) & EvenBits;
  assign stepped  = swap_bits(rs1_i ^ feedback, EvenBits, 1);

  always_comb begin
    case (1'b1)
      is_lfsr:              rd_o = stepped;
      is_permtk:            rd_o = permuted;
      is_tkupd0, is_tkupd1: rd_o = round_key;
      is_mixcolumns:        rd_o = mix_columns(rs1_i, imm[1:0]);
      default:              rd_o = swapped;
    endcase
  end

endmodule
