// Xoodyak's xorrol as a CFU. It reads rs2 a cycle after rs1, so it relies on the core to hold a command.
module cfu_unit (
  input  logic        clk, reset,
  input  logic        cmd_valid,
  output logic        cmd_ready,
  input  logic [9:0]  cmd_payload_function_id,
  input  logic [31:0] cmd_payload_inputs_0, cmd_payload_inputs_1,
  output logic        rsp_valid,
  input  logic        rsp_ready,
  output logic [31:0] rsp_payload_outputs_0
);
  logic        begun_q;
  logic [31:0] a_q;
  wire [31:0] b = cmd_payload_inputs_1;
  wire [31:0] right = {a_q[26:0], a_q[31:27]} ^ {b[17:0], b[31:18]};
  assign cmd_ready = begun_q && !rsp_valid;

  always_ff @(posedge clk) begin
    if (!begun_q) a_q <= cmd_payload_inputs_0;
    if (cmd_ready) rsp_payload_outputs_0 <= right;
    begun_q   <= !reset && cmd_valid && !cmd_ready;
    rsp_valid <= !reset && (cmd_ready || rsp_valid && !rsp_ready);
  end
endmodule
