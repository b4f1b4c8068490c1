// PHOTON-256: SubCells, ShiftRows and MixColumnsSerial apart, or a round.
module crisax_photon #(
  parameter bit PROCEDURE = 0
) (
  input  ise_pkg::insn_t      insn_i,
  input  logic [7:0][31:0]    words_i,
  output crisax_pkg::effect_t effect_o
);
  import crisax_pkg::*;

  localparam logic [6:0]  OpSbox       = 7'h30;
  localparam logic [6:0]  OpShiftRor   = 7'h31;
  localparam logic [6:0]  OpMixColumns = 7'h32;
  localparam logic [6:0]  OpRound      = 7'h37;
  localparam logic [15:0] Written      = 16'h00ff;

  // Indexed by row, then column.
  typedef logic [7:0][7:0][3:0] cells_t;

  // Entry 0 of each table is its last digit.
  localparam logic [15:0][3:0] Sbox    = 64'h2174_8fe3_da09_b65c;
  localparam logic [7:0][3:0]  Weights = 32'h6582_b242;

  function automatic cells_t sub_cells(cells_t c);
    for (int i = 0; i < 8; i++) begin
      for (int j = 0; j < 8; j++) c[i][j] = Sbox[c[i][j]];
    end
    return c;
  endfunction

  function automatic cells_t shift_rows(cells_t c);
    cells_t shifted;
    for (int i = 0; i < 8; i++) begin
      for (int j = 0; j < 8; j++) shifted[i][j] = c[i][(i+j)%8];
    end
    return shifted;
  endfunction

  function automatic logic [31:0] doubled(logic [7:0][3:0] row);
    for (int j = 0; j < 8; j++) row[j] = {row[j][2:1], row[j][0] ^ row[j][3], row[j][3]};
    return row;
  endfunction

  // Each column runs through an LFSR of eight cells. Going through the weights bit by bit shares
  // the doublings. It also keeps each sum short: a SAT solver is slow to reorder a long one.
  function automatic cells_t mix_columns(cells_t c);
    logic [31:0] feedback;
    for (int step = 0; step < 8; step++) begin
      feedback = '0;
      for (int k = 3; k >= 0; k--) begin
        feedback = doubled(feedback);
        for (int i = 0; i < 8; i++) begin
          if (Weights[i][k]) feedback ^= c[i];
        end
      end
      c = {feedback, c[7:1]};
    end
    return c;
  endfunction

  if (PROCEDURE) begin : gen_procedure
    localparam logic [15:0][3:0] RoundConstant = 64'h0000_a529_c6bd_e731;
    localparam logic [7:0][3:0]  RowConstant   = 32'h8cef_7310;

    cells_t constants;
    for (genvar i = 0; i < 8; i++) begin : gen_row
      assign constants[i] = {28'b0, RoundConstant[insn_i.rs1[3:0]] ^ RowConstant[i]};
    end

    assign effect_o = writes(is_step(insn_i, OpRound, 10'd12), Written,
                             words_t'(mix_columns(shift_rows(sub_cells(words_i ^ constants)))));
  end else begin : gen_block
    assign effect_o = writes(is_step(insn_i, OpSbox), Written, words_t'(sub_cells(words_i))) |
                      writes(is_step(insn_i, OpShiftRor), Written, words_t'(shift_rows(words_i))) |
                      writes(is_step(insn_i, OpMixColumns), Written, words_t'(mix_columns(words_i)));
  end

endmodule
