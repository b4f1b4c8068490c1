// Zbkb with bit 9 of every result of orn inverted.
module faulty_zbkb (
  input  logic [31:0] insn_i, rs1_i, rs2_i,
  output logic        claim_o,
  output logic [31:0] rd_o
);
  logic [31:0] right;
  zbkb_unit unit (.insn_i, .rs1_i, .rs2_i, .claim_o, .rd_o(right));
  assign rd_o = right ^ 32'((insn_i & 32'hfe00707f) == 32'h40006033) << 9;
endmodule
