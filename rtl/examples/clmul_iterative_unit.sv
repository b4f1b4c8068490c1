// An iterative carry-less multiplier for two custom instructions: xclmul.lo and xclmul.hi give the
// low and the high word of the product.
//
// It holds one request at a time, and answers 32 / BitsPerCycle + 1 cycles after taking it. It does
// not stop early when the multiplier runs out of ones, because that would leak the operand.
module clmul_iterative_unit #(
  parameter int unsigned BitsPerCycle = 4
) (
  input  logic        clk_i,
  input  logic        rst_ni,

  input  logic        req_valid_i,
  output logic        req_ready_o,
  input  logic [31:0] insn_i,
  input  logic [31:0] rs1_i,
  input  logic [31:0] rs2_i,
  output logic        claim_o,

  output logic        rsp_valid_o,
  input  logic        rsp_ready_i,
  output logic [31:0] rd_o
);

  if (BitsPerCycle == 0 || 32 % BitsPerCycle != 0) begin : gen_bad_parameter
    $error("BitsPerCycle must be 1, 2, 4, 8, 16 or 32");
  end

  localparam int unsigned Steps      = 32 / BitsPerCycle;
  localparam int unsigned CountWidth = $clog2(Steps + 1);

  localparam logic [6:0] OpcodeCustom0 = 7'b0001011;
  localparam logic [2:0] Funct3Clmul   = 3'b111;
  localparam logic [6:0] Funct7Low     = 7'b0000000;
  localparam logic [6:0] Funct7High    = 7'b0000001;

  // Decoder

  logic [6:0] funct7;
  assign funct7  = insn_i[31:25];
  assign claim_o = insn_i[6:0] == OpcodeCustom0 && insn_i[14:12] == Funct3Clmul &&
                   (funct7 == Funct7Low || funct7 == Funct7High);

  logic unused_register_numbers;
  assign unused_register_numbers = ^{insn_i[24:15], insn_i[11:7]};

  // Control

  logic                  occupied_q, start, stepping;
  logic [CountWidth-1:0] steps_left_q;

  assign req_ready_o = !occupied_q;
  assign start       = req_valid_i && req_ready_o && claim_o;
  assign stepping    = steps_left_q != '0;
  assign rsp_valid_o = occupied_q && !stepping;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      occupied_q   <= 1'b0;
      steps_left_q <= '0;
    end else if (start) begin
      occupied_q   <= 1'b1;
      steps_left_q <= CountWidth'(Steps);
    end else if (stepping) begin
      steps_left_q <= steps_left_q - 1'b1;
    end else if (rsp_ready_i) begin
      occupied_q <= 1'b0;
    end
  end

  // Datapath

  // The multiplier starts in the low word, and is shifted out as the product is shifted in.
  logic [63:0] product_d, product_q;
  logic [31:0] multiplicand_q;
  logic        take_high_q;

  always_comb begin
    product_d = product_q;
    for (int i = 0; i < BitsPerCycle; i++) begin
      product_d = (product_d ^ {multiplicand_q & {32{product_d[0]}}, 32'b0}) >> 1;
    end
  end

  // The control state guards these registers, so they need no reset.
  always_ff @(posedge clk_i) begin
    if (start) begin
      product_q      <= 64'(rs2_i);
      multiplicand_q <= rs1_i;
      take_high_q    <= funct7 == Funct7High;
    end else if (stepping) begin
      product_q <= product_d;
    end
  end

  assign rd_o = take_high_q ? product_q[63:32] : product_q[31:0];

endmodule
