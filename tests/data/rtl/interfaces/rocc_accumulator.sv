// The accumulator behind RoCC. A command reaches the sum two cycles after it is taken, with the next one behind it.
module accumulator (
  input  logic        clock, reset,
  output logic        io_cmd_ready,
  input  logic        io_cmd_valid,
  input  logic [6:0]  io_cmd_bits_inst_funct,
  input  logic [4:0]  io_cmd_bits_inst_rd,
  input  logic [31:0] io_cmd_bits_rs1,
  input  logic        io_resp_ready,
  output logic        io_resp_valid,
  output logic [4:0]  io_resp_bits_rd,
  output logic [31:0] io_resp_bits_data,
  output logic        io_busy
);
  localparam logic [1:0] Add = 0, Swap = 1;
  logic        first_q, second_q, overflowed_q;
  logic [1:0]  first_op_q, op_q;
  logic [4:0]  first_rd_q;
  logic [31:0] first_x_q, x_q, sum_q;

  wire [32:0] total = {1'b0, sum_q} + {1'b0, x_q};
  wire        moves = !io_resp_valid || io_resp_ready;
  assign io_cmd_ready      = moves;
  assign io_resp_valid     = second_q && op_q != Add;
  assign io_resp_bits_data = op_q == Swap ? sum_q : {31'b0, overflowed_q};
  assign io_busy           = first_q || second_q;

  always_ff @(posedge clock) begin
    if (moves) begin
      {first_q, first_op_q, first_rd_q, first_x_q} <= {io_cmd_valid, io_cmd_bits_inst_funct[1:0], io_cmd_bits_inst_rd, io_cmd_bits_rs1};
      {second_q, op_q, io_resp_bits_rd, x_q} <= {first_q, first_op_q, first_rd_q, first_x_q};
    end
    if (second_q && moves && op_q == Add) {overflowed_q, sum_q} <= {overflowed_q || total[32], total[31:0]};
    if (second_q && moves && op_q == Swap) {overflowed_q, sum_q} <= {1'b0, x_q};
    if (reset) {first_q, second_q, overflowed_q, sum_q} <= 35'd1;
  end
endmodule
