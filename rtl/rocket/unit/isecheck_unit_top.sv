// Gives every kind of unit one set of ports, so that one piece of C++ drives them all.
// backends/unit/verilator.py gives the defines.
/* verilator lint_off UNUSEDSIGNAL */  // Each kind of unit uses only some of the inputs.
module isecheck_unit_top (
  input  logic                      clk_i,
  input  logic                      rst_ni,
  input  logic [31:0]               insn_i,
  input  logic [`ISECHECK_XLEN-1:0] rs1_i,
  input  logic [`ISECHECK_XLEN-1:0] rs2_i,
  input  logic [`ISECHECK_XLEN-1:0] rs3_i,
  input  logic                      req_valid_i,
  input  logic                      rsp_ready_i,
  input  logic                      word_has_rd_i,
  output logic [31:0]               broken_o,
  output logic                      claim_o,
  output logic [`ISECHECK_XLEN-1:0] rd_o,
  output logic [`ISECHECK_XLEN-1:0] rd2_o,
  output logic                      req_ready_o,
  output logic                      rsp_valid_o,
  output logic                      busy_o,
  output logic [4:0]                destination_o,
  output logic                      taken_o,
  output logic                      answered_o,
  output logic                      rd_clear_o,
  output logic                      mem_valid_o,
  input  logic                      mem_ready_i,
  output logic                      mem_write_o,
  output logic [`ISECHECK_XLEN-1:0] mem_addr_o,
  output logic [`ISECHECK_XLEN-1:0] mem_wdata_o,
  input  logic                      mem_done_i,
  input  logic [`ISECHECK_XLEN-1:0] mem_rdata_i,
`ifdef ISECHECK_STATE_BITS
  output logic [`ISECHECK_STATE_BITS-1:0] state_o
`else
  output logic                      state_o
`endif
);
  logic [31:0]               insn;
  logic [`ISECHECK_XLEN-1:0] rs1, rs2, rd;
  logic                      req_valid, req_ready, rsp_valid, rsp_ready;

  isecheck_unit unit (
`ifdef ISECHECK_CLOCKED
    .clk_i,
    .rst_ni,
    .req_valid_i(req_valid),
    .req_ready_o(req_ready),
    .rsp_valid_o(rsp_valid),
    .rsp_ready_i(rsp_ready),
`endif
`ifdef ISECHECK_RS3
    .rs3_i,
`endif
`ifdef ISECHECK_STATE_BITS
    .state_o,
`endif
`ifdef ISECHECK_MEMORY
    .mem_valid_o,
    .mem_ready_i,
    .mem_write_o,
    .mem_addr_o,
    .mem_wdata_o,
    .mem_done_i,
    .mem_rdata_i,
`endif
`ifdef ISECHECK_CLEARS_RD
    .rd_clear_o,
`endif
    .insn_i(insn),
    .rs1_i (rs1),
    .rs2_i (rs2),
    .claim_o,
`ifdef ISECHECK_PAIR
    .rd_o  ({rd2_o, rd})
`else
    .rd_o  (rd)
`endif
  );

`ifdef ISECHECK_CLOCKED
  localparam bit Clocked = 1;

  isecheck_unit_rules #(.XLEN(`ISECHECK_XLEN), .CountBits(`ISECHECK_COUNT_BITS)) rules (
    .word_has_rd(word_has_rd_i),
    .req_valid_i(req_valid),
    .req_ready_o(req_ready),
    .rsp_valid_o(rsp_valid),
    .rsp_ready_i(rsp_ready),
    .rd_o       (rd),
    .*
  );
`else
  localparam bit Clocked = 0;

  assign {req_ready, rsp_valid, broken_o} = '0;
`endif

`ifndef ISECHECK_PAIR
  assign rd2_o = '0;
`endif
`ifndef ISECHECK_STATE_BITS
  assign state_o = 1'b0;
`endif
`ifndef ISECHECK_MEMORY
  assign {mem_valid_o, mem_write_o, mem_addr_o, mem_wdata_o} = '0;
`endif
`ifndef ISECHECK_CLEARS_RD
  assign rd_clear_o = 1'b0;
`endif

  assign taken_o    = req_valid && req_ready && claim_o;
  assign answered_o = rsp_valid && rsp_ready;

`ifdef ISECHECK_ROCC
  logic unclaimed;

  isecheck_rocc_adapter #(.XLEN(`ISECHECK_XLEN), .CLOCKED(Clocked)) adapter (
    .clk_i,
    .rst_ni,
    .cmd_valid_i     (req_valid_i),
    .cmd_ready_o     (req_ready_o),
    .cmd_insn_i      (insn_i),
    .cmd_rs1_i       (rs1_i),
    .cmd_rs2_i       (rs2_i),
    .resp_valid_o    (rsp_valid_o),
    .resp_ready_i    (rsp_ready_i),
    .resp_rd_o       (destination_o),
    .resp_data_o     (rd_o),
    .busy_o,
    .unclaimed_o     (unclaimed),
    .unit_insn_o     (insn),
    .unit_rs1_o      (rs1),
    .unit_rs2_o      (rs2),
    .unit_claim_i    (claim_o),
    .unit_rd_i       (rd),
    .unit_req_valid_o(req_valid),
    .unit_req_ready_i(req_ready),
    .unit_rsp_valid_i(rsp_valid),
    .unit_rsp_ready_o(rsp_ready)
  );
`else
  assign insn          = insn_i;
  assign rs1           = rs1_i;
  assign rs2           = rs2_i;
  assign req_valid     = req_valid_i;
  assign rsp_ready     = rsp_ready_i;
  assign rd_o          = rd;
  assign req_ready_o   = Clocked && req_ready;
  assign rsp_valid_o   = Clocked && rsp_valid;
  assign busy_o        = 1'b0;
  assign destination_o = '0;
`endif
endmodule
/* verilator lint_on UNUSEDSIGNAL */
