// What the simulated Ibex asks of the simulator. main.cpp implements it.
package isecheck_ibex_dpi_pkg;
  // Whether a unit claims the word, and then its uses_t.
  import "DPI-C" function bit isecheck_claims(input int unsigned insn, output byte unsigned uses);

  import "DPI-C" function void isecheck_settle(
    input bit phase, int unsigned insn, rs1, rs2, rs3, mem_rdata, bit req_valid, mem_ready, mem_done,
    output int unsigned rd, mem_addr, mem_wdata, bit req_ready, rsp_valid, rd_clear, mem_valid, mem_write);
  import "DPI-C" function void isecheck_tick(
    bit claimed, int unsigned pc, insn, rs1, rs2, rs3, mem_rdata, bit req_valid, mem_ready, mem_done);

  // What RVFI shows of the instruction that is about to retire: each source, and a unit's last access.
  import "DPI-C" function void isecheck_show_source(byte unsigned number, int unsigned value);
  import "DPI-C" function void isecheck_show_access(bit write, int unsigned address, value);
  import "DPI-C" function void isecheck_retire(
    int unsigned pc, raw, expanded, bit unit, int unsigned address, byte unsigned rd, int unsigned value);
  import "DPI-C" function void isecheck_trap(
    int unsigned pc, raw, expanded, byte unsigned cause, int unsigned address);

  import "DPI-C" function bit isecheck_memory_holds(int unsigned address);
  import "DPI-C" function int unsigned isecheck_memory_read(int unsigned address);
  import "DPI-C" function void isecheck_memory_write(int unsigned address, data, mask);
endpackage
