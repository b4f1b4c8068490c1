// TinyJAMBU-128's keyed permutation: 32 steps, or 128.
module crisax_tinyjambu #(
  parameter bit PROCEDURE = 0
) (
  input  ise_pkg::insn_t      insn_i,
  input  logic [7:0][31:0]    words_i,
  output crisax_pkg::effect_t effect_o
);
  import crisax_pkg::*;

  localparam logic [6:0] OpRotorBlock = 7'h48;
  localparam logic [6:0] OpUpdate     = 7'h4f;

  // The next 32 bits of a register whose words are s0, the oldest, to s3.
  function automatic logic [31:0] feedback(logic [31:0] s0, s1, s2, s3, key);
    logic [31:0] tap47, tap70, tap85, tap91;
    tap47 = s1 >> 15 | s2 << 17;
    tap70 = s2 >> 6 | s3 << 26;
    tap85 = s2 >> 21 | s3 << 11;
    tap91 = s2 >> 27 | s3 << 5;
    return s0 ^ tap47 ^ ~(tap70 & tap85) ^ tap91 ^ key;
  endfunction

  logic [3:0][31:0] key, state;
  assign {key, state} = words_i;

  if (PROCEDURE) begin : gen_procedure
    logic [3:0][31:0] s;
    always_comb begin
      s = state;
      for (int i = 0; i < 4; i++) s = {feedback(s[0], s[1], s[2], s[3], key[i]), s[3:1]};
    end
    assign effect_o = writes(is_step(insn_i, OpUpdate), 16'h000f, words_t'(s));
  end else begin : gen_block
    logic [1:0]  i;
    logic [31:0] word;
    assign i        = insn_i.rs1[1:0];
    assign word     = feedback(state[i], state[i+2'd1], state[i+2'd2], state[i+2'd3], key[i]);
    assign effect_o = writes(is_step(insn_i, OpRotorBlock, 10'd4), 16'b1 << i, {16{word}});
  end

endmodule
