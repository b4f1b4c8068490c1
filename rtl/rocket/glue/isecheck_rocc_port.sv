// Carries Rocket's RoCC port to the units that the simulator has loaded behind their adapters.
module isecheck_rocc_port #(
  parameter int XLEN = 32
) (
  input  logic            clk_i,

  input  logic            cmd_valid_i,
  output logic            cmd_ready_o,
  input  logic [31:0]     cmd_insn_i,
  input  logic [XLEN-1:0] cmd_rs1_i,
  input  logic [XLEN-1:0] cmd_rs2_i,

  output logic            resp_valid_o,
  input  logic            resp_ready_i,
  output logic [4:0]      resp_rd_o,
  output logic [XLEN-1:0] resp_data_o,

  output logic            busy_o,

  output logic            mem_valid_o,
  input  logic            mem_ready_i,
  output logic            mem_write_o,
  output logic [31:0]     mem_addr_o,
  output logic [XLEN-1:0] mem_wdata_o,
  input  logic            mem_done_i,
  input  logic [XLEN-1:0] mem_rdata_i
);
  import isecheck_dpi_pkg::*;

  // The outputs change with the units' state, which Verilator cannot see: `phase` stands in.
  bit attached, phase;

  /* verilator lint_off UNUSEDSIGNAL */  // DPI has no narrower integers.
  byte unsigned    rd;
  longint unsigned data, wdata;
  /* verilator lint_on UNUSEDSIGNAL */

  initial attached = isecheck_has_rocc();

  always_comb begin
    cmd_ready_o  = 1'b0;
    resp_valid_o = 1'b0;
    busy_o       = 1'b0;
    rd           = '0;
    data         = '0;
    mem_valid_o  = 1'b0;
    mem_write_o  = 1'b0;
    mem_addr_o   = '0;
    wdata        = '0;
    if (attached) begin
      isecheck_rocc_settle(phase, cmd_valid_i, resp_ready_i, cmd_insn_i, 64'(cmd_rs1_i),
                           64'(cmd_rs2_i), mem_ready_i, mem_done_i, 64'(mem_rdata_i),
                           cmd_ready_o, resp_valid_o, busy_o, rd, data,
                           mem_valid_o, mem_write_o, mem_addr_o, wdata);
    end
  end

  assign resp_rd_o   = rd[4:0];
  assign resp_data_o = data[XLEN-1:0];
  assign mem_wdata_o = wdata[XLEN-1:0];

  always_ff @(posedge clk_i) begin
    phase <= !phase;
    if (attached) isecheck_rocc_tick();
  end
endmodule
