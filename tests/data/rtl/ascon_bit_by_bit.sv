// A right Ascon unit that looks nothing like the built-in one: each result bit indexes the operand
// with computed positions, and the parity runs along one vector, which is a loop word by word.
module my_unit (
  input  logic [31:0] insn_i,
  input  logic [31:0] rs1_i,
  input  logic [31:0] rs2_i,
  output logic        claim_o,
  output logic [31:0] rd_o
);
  logic [5:0] first[5], second[5];
  initial begin
    first  = '{19, 61, 1, 10, 7};
    second = '{28, 39, 6, 17, 41};
  end

  logic form, defined;
  logic [31:0] right, flip;
  wire [63:0] x = {rs2_i, rs1_i};
  wire [4:0] imm = insn_i[29:25];

  for (genvar i = 0; i < 32; i++) begin : g_bit
    wire [5:0] here = {insn_i[30], 5'(i)};
    wire [2:0] taps = {x[6'(here + second[imm[2:0]])], x[6'(here + first[imm[2:0]])], x[here]};
    wire [2:0] parity;
    assign parity   = taps ^ {parity[1:0], 1'b0};
    assign right[i] = parity[2];
  end

  assign form = !insn_i[31] && insn_i[14:12] == 3'b111 && insn_i[6:0] == 7'b0101011;
  assign defined = imm < 5;
  assign flip = 0;
  assign claim_o = form && defined;
  assign rd_o = right ^ flip;
endmodule
