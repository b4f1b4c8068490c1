// Puts a unit behind PicoRV32's co-processor port, PCPI.
//
// A word that the unit does not claim gets no answer, so PicoRV32 traps once it has waited 16 cycles.
module isecheck_pcpi_adapter #(
  // With 0, the unit's handshake inputs are ignored: tie them to anything.
  parameter bit CLOCKED = 1
) (
  input  logic        clk_i,
  input  logic        rst_ni,

  // PCPI
  input  logic        pcpi_valid_i,
  input  logic [31:0] pcpi_insn_i,
  input  logic [31:0] pcpi_rs1_i,
  input  logic [31:0] pcpi_rs2_i,
  output logic        pcpi_wr_o,
  output logic [31:0] pcpi_rd_o,
  output logic        pcpi_wait_o,
  output logic        pcpi_ready_o,

  // The unit
  output logic [31:0] unit_insn_o,
  output logic [31:0] unit_rs1_o,
  output logic [31:0] unit_rs2_o,
  input  logic        unit_claim_i,
  input  logic [31:0] unit_rd_i,
  output logic        unit_req_valid_o,
  input  logic        unit_req_ready_i,
  input  logic        unit_rsp_valid_i,
  output logic        unit_rsp_ready_o
);
  // PCPI holds a request until its answer, whereas the unit must see it only once.
  logic claimed, sent;

  assign claimed = pcpi_valid_i && unit_claim_i;

  assign unit_insn_o      = pcpi_insn_i;
  assign unit_rs1_o       = pcpi_rs1_i;
  assign unit_rs2_o       = pcpi_rs2_i;
  assign unit_req_valid_o = claimed && !sent;
  assign unit_rsp_ready_o = 1'b1;

  assign pcpi_wait_o  = claimed;
  assign pcpi_ready_o = claimed && (!CLOCKED || unit_rsp_valid_i);
  assign pcpi_wr_o    = pcpi_ready_o;
  assign pcpi_rd_o    = unit_rd_i;

  always_ff @(posedge clk_i) begin
    if (!rst_ni || pcpi_ready_o) sent <= 1'b0;
    else if (CLOCKED && unit_req_valid_o && unit_req_ready_i) sent <= 1'b1;
  end
endmodule
