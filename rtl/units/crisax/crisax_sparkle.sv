// SPARKLE-384: two Alzette boxes and the linear layer apart, or a step with six boxes.
module crisax_sparkle #(
  parameter bit PROCEDURE = 0
) (
  input  ise_pkg::insn_t      insn_i,
  input  logic [11:0][31:0]   words_i,
  output crisax_pkg::effect_t effect_o
);
  import sparkle_pkg::*;
  import crisax_pkg::*;

  localparam logic [6:0] OpArx    = 7'h40;
  localparam logic [6:0] OpLinear = 7'h41;
  localparam logic [6:0] OpStep   = 7'h47;

  // A branch has x in its low word.
  typedef logic [5:0][63:0] branches_t;

  function automatic logic [63:0] alzette(logic [63:0] words, logic [2:0] index);
    branch_t branch;
    branch = '{x: words[31:0], y: words[63:32]};
    for (int i = 0; i < 4; i++) branch = alzette_round(branch, 2'(i), index);
    return {branch.y, branch.x};
  endfunction

  function automatic branches_t linear(branches_t old);
    logic [3:0][15:0] sum;
    logic [63:0]      feistel;
    logic [2:0][63:0] right;
    sum     = old[0] ^ old[1] ^ old[2];
    feistel = {sum[0], sum[1] ^ sum[0], sum[2], sum[3] ^ sum[2]};
    right   = old[5:3] ^ old[2:0] ^ {3{feistel}};
    return {old[2:0], right[0], right[2:1]};
  endfunction

  if (PROCEDURE) begin : gen_procedure
    branches_t counted, boxed;
    assign counted = words_i ^ branches_t'({32'(insn_i.rs1[3:0]), 32'b0, Rcon[insn_i.rs1[2:0]], 32'b0});
    for (genvar i = 0; i < 6; i++) begin : gen_box
      assign boxed[i] = alzette(counted[i], 3'(i));
    end
    assign effect_o = writes(is_step(insn_i, OpStep, 10'd11), 16'h0fff, words_t'(linear(boxed)));
  end else begin : gen_block
    logic [1:0]       n;
    logic [1:0][63:0] chosen, boxed;
    assign n      = insn_i.rs1[1:0];
    assign chosen = n[1] ? words_i[11:8] : n[0] ? words_i[7:4] : words_i[3:0];
    for (genvar i = 0; i < 2; i++) begin : gen_box
      assign boxed[i] = alzette(chosen[i], {n, 1'(i)});
    end
    assign effect_o = writes(is_step(insn_i, OpArx, 10'd3), 16'h0fff & 16'hf << {n, 2'b00}, {4{boxed}}) |
                      writes(is_step(insn_i, OpLinear), 16'h0fff, words_t'(linear(words_i)));
  end

endmodule
