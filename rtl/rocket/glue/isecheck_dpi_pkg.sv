// What the glue asks of the simulator. sim/main.cpp implements it.
package isecheck_dpi_pkg;
  // What becomes of a word that the base ISA leaves free. All zeros leaves it to Rocket's decoder.
  typedef struct packed {
    bit [4:0] unused;
    bit       pair;           // it also writes rd + 1
    bit       reads_rd;       // in the place of rs3
    bit       accesses;       // it may use RoCC's memory port
    bit       like_multiply;  // the result comes in write-back, as a pipelined product does
    bit       writes;
    bit       refuse;
    bit       pipelined;
    bit       execute;
    bit [2:0] reads;  // rs3, rs2, rs1
  } route_t;

  import "DPI-C" function shortint unsigned isecheck_decode(int unsigned insn);
  import "DPI-C" function void isecheck_execute(
    input int unsigned insn, longint unsigned rs1, rs2, rs3, byte unsigned paths,
    output longint unsigned result, second);

  import "DPI-C" function bit isecheck_has_pipelined();
  import "DPI-C" function void isecheck_pipelined_settle(
    input bit phase, valid, int unsigned insn, longint unsigned rs1, rs2, rs3, byte unsigned paths,
    output longint unsigned mem_result, wb_result, mem_second, wb_second);
  import "DPI-C" function void isecheck_pipelined_tick();

  import "DPI-C" function bit isecheck_has_rocc();
  import "DPI-C" function void isecheck_rocc_settle(
    input bit phase, cmd_valid, resp_ready, int unsigned insn, longint unsigned rs1, rs2,
    bit mem_ready, mem_done, longint unsigned mem_rdata,
    output bit cmd_ready, resp_valid, busy, byte unsigned rd, longint unsigned data,
    bit mem_valid, mem_write, int unsigned mem_addr, longint unsigned mem_wdata);
  import "DPI-C" function void isecheck_rocc_tick();
  import "DPI-C" function void isecheck_rocc_cancelled(int unsigned insn, bit replayed);

  import "DPI-C" function void isecheck_retire(
    int unsigned pc, raw, expanded, bit unit, access, int unsigned address, bit late,
    byte unsigned written, longint unsigned value, byte unsigned second, longint unsigned second_value);
  import "DPI-C" function void isecheck_trap(
    int unsigned pc, raw, expanded, byte unsigned cause, int unsigned address);
  import "DPI-C" function void isecheck_late_write(byte unsigned rd, longint unsigned value);

  import "DPI-C" function longint unsigned isecheck_memory_read(int unsigned address);
  import "DPI-C" function void isecheck_memory_write(int unsigned address, longint unsigned data);
  import "DPI-C" function void isecheck_count_refill();
endpackage
