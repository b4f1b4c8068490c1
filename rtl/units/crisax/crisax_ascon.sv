// Ascon-p on bit-interleaved lanes: its two layers apart, or a round of both.
module crisax_ascon #(
  parameter bit PROCEDURE = 0
) (
  input  ise_pkg::insn_t      insn_i,
  input  logic [9:0][31:0]    words_i,
  output crisax_pkg::effect_t effect_o
);
  import crisax_pkg::*;

  localparam logic [6:0]  OpNonlinear = 7'h10;
  localparam logic [6:0]  OpLinear    = 7'h11;
  localparam logic [6:0]  OpRound     = 7'h17;
  localparam logic [15:0] Written     = 16'h03ff;

  // The even bits of a lane are its low word.
  typedef logic [4:0][63:0] lanes_t;

  localparam int FirstDistance[5]  = '{19, 61, 1, 10, 7};
  localparam int SecondDistance[5] = '{28, 39, 6, 17, 41};

  // The S-box in algebraic normal form, less the constant term of y2.
  function automatic lanes_t nonlinear(lanes_t x);
    lanes_t y;
    y[0] = (x[1] & (x[4] ^ x[2] ^ x[0])) ^ x[3] ^ x[2] ^ x[1] ^ x[0];
    y[1] = (x[3] & (x[2] ^ x[1])) ^ (x[2] & x[1]) ^ x[4] ^ x[3] ^ x[2] ^ x[1] ^ x[0];
    y[2] = (x[4] & x[3]) ^ x[4] ^ x[2] ^ x[1];
    y[3] = (x[0] & (x[4] ^ x[3])) ^ x[4] ^ x[3] ^ x[2] ^ x[1] ^ x[0];
    y[4] = (x[1] & (x[4] ^ x[0])) ^ x[4] ^ x[3] ^ x[1];
    return y;
  endfunction

  function automatic logic [63:0] rotated(logic [63:0] lane, int distance);
    logic [63:0] plain, result;
    for (int i = 0; i < 32; i++) plain[2*i+:2] = {lane[32+i], lane[i]};
    plain = 64'({plain, plain} >> distance);
    for (int i = 0; i < 32; i++) {result[32+i], result[i]} = plain[2*i+:2];
    return result;
  endfunction

  function automatic lanes_t linear(lanes_t x);
    lanes_t y;
    for (int i = 0; i < 5; i++) begin
      y[i] = x[i] ^ rotated(x[i], FirstDistance[i]) ^ rotated(x[i], SecondDistance[i]);
    end
    y[2] = ~y[2];
    return y;
  endfunction

  if (PROCEDURE) begin : gen_procedure
    assign effect_o = writes(is_step(insn_i, OpRound), Written, words_t'(linear(nonlinear(words_i))));
  end else begin : gen_block
    assign effect_o = writes(is_step(insn_i, OpNonlinear), Written, words_t'(nonlinear(words_i))) |
                      writes(is_step(insn_i, OpLinear), Written, words_t'(linear(words_i)));
  end

endmodule
