// Xoodyak's xorrol behind RoCC, with two slots. The second answers first, so responses overtake each other.
module rocc_unit (
  input  logic        clock, reset,
  output logic        io_cmd_ready,
  input  logic        io_cmd_valid,
  input  logic [4:0]  io_cmd_bits_inst_rd,
  input  logic [31:0] io_cmd_bits_rs1, io_cmd_bits_rs2,
  input  logic [1:0]  io_cmd_bits_status_dprv,
  input  logic [31:0] io_mem_resp_bits_data,
  input  logic        io_resp_ready,
  output logic        io_resp_valid,
  output logic [4:0]  io_resp_bits_rd,
  output logic [31:0] io_resp_bits_data,
  output logic        io_busy, io_interrupt
);
  logic [1:0]       full_q;
  logic [1:0][4:0]  rd_q;
  logic [1:0][31:0] data_q;
  wire [31:0] a = io_cmd_bits_rs1, b = io_cmd_bits_rs2;
  wire [31:0] right = {a[26:0], a[31:27]} ^ {b[17:0], b[31:18]};
  wire        free = full_q[0], shown = full_q[1];

  assign io_cmd_ready      = !(&full_q);
  assign io_resp_valid     = |full_q;
  assign io_resp_bits_rd   = rd_q[shown];
  assign io_resp_bits_data = data_q[shown];
  assign io_busy           = |full_q;
  assign io_interrupt      = 1'b0;

  always_ff @(posedge clock) begin
    if (io_resp_valid && io_resp_ready) full_q[shown] <= 1'b0;
    if (io_cmd_valid && io_cmd_ready) begin
      full_q[free] <= 1'b1;
      rd_q[free]   <= io_cmd_bits_inst_rd;
      data_q[free] <= right;
    end
    if (reset) full_q <= '0;
  end
endmodule
