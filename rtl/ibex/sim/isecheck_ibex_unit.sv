// Stands for all the units that the simulator has loaded. isecheck_core gives them their clock.
module isecheck_ibex_unit
  import isecheck_ibex_pkg::*;
  import isecheck_ibex_dpi_pkg::*;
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
  byte unsigned uses;
  logic         unused;

  assign uses_o = uses[$bits(uses_t)-1:0];
  assign unused = ^{rst_ni, uses[7:$bits(uses_t)]};

  always_comb begin
    {claim_o, uses} = '0;
    if (offer_i) claim_o = isecheck_claims(insn_i, uses);
  end

  // A unit's outputs change with its state, which Verilator cannot see: `phase` stands in.
  bit phase;

  always_ff @(posedge clk_i) phase <= !phase;

  always_comb begin
    unit_o = '0;
    if (claim_o) begin
      isecheck_settle(
        phase, insn_i, unit_i.rs1, unit_i.rs2, unit_i.rs3, unit_i.mem_rdata,
        unit_i.req_valid, unit_i.mem_ready, unit_i.mem_done,
        unit_o.rd, unit_o.mem_addr, unit_o.mem_wdata,
        unit_o.req_ready, unit_o.rsp_valid, unit_o.rd_clear, unit_o.mem_valid, unit_o.mem_write);
    end
  end
endmodule
