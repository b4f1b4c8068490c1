// Zbkb, bit manipulation for cryptography, in its RV32 or RV64 form.
//
// All rotations share one right rotator. A left rotation negates its amount, and the word
// rotations of RV64 fill both halves of the rotator with their operand.
module zbkb_unit #(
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

  localparam bit          Rv64       = XLEN == 64;
  localparam int unsigned Half       = XLEN / 2;
  localparam int unsigned Bytes      = XLEN / 8;
  localparam int unsigned ShamtWidth = $clog2(XLEN);

  localparam logic [6:0] Funct7Pack   = 7'b0000100;
  localparam logic [6:0] Funct7Negate = 7'b0100000;
  localparam logic [6:0] Funct7Rotate = 7'b0110000;

  localparam logic [2:0] Funct3Left  = 3'b001;
  localparam logic [2:0] Funct3Xor   = 3'b100;
  localparam logic [2:0] Funct3Right = 3'b101;
  localparam logic [2:0] Funct3Or    = 3'b110;
  localparam logic [2:0] Funct3And   = 3'b111;
  localparam logic [2:0] Funct3Pack  = 3'b100;
  localparam logic [2:0] Funct3Packh = 3'b111;

  localparam logic [11:0] ImmZip   = 12'h08f;
  localparam logic [11:0] ImmBrev8 = 12'h687;
  localparam logic [11:0] ImmRev8  = Rv64 ? 12'h6b8 : 12'h698;

  // Decoder

  insn_t       insn;
  logic [11:0] imm;
  assign insn = insn_i;
  assign imm  = {insn.funct7, insn.rs2};

  logic op, op_imm, op_word, op_imm_word, left, right;
  assign op          = insn.opcode == OpcodeOp;
  assign op_imm      = insn.opcode == OpcodeOpImm;
  assign op_word     = Rv64 && insn.opcode == OpcodeOp32;
  assign op_imm_word = Rv64 && insn.opcode == OpcodeOpImm32;
  assign left        = insn.funct3 == Funct3Left;
  assign right       = insn.funct3 == Funct3Right;

  // Only RV64's rori takes the lowest bit of funct7 for its amount.
  logic [6:0] rori_funct7;
  assign rori_funct7 = {insn.funct7[6:1], insn.funct7[0] && !(Rv64 && op_imm)};

  logic is_logic, is_rotate, is_rori, is_pack, is_packh, is_brev8, is_rev8, is_zip, is_unzip;
  assign is_logic  = op && insn.funct7 == Funct7Negate &&
                     (insn.funct3 == Funct3Xor || insn.funct3 == Funct3Or ||
                      insn.funct3 == Funct3And);
  assign is_rotate = (op || op_word) && insn.funct7 == Funct7Rotate && (left || right);
  assign is_rori   = (op_imm || op_imm_word) && rori_funct7 == Funct7Rotate && right;
  assign is_pack   = (op || op_word) && insn.funct7 == Funct7Pack && insn.funct3 == Funct3Pack;
  assign is_packh  = op && insn.funct7 == Funct7Pack && insn.funct3 == Funct3Packh;
  assign is_brev8  = op_imm && imm == ImmBrev8 && right;
  assign is_rev8   = op_imm && imm == ImmRev8 && right;
  assign is_zip    = !Rv64 && op_imm && imm == ImmZip && left;
  assign is_unzip  = !Rv64 && op_imm && imm == ImmZip && right;

  assign claim_o = |{is_logic, is_rotate, is_rori, is_pack, is_packh,
                     is_brev8, is_rev8, is_zip, is_unzip};

  logic word_form;
  assign word_form = op_word || op_imm_word;

  // Datapath

  logic [XLEN-1:0] negated_logic;
  always_comb begin
    case (insn.funct3)
      Funct3And: negated_logic = rs1_i & ~rs2_i;
      Funct3Or:  negated_logic = rs1_i | ~rs2_i;
      default:   negated_logic = rs1_i ^ ~rs2_i;
    endcase
  end

  logic [ShamtWidth-1:0] amount, amount_right;
  logic [XLEN-1:0]       to_rotate, rotated;
  assign amount       = is_rori ? imm[ShamtWidth-1:0] : rs2_i[ShamtWidth-1:0];
  assign amount_right = left ? -amount : amount;
  assign to_rotate    = word_form ? {(XLEN / 32){rs1_i[31:0]}} : rs1_i;
  assign rotated      = XLEN'({to_rotate, to_rotate} >> amount_right);

  logic [XLEN-1:0] halves;
  assign halves = word_form ? XLEN'({rs2_i[15:0], rs1_i[15:0]})
                            : {rs2_i[Half-1:0], rs1_i[Half-1:0]};

  logic [XLEN-1:0] bits_reversed, bytes_reversed, zipped, unzipped;
  for (genvar b = 0; b < Bytes; b++) begin : gen_reverse
    assign bits_reversed[8*b+:8]  = {<<{rs1_i[8*b+:8]}};
    assign bytes_reversed[8*b+:8] = rs1_i[8*(Bytes-1-b)+:8];
  end
  for (genvar i = 0; i < Half; i++) begin : gen_zip
    assign zipped[2*i+:2]                  = {rs1_i[Half+i], rs1_i[i]};
    assign {unzipped[Half+i], unzipped[i]} = rs1_i[2*i+:2];
  end

  logic [XLEN-1:0] result;
  always_comb begin
    case (1'b1)
      is_logic: result = negated_logic;
      is_pack:  result = halves;
      is_packh: result = XLEN'({rs2_i[7:0], rs1_i[7:0]});
      is_brev8: result = bits_reversed;
      is_rev8:  result = bytes_reversed;
      is_zip:   result = zipped;
      is_unzip: result = unzipped;
      default:  result = rotated;
    endcase
  end

  assign rd_o = word_form ? XLEN'(signed'(result[31:0])) : result;

  logic unused_register_numbers;
  assign unused_register_numbers = ^{insn.rs1, insn.rd};

endmodule
