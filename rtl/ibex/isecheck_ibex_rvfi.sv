// Gathers the operands of a unit's instruction for RVFI, since Ibex's own tracking sees none of them.
// RVFI has room for one access, so it shows the last.
module isecheck_ibex_rvfi
  import isecheck_ibex_pkg::*;
(
  input  logic        clk_i,
  input  logic        rst_ni,

  input  logic        taken_i,
  input  logic        answered_i,
  input  logic [2:0]  reads_i,
  input  logic [4:0]  raddr_i[3],
  input  logic [31:0] rdata_i[3],

  input  logic        rf_we_i,
  input  logic [4:0]  rf_waddr_i,
  input  logic [31:0] rf_wdata_i,

  input  logic        access_starts_i,
  input  logic        access_ends_i,
  input  logic        data_we_i,
  input  logic [31:0] data_addr_i,
  input  logic [31:0] data_wdata_i,
  input  logic [31:0] data_rdata_i,

  // Both hold in the cycle after the answer, which is that of rvfi_valid.
  output logic        retired_o,
  output operands_t   operands_o
);
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) retired_o <= 1'b0;
    else retired_o <= answered_i;
  end

  always_ff @(posedge clk_i) begin
    if (taken_i) begin
      operands_o <= '0;
      if (reads_i[0]) {operands_o.rs1_addr, operands_o.rs1_rdata} <= {raddr_i[0], rdata_i[0]};
      if (reads_i[1]) {operands_o.rs2_addr, operands_o.rs2_rdata} <= {raddr_i[1], rdata_i[1]};
      if (reads_i[2]) {operands_o.rs3_addr, operands_o.rs3_rdata} <= {raddr_i[2], rdata_i[2]};
    end
    if (rf_we_i && rf_waddr_i != '0) {operands_o.rd_addr, operands_o.rd_wdata} <= {rf_waddr_i, rf_wdata_i};
    if (access_starts_i) begin
      operands_o.mem_addr  <= data_addr_i;
      operands_o.mem_wdata <= data_wdata_i;
      operands_o.mem_wmask <= {4{data_we_i}};
      operands_o.mem_rmask <= {4{!data_we_i}};
    end
    if (access_ends_i) operands_o.mem_rdata <= data_rdata_i;
  end
endmodule
