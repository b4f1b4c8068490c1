// The memory adapter between any data cache and any unit that makes one access at a time.
// Nothing is assumed: but for a reset in the first cycle, every input is free in every cycle.
module isecheck_proof #(
  parameter int XLEN = 32
) (
  input  logic            clk_i, reset,
  // The cache, which also answers other units
  input  logic            req_ready, answers,
  input  logic [XLEN-1:0] rdata,
  // What the unit chooses
  input  logic            offers, write,
  input  logic [XLEN-1:0] addr, wdata
);
  logic started_q = 1'b0;
  always_ff @(posedge clk_i) started_q <= 1'b1;
  wire running = started_q && !reset;

  wire            req_valid, req_write, unit_valid, unit_ready, unit_done;
  wire [XLEN-1:0] req_addr, req_wdata, unit_rdata;

  isecheck_rocc_memory u_adapter (
    .clk_i, .rst_ni(running),
    .req_valid_o(req_valid), .req_ready_i(req_ready),
    .req_write_o(req_write), .req_addr_o(req_addr), .req_wdata_o(req_wdata),
    .done_i(answers), .rdata_i(rdata),
    .unit_valid_i(unit_valid), .unit_ready_o(unit_ready),
    .unit_write_i(write), .unit_addr_i(addr), .unit_wdata_i(wdata),
    .unit_done_o(unit_done), .unit_rdata_o(unit_rdata)
  );

  // An access is taken from the unit, then sent to the cache, then answered.
  logic            unsent_q = 1'b0, in_cache_q = 1'b0;
  logic [2*XLEN:0] access_q = 0;

  wire            answered = in_cache_q && answers;
  wire            taken    = unit_valid && unit_ready;
  wire            unsent   = unsent_q || taken;
  wire            sent     = req_valid && req_ready;
  wire [XLEN-1:0] word     = addr >> $clog2(XLEN / 8) << $clog2(XLEN / 8);
  wire [2*XLEN:0] access   = unsent_q ? access_q : {write, word, wdata};
  assign unit_valid = offers && !unsent_q && (!in_cache_q || answered);

  always_ff @(posedge clk_i) begin
    unsent_q   <= running && unsent && !sent;
    in_cache_q <= running && (sent || in_cache_q && !answered);
    access_q   <= access;
  end

  always_comb if (running) begin
    OfferIsTaken: assert (!unit_valid || unit_ready);
    EachAccessIsOneRequest: assert (req_valid == unsent);
    RequestIsTheAccess: assert (!req_valid || {req_write, req_addr, req_wdata} == access);
    DoneIsTheCachesAnswer: assert (unit_done == answered);
    LoadCarriesTheCachesData: assert (!unit_done || unit_rdata == rdata);

    StalledAccessIsReached: cover (unsent_q && sent);
    NextAccessIsReached: cover (unit_done && sent);
  end
endmodule
