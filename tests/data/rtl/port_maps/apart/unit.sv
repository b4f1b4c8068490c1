// A decoder and an ALU, which only a core would connect.
package apart_pkg;
  typedef enum logic [1:0] {OpPass, OpRotate} op_e;
endpackage

module decoder (
  input  logic [31:0] insn_i,
  output logic        rotate_o,
  output logic        other_o
);
  assign rotate_o = (insn_i & 32'hfe00787f) == 32'h4000702b;
  assign other_o  = (insn_i & 32'hfe00787f) == 32'h4000782b;
endmodule

module alu (
  input  apart_pkg::op_e op_i,
  input  logic [31:0]    a_i, b_i,
  output logic [31:0]    y_o
);
  assign y_o = op_i == apart_pkg::OpRotate ? {a_i[26:0], a_i[31:27]} ^ {b_i[17:0], b_i[31:18]} : a_i;
endmodule
