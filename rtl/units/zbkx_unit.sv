// Zbkx, crossbar permutations, in its RV32 or RV64 form: xperm4 and xperm8.
//
// One crossbar of nibbles serves both. For xperm8, each byte's index selects two adjacent nibbles.
module zbkx_unit #(
  parameter int unsigned XLEN = 32
) (
  input  logic [31:0]     insn_i,
  input  logic [XLEN-1:0] rs1_i,
  input  logic [XLEN-1:0] rs2_i,
  output logic            claim_o,
  output logic [XLEN-1:0] rd_o
);
  import ise_pkg::*;

  if (XLEN != 32 && XLEN != 64) begin : gen_bad_parameter
    $error("XLEN must be 32 or 64");
  end

  localparam int unsigned Nibbles    = XLEN / 4;
  localparam int unsigned IndexWidth = $clog2(Nibbles);

  localparam logic [6:0] Funct7Xperm  = 7'b0010100;
  localparam logic [2:0] Funct3Xperm4 = 3'b010;
  localparam logic [2:0] Funct3Xperm8 = 3'b100;

  logic is_xperm4, is_xperm8;
  assign is_xperm4 = has_form(insn_i, OpcodeOp, Funct3Xperm4);
  assign is_xperm8 = has_form(insn_i, OpcodeOp, Funct3Xperm8);
  assign claim_o   = (is_xperm4 || is_xperm8) && insn_i[31:25] == Funct7Xperm;

  logic [Nibbles-1:0][3:0] entries;
  assign entries = rs1_i;

  for (genvar n = 0; n < Nibbles; n++) begin : gen_lane
    logic [8:0] index;
    logic       in_range;
    assign index        = is_xperm8 ? {rs2_i[8*(n/2)+:8], 1'(n % 2)} : 9'(rs2_i[4*n+:4]);
    assign in_range     = index[8:IndexWidth] == '0;
    assign rd_o[4*n+:4] = in_range ? entries[index[IndexWidth-1:0]] : '0;
  end

endmodule
