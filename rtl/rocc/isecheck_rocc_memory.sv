// Joins a unit's memory ports to RoCC's port into the data cache, for one access at a time.
//
// The cache's ready depends on what it is offered, and a unit's offer may depend on ready. One
// register breaks that loop, and adds no cycle to an access that the cache takes at once.
module isecheck_rocc_memory #(
  parameter int XLEN = 32
) (
  input  logic            clk_i,
  input  logic            rst_ni,

  // RoCC. Other units' answers may come here too.
  output logic            req_valid_o,
  input  logic            req_ready_i,
  output logic            req_write_o,
  output logic [XLEN-1:0] req_addr_o,
  output logic [XLEN-1:0] req_wdata_o,
  input  logic            done_i,
  input  logic [XLEN-1:0] rdata_i,

  // The unit
  input  logic            unit_valid_i,
  output logic            unit_ready_o,
  input  logic            unit_write_i,
  input  logic [XLEN-1:0] unit_addr_i,
  input  logic [XLEN-1:0] unit_wdata_i,
  output logic            unit_done_o,
  output logic [XLEN-1:0] unit_rdata_o
);
  logic            held_q, sent_q;
  logic [2*XLEN:0] access_q, offered;

  // The unit ports ignore an address's low bits, where the cache would raise an exception.
  assign offered      = {unit_write_i, unit_addr_i & ~XLEN'(XLEN / 8 - 1), unit_wdata_i};
  assign unit_ready_o = !held_q;
  assign unit_done_o  = done_i && sent_q;
  assign unit_rdata_o = rdata_i;
  assign req_valid_o  = rst_ni && (held_q || unit_valid_i);
  assign {req_write_o, req_addr_o, req_wdata_o} = held_q ? access_q : offered;

  always_ff @(posedge clk_i) begin
    held_q <= req_valid_o && !req_ready_i;
    sent_q <= (req_valid_o && req_ready_i) || (rst_ni && sent_q && !done_i);
    if (!held_q) access_q <= offered;
  end
endmodule
