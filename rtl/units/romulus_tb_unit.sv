// Skinny-128-384+ on a state packed by rows, for table-based Romulus: the round constant
// (romulus.rc.*), the tweakey schedule (romulus.tk.upd.enc.*) and the round (romulus.rstep.enc).
//
// The two tweakey instructions share four LFSRs, and the S-boxes are Skinny's NOR-XOR circuit.
module romulus_tb_unit (
  input  logic [31:0] insn_i,
  input  logic [31:0] rs1_i,
  input  logic [31:0] rs2_i,
  output logic        claim_o,
  output logic [31:0] rd_o
);
  import ise_pkg::*;

  // Under custom-0.
  localparam logic [3:0] OpRcUpd  = 4'b0000;
  localparam logic [3:0] OpRcUse0 = 4'b0010;
  localparam logic [3:0] OpRcUse1 = 4'b0011;
  // Under custom-1.
  localparam logic [3:0] OpTkUpd0 = 4'b0001;
  localparam logic [3:0] OpTkUpd1 = 4'b0010;
  // Under custom-2.
  localparam logic [3:0] OpRstep = 4'b0000;

  localparam logic [1:0] Tk2 = 2'd2;
  localparam logic [1:0] Tk3 = 2'd3;

  localparam logic [31:0] Row2Constant = 32'h2;

  function automatic logic [7:0] nor_layer(logic [7:0] b);
    return b ^ {3'b000, ~(b[7] | b[6]), 3'b000, ~(b[3] | b[2])};
  endfunction

  function automatic logic [7:0] sbox(logic [7:0] b);
    logic [7:0] s;
    s = nor_layer(b);
    for (int i = 0; i < 3; i++) s = nor_layer({s[2], s[1], s[7], s[6], s[4], s[0], s[3], s[5]});
    return {s[7:3], s[1], s[2], s[0]};
  endfunction

  function automatic logic [7:0] tweakey_lfsr(logic [7:0] b, logic [1:0] tweakey);
    case (tweakey)
      Tk2:     return {b[6:0], b[7] ^ b[5]};
      Tk3:     return {b[0] ^ b[6], b[7:1]};
      default: return b;
    endcase
  endfunction

  // Decoder

  logic [3:0] op;
  logic [2:0] imm;
  assign {op, imm} = insn_i[31:25];

  logic is_rc_upd, is_rc_use, is_tk_upd, is_rstep;
  assign is_rc_upd = is_one_source(insn_i, OpcodeCustom0) && op == OpRcUpd && imm == '0;
  assign is_rc_use = is_two_source(insn_i, OpcodeCustom0) &&
                     (op == OpRcUse0 || op == OpRcUse1) && imm == '0;
  assign is_tk_upd = is_two_source(insn_i, OpcodeCustom1) &&
                     (op == OpTkUpd0 || op == OpTkUpd1) && imm != '0 && !imm[2];
  assign is_rstep  = is_two_source(insn_i, OpcodeCustom2) && op == OpRstep && !imm[2];
  assign claim_o   = is_rc_upd || is_rc_use || is_tk_upd || is_rstep;

  // Round constant

  logic [5:0] next_rc;
  logic [3:0] rc_part;
  assign next_rc = {rs1_i[4:0], ~(rs1_i[5] ^ rs1_i[4])};
  assign rc_part = op == OpRcUse0 ? rs1_i[3:0] : {2'b00, rs1_i[5:4]};

  // Tweakey schedule and round

  logic [3:0][7:0] x, y, permuted, next_tweakey, substituted;
  assign x        = rs1_i;
  assign y        = rs2_i;
  assign permuted = op == OpTkUpd0 ? {y[1], x[0], y[3], x[1]} : {x[3], y[0], y[2], x[2]};

  for (genvar b = 0; b < 4; b++) begin : gen_cell
    assign next_tweakey[b] = tweakey_lfsr(permuted[b], imm[1:0]);
    assign substituted[b]  = sbox(x[b]);
  end

  // Only the top two rows take tweakey.
  logic [1:0]  row;
  logic [31:0] row_key;
  assign row = imm[1:0];
  always_comb begin
    case (row)
      2'd2:    row_key = Row2Constant;
      2'd3:    row_key = '0;
      default: row_key = rs2_i;
    endcase
  end

  always_comb begin
    case (1'b1)
      is_rc_upd: rd_o = 32'(next_rc);
      is_rc_use: rd_o = rs2_i ^ 32'(rc_part);
      is_tk_upd: rd_o = next_tweakey;
      default:   rd_o = rol32(substituted ^ row_key, {row, 3'b000});
    endcase
  end

endmodule
