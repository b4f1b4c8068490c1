// mp_reduced_unit as a two-stage pipeline: the first stage multiplies or shifts, and the second
// adds. Only the limb of the product that the instruction needs is registered.
module mp_reduced_two_stage_unit (
  input  logic        clk_i,
  input  logic        rst_ni,

  input  logic        req_valid_i,
  output logic        req_ready_o,
  input  logic [31:0] insn_i,
  input  logic [63:0] rs1_i,
  input  logic [63:0] rs2_i,
  input  logic [63:0] rs3_i,
  output logic        claim_o,

  output logic        rsp_valid_o,
  input  logic        rsp_ready_i,
  output logic [63:0] rd_o
);

  logic [1:0] load;
  pipeline_control #(
    .Stages(2)
  ) u_control (
    .clk_i,
    .rst_ni,
    .req_valid_i(req_valid_i && claim_o),
    .req_ready_o,
    .rsp_valid_o,
    .rsp_ready_i,
    .load_o     (load)
  );

  logic [63:0] term_d, term_q, addend_d, addend_q;

  mp_reduced_terms u_terms (
    .insn_i,
    .rs1_i,
    .rs2_i,
    .rs3_i,
    .claim_o,
    .term_o  (term_d),
    .addend_o(addend_d)
  );

  // The valid bits guard these registers, so they need no reset.
  always_ff @(posedge clk_i) begin
    if (load[0]) begin
      term_q   <= term_d;
      addend_q <= addend_d;
    end
    if (load[1]) rd_o <= term_q + addend_q;
  end

endmodule
