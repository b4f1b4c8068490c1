// Zknh, the sigma functions of SHA-256 and SHA-512, in its RV32 or RV64 form.
//
// Each function is the sum of three shifted copies of the operand. The instruction selects the
// copies, so that one adder serves all.
module zknh_unit #(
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

  localparam logic [9:0] Funct10Sha256 = 10'h040;

  // The low two bits of funct12, or on RV32 those of SHA-512's funct7.
  typedef enum logic [1:0] {Sum0, Sum1, Sig0, Sig1} sigma_e;

  logic is_sha256, is_sha512;
  assign is_sha256 = is_unary(insn_i, {Funct10Sha256, insn_i[21:20]});
  assign claim_o   = is_sha256 || is_sha512;

  logic [31:0]      word;
  logic [2:0][31:0] terms256;
  assign word = rs1_i[31:0];
  always_comb begin
    case (sigma_e'(insn_i[21:20]))
      Sum0:    terms256 = {ror32(word, 2), ror32(word, 13), ror32(word, 22)};
      Sum1:    terms256 = {ror32(word, 6), ror32(word, 11), ror32(word, 25)};
      Sig0:    terms256 = {word >> 3, ror32(word, 7), ror32(word, 18)};
      default: terms256 = {word >> 10, ror32(word, 17), ror32(word, 19)};
    endcase
  end

  logic [2:0][XLEN-1:0] terms512;
  if (XLEN == 32) begin : gen_rv32
    localparam logic [3:0] Funct4Sha512 = 4'b0101;

    // Only the two functions with a shift have a form of their own for the high half.
    logic high_half;
    assign high_half = insn_i[27];
    assign is_sha512 = has_form(insn_i, OpcodeOp, 3'b000) && insn_i[31:28] == Funct4Sha512 &&
                       (!high_half || insn_i[26]);

    logic [63:0] own, other, shifted;
    assign own     = {rs2_i, rs1_i};
    assign other   = {rs1_i, rs2_i};
    assign shifted = {high_half ? 32'b0 : rs2_i, rs1_i};
    always_comb begin
      case (sigma_e'(insn_i[26:25]))
        Sum0:    terms512 = {funnel(own, 28), funnel(other, 2), funnel(other, 7)};
        Sum1:    terms512 = {funnel(own, 14), funnel(own, 18), funnel(other, 9)};
        Sig0:    terms512 = {funnel(shifted, 7), funnel(own, 1), funnel(own, 8)};
        default: terms512 = {funnel(shifted, 6), funnel(own, 19), funnel(other, 29)};
      endcase
    end
  end else begin : gen_rv64
    localparam logic [9:0] Funct10Sha512 = 10'h041;

    assign is_sha512 = is_unary(insn_i, {Funct10Sha512, insn_i[21:20]});

    function automatic logic [63:0] ror64(logic [63:0] value, int distance);
      return 64'({value, value} >> distance);
    endfunction

    always_comb begin
      case (sigma_e'(insn_i[21:20]))
        Sum0:    terms512 = {ror64(rs1_i, 28), ror64(rs1_i, 34), ror64(rs1_i, 39)};
        Sum1:    terms512 = {ror64(rs1_i, 14), ror64(rs1_i, 18), ror64(rs1_i, 41)};
        Sig0:    terms512 = {rs1_i >> 7, ror64(rs1_i, 1), ror64(rs1_i, 8)};
        default: terms512 = {rs1_i >> 6, ror64(rs1_i, 19), ror64(rs1_i, 61)};
      endcase
    end

    logic unused_rs2;
    assign unused_rs2 = ^rs2_i;
  end

  // The sum of sign-extended terms is the sign-extended sum.
  logic [2:0][XLEN-1:0] terms;
  for (genvar t = 0; t < 3; t++) begin : gen_term
    assign terms[t] = is_sha256 ? XLEN'(signed'(terms256[t])) : terms512[t];
  end
  assign rd_o = terms[0] ^ terms[1] ^ terms[2];

endmodule
