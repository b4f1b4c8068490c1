// Gives many units every value of one byte, in two orders, and prints their results in each cycle.
`define UNIT(name, index) \
  name u_``name ( \
    .clk_i(clk), .rst_ni(rst_n), .req_valid_i(1'b1), .rsp_ready_i(1'b1), \
    .insn_i(32'b0), .rs1_i({24'b0, value}), .rs2_i(32'b0), .rd_o(results[32*index +: 32]) \
  );

module exhaustive_bench;
  reg clk, rst_n;
  reg [7:0] value;
  wire [32*`UNITS-1:0] results;
  `include "units.svh"

  initial
    for (int cycle = 0; cycle < 512; cycle++) begin
      #10 clk = 0;
      // First a Gray code, in which a process misses any bit that it is not sensitive to.
      #10 value = cycle < 256 ? cycle ^ cycle >> 1 : cycle * 167 + 13;
      rst_n = cycle % 100 != 0;
      #10 $display("results %b", results);
      clk = 1;
    end
endmodule
