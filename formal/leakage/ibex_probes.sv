// Ibex as it is simulated, with a view of each place in it that can hold an operand or a result.
module isecheck_ibex_probes #(
  parameter bit Extended = 1,
  parameter bit Renaming = 0
) (
  input  logic             clk_i,
  input  logic             rst_ni,

  output logic             instr_req_o,
  input  logic             instr_gnt_i,
  input  logic             instr_rvalid_i,
  input  logic [31:0]      instr_rdata_i,
  input  logic             instr_err_i,

  output logic             data_req_o,
  input  logic             data_gnt_i,
  input  logic             data_rvalid_i,
  output logic             data_we_o,
  output logic [3:0]       data_be_o,
  output logic [31:0]      data_addr_o,
  output logic [31:0]      data_wdata_o,
  input  logic [31:0]      data_rdata_i,
  input  logic             data_err_i,

  // The instruction in the last of the two stages, which it leaves only with all its work done.
  output logic             insn_valid_o,
  output logic [31:0]      insn_o,
  output logic             insn_done_o,
  output logic [31:0]      rs2_o,
  output logic             rd_write_o,
  output logic [4:0]       rd_o,
  output logic [31:0]      rd_value_o,
  // The data port carries the unit's access, whole and unchanged.
  output logic             units_access_o,

  // Physical registers; Ibex's own file has no number 32, and no spare.
  output logic [32:0][31:0] registers_o,
  output logic [5:0]       spare_o,
  // The first half of a misaligned load, the last address, and the multiplier's two intermediate values.
  output logic [3:0][33:0] buffers_o
);
  isecheck_ibex #(.Extended(Extended), .Renaming(Renaming)) ibex (
    .clk_i,
    .rst_ni,
    .instr_req_o,
    .instr_gnt_i,
    .instr_rvalid_i,
    .instr_rdata_i,
    .instr_err_i,
    .data_req_o,
    .data_gnt_i,
    .data_rvalid_i,
    .data_we_o,
    .data_be_o,
    .data_addr_o,
    .data_wdata_o,
    .data_rdata_i,
    .data_err_i
  );

  assign insn_valid_o = ibex.core.instr_valid_id;
  assign insn_o       = ibex.insn;
  assign insn_done_o  = ibex.core.instr_id_done;
  assign rs2_o        = ibex.rf_rdata[1];
  assign rd_write_o   = ibex.rf_we;
  assign rd_o         = ibex.rf_waddr;
  assign rd_value_o   = ibex.rf_wdata;

  assign units_access_o = ibex.from_unit.mem_valid && ibex.to_unit.mem_ready && data_be_o == '1 &&
                          data_we_o == ibex.from_unit.mem_write &&
                          data_addr_o[31:2] == ibex.from_unit.mem_addr[31:2] &&
                          data_wdata_o == ibex.from_unit.mem_wdata;

  if (Renaming) begin : gen_renaming
    always_comb foreach (registers_o[i]) registers_o[i] = ibex.gen_renaming.registers.physical[i];
    assign spare_o = ibex.gen_renaming.registers.spare_q;
  end else begin : gen_plain
    always_comb begin
      registers_o[32] = '0;
      for (int i = 0; i < 32; i++) registers_o[i] = ibex.gen_plain.registers.rf_reg[i];
    end
    assign spare_o = '0;
  end

  assign buffers_o[0] = 34'(ibex.core.load_store_unit_i.rdata_q);
  assign buffers_o[1] = 34'(ibex.core.load_store_unit_i.addr_last_q);
  assign buffers_o[2] = ibex.core.id_stage_i.imd_val_q[0];
  assign buffers_o[3] = ibex.core.id_stage_i.imd_val_q[1];
endmodule
