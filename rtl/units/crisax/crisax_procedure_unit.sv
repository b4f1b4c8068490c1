// CrISA-X's procedure level, as a top module that needs no parameter.
module crisax_procedure_unit (
  input  logic         clk_i,
  input  logic         rst_ni,

  input  logic [31:0]  insn_i,
  input  logic [31:0]  rs1_i,
  input  logic [31:0]  rs2_i,
  output logic         claim_o,
  output logic [31:0]  rd_o,
  input  logic         req_valid_i,
  output logic         req_ready_o,
  output logic         rsp_valid_o,
  input  logic         rsp_ready_i,

  output logic         mem_valid_o,
  input  logic         mem_ready_i,
  output logic         mem_write_o,
  output logic [31:0]  mem_addr_o,
  output logic [31:0]  mem_wdata_o,
  input  logic         mem_done_i,
  input  logic [31:0]  mem_rdata_i,

  output logic [511:0] state_crisax_o
);
  crisax_unit #(.PROCEDURE(1)) u_unit (.*);
endmodule
