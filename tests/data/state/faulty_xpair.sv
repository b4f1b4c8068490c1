// The unit of xpair with many faults. A request whose rs1 is 0x0bad00N0 turns the fault N on.
module faulty_xpair (
  input  logic        clk_i, rst_ni, req_valid_i, rsp_ready_i, mem_ready_i, mem_done_i,
  input  logic [31:0] insn_i, rs1_i, mem_rdata_i,
  output logic        req_ready_o, claim_o, rsp_valid_o, mem_valid_o, mem_write_o,
  output logic [31:0] rd_o, mem_addr_o, mem_wdata_o,
  output logic [63:0] state_pair_o
);
  logic [3:0] fault = 0;
  logic       flipped = 0, stalled = 0, refused = 0, delivered = 0;

  logic        rsp_valid, mem_valid;
  logic [31:0] rd, address, wdata;
  logic [63:0] state;
  xpair_unit u_right (
    .rsp_valid_o(rsp_valid), .rd_o(rd), .mem_valid_o(mem_valid), .mem_addr_o(address), .mem_wdata_o(wdata),
    .state_pair_o(state), .*
  );

  always_ff @(posedge clk_i) begin
    if (rst_ni && req_valid_i && req_ready_o && claim_o) fault <= rs1_i[31:8] == 24'h0bad00 ? rs1_i[7:4] : 0;
    stalled   <= rsp_valid && !rsp_ready_i;
    refused   <= mem_valid && !mem_ready_i;
    delivered <= rsp_valid && rsp_ready_i && !req_valid_i;
    if (fault == 5 && req_valid_i && !claim_o && req_ready_o && !rsp_valid) flipped <= 1;
    if (fault == 6 && !rst_ni) flipped <= 1;
    if (fault == 7 && !req_valid_i && rs1_i == 32'h1234abcd) flipped <= 1;
  end

  assign mem_wdata_o  = wdata ^ 32'(fault == 1);
  assign mem_addr_o   = fault == 2 ? address ^ 4 : address;
  assign mem_valid_o  = mem_valid && !(fault == 3 && refused);
  assign rd_o         = rd ^ 32'(fault == 4 && stalled);
  assign state_pair_o = state ^ 64'(flipped);
  assign rsp_valid_o  = fault == 8 ? 0 : rsp_valid || (fault == 9 && delivered) || (fault == 10 && mem_valid);
endmodule
