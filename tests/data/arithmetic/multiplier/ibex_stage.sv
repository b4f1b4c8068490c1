// What Ibex's decode stage gives its multiplier: steady operands, and the registers for partial results.
module ibex_stage #(
  parameter ibex_pkg::rv32m_e Kind = ibex_pkg::RV32MFast,
  // With it, one pair of operands is taken for unsigned.
  parameter bit Fault = 0
) (
  input  logic        clk_i, rst_ni, req_valid_i, rsp_ready_i,
  input  logic [31:0] insn_i, rs1_i, rs2_i,
  output logic        claim_o, req_ready_o, rsp_valid_o,
  output logic [31:0] rd_o
);
  logic        busy_q, valid;
  logic [1:0]  funct_q, writes;
  logic [31:0] a_q, b_q;
  logic [33:0] partial_q[2], partial_d[2];

  assign claim_o     = insn_i[6:0] == 7'h33 && !insn_i[14] && insn_i[31:25] == 1;
  assign req_ready_o = !busy_q;
  assign rsp_valid_o = busy_q && valid;

  always_ff @(posedge clk_i) begin
    busy_q <= rst_ni && (busy_q ? !(valid && rsp_ready_i) : req_valid_i && claim_o);
    if (!busy_q) {funct_q, a_q, b_q} <= {insn_i[13:12], rs1_i, rs2_i};
    for (int i = 0; i < 2; i++) if (writes[i]) partial_q[i] <= partial_d[i];
  end

  wire is_spoilt = Fault && {a_q, b_q} == 64'h8badf00d_deadbeef;

  ibex_multdiv_fast #(.RV32M(Kind)) u_multiplier (
    .clk_i, .rst_ni, .mult_en_i(busy_q), .mult_sel_i(1'b1), .div_en_i(1'b0), .div_sel_i(1'b0),
    .operator_i(funct_q == 0 ? ibex_pkg::MD_OP_MULL : ibex_pkg::MD_OP_MULH),
    .signed_mode_i(is_spoilt ? 2'b00 : {funct_q == 1, ^funct_q}), .op_a_i(a_q), .op_b_i(b_q),
    .alu_adder_ext_i('0), .alu_adder_i('0), .equal_to_zero_i(1'b0), .data_ind_timing_i(1'b0),
    .alu_operand_a_o(), .alu_operand_b_o(), .imd_val_q_i(partial_q), .imd_val_d_o(partial_d), .imd_val_we_o(writes),
    .multdiv_ready_id_i(rsp_ready_i), .multdiv_result_o(rd_o), .valid_o(valid)
  );
endmodule
