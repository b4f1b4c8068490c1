// An Ascon unit whose results are right, but which answers sooner when rs1 is zero.
module hasty_ascon (
  input  logic        clk_i, rst_ni, req_valid_i, rsp_ready_i,
  input  logic [31:0] insn_i, rs1_i, rs2_i,
  output logic        claim_o, req_ready_o, rsp_valid_o,
  output logic [31:0] rd_o
);
  logic [31:0] result;
  logic [3:0]  cycles_left;
  logic        busy;
  ascon_unit unit (.insn_i, .rs1_i, .rs2_i, .claim_o, .rd_o(result));

  assign req_ready_o = !busy;
  assign rsp_valid_o = busy && cycles_left == 0;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      busy <= 1'b0;
    end else if (req_valid_i && req_ready_o && claim_o) begin
      busy        <= 1'b1;
      rd_o        <= result;
      cycles_left <= rs1_i == 0 ? 4'd3 : 4'd12;
    end else if (rsp_valid_o) begin
      busy <= !rsp_ready_i;
    end else begin
      cycles_left <= cycles_left - 4'd1;
    end
  end
endmodule
