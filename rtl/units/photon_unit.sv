// One cell's share of a PHOTON-256 round: photon.step.
//
// It computes an entry of the software's T-table on the fly: one S-box, whose output multiplies
// a column of the MixColumnsSerial matrix.
module photon_unit (
  input  logic [31:0] insn_i,
  input  logic [31:0] rs1_i,
  input  logic [31:0] rs2_i,
  output logic        claim_o,
  output logic [31:0] rd_o
);
  import ise_pkg::*;

  localparam logic [3:0] OpStep = 4'b0000;

  // PRESENT's S-box, with entry 0 on the right.
  localparam logic [15:0][3:0] Sbox = 64'h2174_8fe3_da09_b65c;

  // The matrix by columns, from column 7 down to column 0. Row 0 is the lowest nibble.
  localparam logic [7:0][7:0][3:0] MixColumns = {
    32'h3e6d_e926, 32'h219e_fd55, 32'ha1c5_d478, 32'h534e_c972,
    32'haafd_1ddb, 32'hd259_5d82, 32'h12ec_6494, 32'hfc9f_14c2
  };

  logic [3:0] op;
  logic [2:0] row;
  assign {op, row} = insn_i[31:25];

  assign claim_o = is_two_source(insn_i, OpcodeCustom2) && op == OpStep;

  logic [7:0][3:0] cells, coefficients, products;
  logic [3:0]      substituted;
  assign cells        = rs2_i;
  assign substituted  = Sbox[cells[row]];
  assign coefficients = MixColumns[row];

  for (genvar i = 0; i < 8; i++) begin : gen_product
    assign products[i] = gf16_mul(substituted, coefficients[i]);
  end

  assign rd_o = rs1_i ^ products;

endmodule
