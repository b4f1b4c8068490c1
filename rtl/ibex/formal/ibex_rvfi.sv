// Ibex as it is simulated, between two buses that answer anything at any time.
module isecheck_core #(
  parameter int XLEN    = 32,
  // Ibex waits for a unit of any latency, so this changes nothing.
  parameter int LATENCY = 0
) (
  `include "induction_ports.svh"
  `include "core_ports.svh"
);
  logic [1:0]  any_grant, any_response;
  logic [31:0] any_word, any_data;
  logic        any_data_fault;

  isecheck_any #(69) choices ({any_grant, any_response, any_word, any_data, any_data_fault});

  // Bit 0 is the instruction bus, and bit 1 the data bus.
  logic [1:0] req, gnt, rvalid;

  for (genvar i = 0; i < 2; i++) begin : gen_bus
    isecheck_bus bus (
      .clk_i, .rst_ni(!rst_i), .may_grant_i(any_grant[i]), .may_respond_i(any_response[i]),
      .req_i(req[i]), .gnt_o(gnt[i]), .rvalid_o(rvalid[i])
    );
  end

  isecheck_ibex #(.Renaming(`RENAMING)) ibex (
    .clk_i,
    .rst_ni          (!rst_i),
    .instr_req_o     (req[0]),
    .instr_gnt_i     (gnt[0]),
    .instr_rvalid_i  (rvalid[0]),
    .instr_rdata_i   (any_word),
    .instr_err_i     (1'b0),
    .data_req_o      (req[1]),
    .data_gnt_i      (gnt[1]),
    .data_rvalid_i   (rvalid[1]),
    .data_rdata_i    (any_data),
    .data_err_i      (any_data_fault),
    .rvfi_valid_o    (rvfi_valid),
    .rvfi_insn_o     (rvfi_insn),
    .rvfi_trap_o     (rvfi_trap),
    .rvfi_rs1_addr_o (rvfi_rs1_addr),
    .rvfi_rs2_addr_o (rvfi_rs2_addr),
    .rvfi_rs3_addr_o (rvfi_rs3_addr),
    .rvfi_rd_addr_o  (rvfi_rd_addr),
    .rvfi_rs1_rdata_o(rvfi_rs1_rdata),
    .rvfi_rs2_rdata_o(rvfi_rs2_rdata),
    .rvfi_rs3_rdata_o(rvfi_rs3_rdata),
    .rvfi_rd_wdata_o (rvfi_rd_wdata)
  );

  assign unit_insn_o      = ibex.gen_unit.unit.insn_i;
  assign unit_rs1_o       = ibex.gen_unit.unit.unit_i.rs1;
  assign unit_rs2_o       = ibex.gen_unit.unit.unit_i.rs2;
  assign unit_rs3_o       = ibex.gen_unit.unit.unit_i.rs3;
  assign unit_req_valid_o = ibex.gen_unit.unit.unit_i.req_valid;
  assign unit_rsp_ready_o = 1'b1;

  // The unit itself decodes, and no result is late.
  assign {offered_insn_o, rvfi_rd_late, late_addr, late_wdata} = '0;

  isecheck_ibex_progress progress (.*);
  isecheck_ibex_helpers helpers (.*);

  if (`RENAMING) begin : gen_renaming
    assign watched_value_o = ibex.gen_renaming.registers.physical[ibex.gen_renaming.registers.home[watched_i]];
  end else begin : gen_plain
    assign watched_value_o = ibex.gen_plain.registers.rf_reg[watched_i];
  end
endmodule

// Stands where the unit would, and passes on the answers of the one at the ports of isecheck_core.
module isecheck_ibex_unit
  import isecheck_ibex_pkg::*;
(
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        offer_i,
  input  logic [31:0] insn_i,
  output logic        claim_o,
  output uses_t       uses_o,
  input  to_unit_t    unit_i,
  output from_unit_t  unit_o
);
  assign claim_o = offer_i && isecheck_core.unit_claim_i;
  // RVFI then shows all three operands that the unit was given. The checks know which are sources.
  assign uses_o = '{rs3_is_sp: 1'b0, default: 1'b1};
  assign unit_o = '{
    rd: isecheck_core.unit_rd_i, req_ready: isecheck_core.unit_req_ready_i,
    rsp_valid: isecheck_core.unit_rsp_valid_i, default: '0
  };
endmodule
