// Prints what Rocket retires, from a program's hint until its end. backends/core/external/trace.py reads it.
module isecheck_trace #(
  parameter int XLEN   = 32,
  parameter     DESIGN = "open"
) (
  input logic            clk_i,
  input logic            rst_i,

  // The write-back stage. With `late_i`, the instruction's result comes in a later cycle.
  input logic            retire_i,
  input logic            trap_i,
  input logic [7:0]      cause_i,
  input logic [31:0]     pc_i,
  input logic [31:0]     raw_i,
  input logic [31:0]     insn_i,
  input logic [XLEN-1:0] address_i,
  input logic            rocc_i,
  input logic            access_i,
  input logic            late_i,

  // The register file's write port
  input logic            write_i,
  input logic            write_late_i,
  input logic [4:0]      rd_i,
  input logic [XLEN-1:0] value_i,

  // RoCC's port into the data cache
  input logic            req_i,
  input logic            req_write_i,
  input logic [7:0]      req_tag_i,
  input logic [XLEN-1:0] req_addr_i,
  input logic [XLEN-1:0] req_wdata_i,
  input logic            done_i,
  input logic [7:0]      done_tag_i,
  input logic [XLEN-1:0] rdata_i,

  input logic            fetch_refill_i,
  input logic            data_refill_i
);
`ifndef SYNTHESIS
  // sltiu x0, t0, 0x7c5. The last value written before it is the limit of cycles.
  localparam logic [31:0] Start = 32'h7c52b013;
  localparam logic [31:0] Patience = 200000;

  logic        on, ending;
  logic [31:0] cycle, boot, limit, idle, refills, awaited, lines;

  wire writes   = write_i && rd_i != 0;
  wire reports  = retire_i || trap_i;
  wire is_late  = writes && write_late_i;
  // The calls ISECHECK_EXIT and ISECHECK_UNHANDLED_TRAP, and a jump to itself.
  wire is_last  = retire_i && (insn_i ==? 32'b0111_0000_000?_?????_010_00000_0010011 || insn_i == 32'h6f);
  wire is_over  = (ending && awaited == 0) || cycle >= limit || idle > Patience;

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      {on, ending, cycle, boot, limit, idle, refills, awaited, lines} <= '0;
    end else if (!on) begin
      boot <= boot + 1;
      if (writes) limit <= value_i[31:0];
      if (retire_i && insn_i == Start) begin
        on <= 1'b1;
        $display("\n@isecheck-trace 1 %0d %0s", XLEN, DESIGN);
      end
    end else if (is_over) begin
      $display("@e %0h %0h %0h %0h", cycle, boot, idle > Patience, lines);
      $finish;
    end else begin
      cycle   <= cycle + 1;
      idle    <= reports && !ending ? 0 : idle + 1;
      refills <= refills + 32'(fetch_refill_i) + 32'(data_refill_i);
      lines   <= lines + 32'(reports && !ending) + 32'(is_late) + 32'(done_i) + 32'(req_i);
      awaited <= (awaited & ~(32'(is_late) << rd_i) | 32'(retire_i && late_i && !ending) << insn_i[11:7]) & ~32'd1;
      if (is_last) ending <= 1'b1;
      if (reports && !ending) begin
        $display("@i %0h %0h %0h %0h %0h %0h %0h %0h %0h", cycle, pc_i, raw_i, insn_i,
                 {late_i, rocc_i, access_i, writes && !write_late_i, trap_i}, trap_i ? cause_i : 8'd0,
                 access_i || trap_i ? address_i : '0, writes ? value_i : '0, refills);
      end
      if (is_late) $display("@w %0h %0h", rd_i, value_i);
      if (done_i) $display("@d %0h %0h %0h", cycle, done_tag_i, rdata_i);
      if (req_i) $display("@a %0h %0h %0h %0h %0h", cycle, req_tag_i, req_write_i, req_addr_i, req_wdata_i);
    end
  end
`endif
endmodule
