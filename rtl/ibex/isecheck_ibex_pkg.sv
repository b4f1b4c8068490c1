// The signals between Ibex and a unit, and what RVFI shows of an instruction's operands.
package isecheck_ibex_pkg;
  // Ibex fetches its first instruction here.
  localparam logic [31:0] ResetPc = 32'h3fff_ff80;

  // Which registers a claimed word names. It comes from the encoding table, not from the unit.
  typedef struct packed {
    logic writes_rd;
    logic rs3_is_sp;
    logic reads_rs3;
    logic reads_rs2;
    logic reads_rs1;
  } uses_t;

  typedef struct packed {
    logic [31:0] rs1, rs2, rs3;
    logic [31:0] mem_rdata;
    logic        req_valid, mem_ready, mem_done;
  } to_unit_t;

  typedef struct packed {
    logic [31:0] rd;
    logic [31:0] mem_addr, mem_wdata;
    logic        req_ready, rsp_valid, rd_clear, mem_valid, mem_write;
  } from_unit_t;

  typedef struct packed {
    logic [4:0]  rs1_addr, rs2_addr, rs3_addr, rd_addr;
    logic [31:0] rs1_rdata, rs2_rdata, rs3_rdata, rd_wdata;
    logic [31:0] mem_addr, mem_rdata, mem_wdata;
    logic [3:0]  mem_rmask, mem_wmask;
  } operands_t;
endpackage
