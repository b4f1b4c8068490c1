// Runs one instruction in a unit while Ibex holds it in the decode stage. Ibex has two stages, so
// nothing older is under way then, and the register file's write port and the data port are free.
module isecheck_ibex_port (
  input  logic        clk_i,
  input  logic        rst_ni,

  input  logic        claimed_i,
  input  logic        writes_rd_i,
  output logic        stall_o,

  output logic        req_valid_o,
  input  logic        req_ready_i,
  input  logic        rsp_valid_i,
  input  logic [31:0] rd_i,
  input  logic        rd_clear_i,
  output logic        taken_o,
  output logic        answered_o,

  output logic        rf_we_o,
  output logic [31:0] rf_wdata_o,

  input  logic        mem_valid_i,
  output logic        mem_ready_o,
  output logic        mem_done_o,
  output logic        data_req_o,
  input  logic        data_gnt_i,
  input  logic        data_rvalid_i
);
  logic waiting_q;  // for the answer to a request that was taken in an earlier cycle
  logic access_q;   // for the response to an access
  logic taken, running;

  assign req_valid_o = claimed_i && !waiting_q;
  assign taken       = req_valid_o && req_ready_i;
  assign running     = taken || waiting_q;
  assign taken_o     = taken;
  assign answered_o  = running && rsp_valid_i;
  assign stall_o     = claimed_i && !answered_o;

  assign rf_we_o    = writes_rd_i && running && (rsp_valid_i || rd_clear_i);
  assign rf_wdata_o = rsp_valid_i ? rd_i : '0;

  // As with Ibex's own loads and stores, an access starts no sooner than the cycle after a response.
  assign data_req_o  = running && mem_valid_i && !access_q;
  assign mem_ready_o = claimed_i && data_gnt_i && !access_q;
  assign mem_done_o  = access_q && data_rvalid_i;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      waiting_q <= 1'b0;
      access_q  <= 1'b0;
    end else begin
      waiting_q <= running && !rsp_valid_i;
      access_q  <= access_q ? !data_rvalid_i : data_req_o && data_gnt_i;
    end
  end
endmodule
