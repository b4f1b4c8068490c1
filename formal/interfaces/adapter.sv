// Gives a host the native handshake. The host takes every answer at once, so those that must wait are kept here.
module isecheck_adapter #(
  parameter int Xlen   = 32,
  // The most requests that are unanswered at once.
  parameter int Depth  = 1,
  // The cycles for which an answer is held back, so that the unit's state is settled by then. Needs a Depth of 1.
  parameter int Settle = 0
) (
  input  logic            clk_i,
  input  logic            rst_ni,

  input  logic            req_valid_i,
  output logic            req_ready_o,
  output logic            rsp_valid_o,
  input  logic            rsp_ready_i,
  output logic [Xlen-1:0] rd_o,

  output logic            host_req_valid_o,
  input  logic            host_req_ready_i,
  input  logic            host_claim_i,
  input  logic            host_rsp_valid_i,
  input  logic [Xlen-1:0] host_rd_i
);
  localparam int CountBits = $clog2(Depth + 1);

  logic [CountBits-1:0]  inside_q, kept_q;
  // The oldest is lowest.
  logic [Depth*Xlen-1:0] answers_q;
  logic [6:0]            age_q;

  wire has_room  = inside_q != CountBits'(Depth);
  wire taken     = host_req_valid_o && host_req_ready_i;
  wire delivered = rsp_valid_o && rsp_ready_i;
  wire settled   = Settle == 0 || age_q == 7'(Settle);

  assign host_req_valid_o = req_valid_i && host_claim_i && has_room;
  assign req_ready_o      = host_req_ready_i && has_room;
  assign rsp_valid_o      = (kept_q != 0 || host_rsp_valid_i) && settled;
  assign rd_o             = kept_q != 0 ? answers_q[Xlen-1:0] : host_rd_i;

  logic [Depth*Xlen-1:0] with_new;
  for (genvar k = 0; k < Depth; k++) begin : gen_answer
    assign with_new[k*Xlen+:Xlen] = kept_q == CountBits'(k) ? host_rd_i : answers_q[k*Xlen+:Xlen];
  end

  always_ff @(posedge clk_i) begin
    inside_q  <= rst_ni ? inside_q + CountBits'(taken) - CountBits'(delivered) : '0;
    kept_q    <= rst_ni ? kept_q + CountBits'(host_rsp_valid_i) - CountBits'(delivered) : '0;
    age_q     <= !rst_ni || delivered ? '0 : age_q + 7'((kept_q != 0 || host_rsp_valid_i) && !settled);
    answers_q <= delivered ? with_new >> Xlen : with_new;
  end
endmodule
