// Fix-sliced GIFT-128: gift.swapmove, the lane rotations gift.rori.n, .b and .h, and the key
// schedule's gift.key.reorg, .updstd and .updfix.
//
// One logarithmic shifter serves swapmove and the three rotations, which differ only in the bits
// that enter at the top of a lane. The key instructions select among fixed wirings.
module gift_fs_unit (
  input  logic [31:0] insn_i,
  input  logic [31:0] rs1_i,
  input  logic [31:0] rs2_i,
  output logic        claim_o,
  output logic [31:0] rd_o
);
  import ise_pkg::*;
  import gift_pkg::*;

  // Under custom-0.
  localparam logic [1:0] OpSwapmove = 2'b00;
  localparam logic [1:0] OpRoriN    = 2'b01;
  localparam logic [1:0] OpRoriB    = 2'b10;
  localparam logic [1:0] OpRoriH    = 2'b11;
  // Under custom-1.
  localparam logic [1:0] OpKeyReorg  = 2'b00;
  localparam logic [1:0] OpKeyUpdfix = 2'b10;

  localparam logic [4:0] Reorgs  = 5'd4;
  localparam logic [4:0] Updates = 5'd10;

  // Decoder

  logic [1:0] op;
  logic [4:0] imm;
  assign {op, imm} = insn_i[31:25];

  logic within_lane;
  always_comb begin
    case (op)
      OpRoriN: within_lane = imm < 5'd4;
      OpRoriB: within_lane = imm < 5'd8;
      OpRoriH: within_lane = imm < 5'd16;
      default: within_lane = 1'b0;
    endcase
  end

  logic is_swapmove, is_rori, is_reorg, is_updfix;
  assign is_swapmove = is_two_source(insn_i, OpcodeCustom0) && op == OpSwapmove;
  assign is_rori     = is_one_source(insn_i, OpcodeCustom0) && within_lane;
  assign is_reorg    = is_one_source(insn_i, OpcodeCustom1) && op == OpKeyReorg && imm < Reorgs;
  assign is_updfix   = is_one_source(insn_i, OpcodeCustom1) && op == OpKeyUpdfix && imm < Updates;
  assign claim_o     = is_swapmove || is_rori || is_reorg || is_updfix || is_key_updstd(insn_i);

  // Shifter

  logic [31:0] shifted;
  always_comb begin
    shifted = rs1_i;
    for (int stage = 0; stage < 5; stage++) begin
      if (imm[stage]) begin
        case (op)
          OpRoriN: shifted = ror_lanes(shifted, 4, 1 << stage);
          OpRoriB: shifted = ror_lanes(shifted, 8, 1 << stage);
          OpRoriH: shifted = ror_lanes(shifted, 16, 1 << stage);
          default: shifted = shifted >> (1 << stage);
        endcase
      end
    end
  end

  // The mask comes from a register and may overlap its shifted self, which swap_bits forbids.
  logic [31:0] difference, swapped;
  assign difference = (rs1_i ^ shifted) & rs2_i;
  assign swapped    = rs1_i ^ difference ^ (difference << imm);

  // Key schedule

  // The first three orders end by exchanging the outer bytes.
  function automatic logic [31:0] reorganise(logic [31:0] key, logic [1:0] order);
    logic [31:0] k;
    case (order)
      2'd0: begin
        k = swap_bits(swap_bits(key, 32'h0055_0055, 9), 32'h0000_3333, 18);
        k = swap_bits(k, 32'h000f_000f, 12);
      end
      2'd1: begin
        k = swap_bits(swap_bits(key, 32'h1111_1111, 3), 32'h0303_0303, 6);
        k = swap_bits(k, 32'h000f_000f, 12);
      end
      2'd2: begin
        k = swap_bits(swap_bits(key, 32'h0000_aaaa, 15), 32'h0000_3333, 18);
        k = swap_bits(k, 32'h0000_f0f0, 12);
      end
      default: return perm_bits(key);
    endcase
    return {k[7:0], k[23:8], k[31:24]};
  endfunction

  function automatic logic [31:0] update_fixsliced(logic [31:0] key, logic [3:0] step);
    case (step)
      4'd0: return swap_bits(swap_bits(key, 32'h0000_3333, 16), 32'h5555_4444, 1);
      4'd1: begin
        return swap_bits(blend(32'h3333_3333, ror32(key, 24), ror32(key, 16)), 32'h5555_1100, 1);
      end
      4'd2: return blend(32'hff00_ff00, ror_lanes(key, 8, 4), ror_lanes(key, 8, 6));
      4'd3: return blend(32'hff00_ff00, ror_lanes(key, 8, 6), ror_lanes(key, 8, 5));
      4'd4: return blend(32'haaaa_aaaa, ror32(key, 24), ror32(key, 16));
      4'd5: return blend(32'haaaa_aaaa, ror32(key, 20), ror32(key, 24));
      4'd6: return blend(32'hf0f0_f0f0, ror_lanes(key, 4, 1), ror_lanes(key, 4, 2));
      4'd7: begin
        return swap_bits(blend(32'hf0f0_0000, ror_lanes(key, 4, 2), ror_lanes(key, 4, 1)),
                         32'h0000_f0f0, 16);
      end
      4'd8:    return ror_halves(key, 4, 8);
      default: return ror_halves(key, 6, 4);
    endcase
  endfunction

  always_comb begin
    case (1'b1)
      is_swapmove: rd_o = swapped;
      is_rori:     rd_o = shifted;
      is_reorg:    rd_o = reorganise(rs1_i, imm[1:0]);
      is_updfix:   rd_o = update_fixsliced(rs1_i, imm[3:0]);
      default:     rd_o = key_update(rs1_i);
    endcase
  end

endmodule
