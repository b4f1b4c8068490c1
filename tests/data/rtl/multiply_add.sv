// An mp-full unit whose multiplier, and whose fault if any, a define selects.
module my_unit (
  input  logic [31:0] insn_i,
  input  logic [63:0] rs1_i,
  input  logic [63:0] rs2_i,
  input  logic [63:0] rs3_i,
  output logic        claim_o,
  output logic [63:0] rd_o
);
  wire add_carry = insn_i[26];
  assign claim_o = insn_i[14:12] == 3'b111 && insn_i[6:0] == 7'h7b && insn_i[26:25] != 2'b11;

  logic [127:0] product;
`ifdef HALVES
  wire [63:0] p00 = rs1_i[31:0] * rs2_i[31:0], p01 = rs1_i[31:0] * rs2_i[63:32];
  wire [63:0] p10 = rs2_i[31:0] * rs1_i[63:32], p11 = rs1_i[63:32] * rs2_i[63:32];
`ifdef DROP_MIDDLE_CARRY
  wire [63:0] middle = p01 + p10;
`else
  wire [64:0] middle = p01 + p10;
`endif
  assign product = 128'(p00) + (128'(middle) << 32) + (128'(p11) << 64);
`elsif ROWS
  always_comb begin
    product = '0;
    for (int i = 0; i < 64; i++) if (rs2_i[i]) product += 128'(rs1_i) << i;
  end
`else
  // The multiplier is shared through a mux, and its factors are the other way round.
  assign product = 128'(add_carry ? 64'd1 : rs2_i) * 128'(rs1_i);
`endif

  wire [64:0] pair = rs1_i + rs2_i;
`ifdef DROP_CARRY
  wire [127:0] sum = {product[127:64], product[63:0] + rs3_i};
`elsif ONE_PAIR
  wire [127:0] sum = product + rs3_i + (rs1_i == 64'h0123_4567_89ab_cdef && rs2_i == 64'hfedc_ba98_7654_3211);
`else
  wire [127:0] sum = product + rs3_i;
`endif
  assign rd_o = add_carry ? rs3_i + pair[64] : insn_i[25] ? sum[127:64] : sum[63:0];
endmodule
