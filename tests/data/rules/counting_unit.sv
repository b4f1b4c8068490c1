// The handshake of a unit for xoodyak.xorrol, with no datapath: it only counts the requests in hand.
module counting_unit (
  input  logic        clk_i, rst_ni, req_valid_i, rsp_ready_i,
  input  logic [31:0] insn_i, rs1_i, rs2_i,
  output logic        claim_o, req_ready_o, rsp_valid_o,
  output logic [31:0] rd_o
);
  logic [7:0] held_q;
  logic       stalled_q, waited_q;

  wire decoded = (insn_i & 32'hfe00707f) == 32'h4000702b;
  wire offered = req_valid_i && claim_o;
  assign claim_o     = decoded;
  assign req_ready_o = held_q < 2;
  assign rsp_valid_o = held_q != 0;
  assign rd_o        = '0;

  always_ff @(posedge clk_i) begin
    held_q    <= rst_ni ? held_q + 8'(offered && req_ready_o) - 8'(rsp_valid_o && rsp_ready_i) : '0;
    stalled_q <= rst_ni && rsp_valid_o && !rsp_ready_i;
    waited_q  <= rst_ni && offered && !req_ready_o;
  end
endmodule
