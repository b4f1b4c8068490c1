// One adder and one subtracter for the three instructions of xbutterfly.
module butterfly_unit (
  input  logic [31:0] insn_i,
  input  logic [31:0] rs1_i,
  input  logic [31:0] rs2_i,
  input  logic [31:0] rs3_i,  // the old value of rd
  output logic        claim_o,
  output logic [31:0] rd_o,
  output logic [31:0] rd2_o   // for rd + 1; the core ignores it for xbutterfly.acc
);
  wire is_acc    = insn_i ==? 32'b0010000_?????_?????_111_?????_0001011;
  wire is_addsub = insn_i ==? 32'b0010001_?????_?????_111_?????_0001011;
  wire is_step   = insn_i ==? 32'b0010010_?????_?????_111_????0_0001011;

  wire [31:0] left  = is_addsub ? rs1_i : rs3_i;
  wire [31:0] right = is_addsub ? rs2_i : rs1_i ^ rs2_i;

  assign claim_o = is_acc || is_addsub || is_step;
  assign rd_o    = left + right;
  assign rd2_o   = left - right;
endmodule
