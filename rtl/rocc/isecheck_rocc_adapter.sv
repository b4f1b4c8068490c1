// Puts a unit behind Rocket's RoCC port.
//
// Answers come in the order of their commands, and only for a command with xd (bit 14) set.
// RoCC cannot trap: a word that the unit does not claim is answered with zero, so that the core
// does not wait for ever, and raises `unclaimed_o` in the cycle in which it is taken.
module isecheck_rocc_adapter #(
  parameter int XLEN    = 32,
  // With 0, the unit's handshake inputs are ignored: tie them to anything.
  parameter bit CLOCKED = 1,
  // The most requests inside the unit at once: a power of two, 2 or more.
  parameter int DEPTH   = 8
) (
  input  logic            clk_i,
  input  logic            rst_ni,

  // RoCC
  input  logic            cmd_valid_i,
  output logic            cmd_ready_o,
  input  logic [31:0]     cmd_insn_i,
  input  logic [XLEN-1:0] cmd_rs1_i,
  input  logic [XLEN-1:0] cmd_rs2_i,
  output logic            resp_valid_o,
  input  logic            resp_ready_i,
  output logic [4:0]      resp_rd_o,
  output logic [XLEN-1:0] resp_data_o,
  output logic            busy_o,
  output logic            unclaimed_o,

  // The unit
  output logic [31:0]     unit_insn_o,
  output logic [XLEN-1:0] unit_rs1_o,
  output logic [XLEN-1:0] unit_rs2_o,
  input  logic            unit_claim_i,
  input  logic [XLEN-1:0] unit_rd_i,
  output logic            unit_req_valid_o,
  input  logic            unit_req_ready_i,
  input  logic            unit_rsp_valid_i,
  output logic            unit_rsp_ready_o
);
  localparam int IndexBits = $clog2(DEPTH);

  typedef struct packed {
    logic       wanted;
    logic [4:0] rd;
  } destination_t;

  // Where the answers still inside the unit must go. The extra pointer bit tells full from empty.
  logic [$bits(destination_t)-1:0] waiting[DEPTH];
  logic [IndexBits:0]              head, tail;
  logic                            empty, full;
  destination_t                    incoming, oldest;

  assign empty    = head == tail;
  assign full     = head == {~tail[IndexBits], tail[IndexBits-1:0]};
  assign incoming = {cmd_insn_i[14], cmd_insn_i[11:7]};
  // A unit may answer in the cycle of the request.
  assign oldest   = empty ? incoming : waiting[head[IndexBits-1:0]];

  logic req_ready, rsp_valid, refusing;

  assign req_ready = CLOCKED ? unit_req_ready_i : resp_ready_i;
  assign rsp_valid = CLOCKED ? unit_rsp_valid_i : unit_req_valid_o;
  assign refusing  = cmd_valid_i && !unit_claim_i && empty;

  assign unit_insn_o      = cmd_insn_i;
  assign unit_rs1_o       = cmd_rs1_i;
  assign unit_rs2_o       = cmd_rs2_i;
  assign unit_req_valid_o = cmd_valid_i && unit_claim_i && !full;
  assign unit_rsp_ready_o = resp_ready_i;

  assign cmd_ready_o  = unit_claim_i ? req_ready && !full : empty && resp_ready_i;
  assign resp_valid_o = (rsp_valid || refusing) && oldest.wanted;
  assign resp_rd_o    = oldest.rd;
  assign resp_data_o  = refusing ? '0 : unit_rd_i;
  assign busy_o       = !empty;
  assign unclaimed_o  = refusing && resp_ready_i;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      head <= '0;
      tail <= '0;
    end else begin
      if (unit_req_valid_o && req_ready) begin
        waiting[tail[IndexBits-1:0]] <= incoming;
        tail <= tail + 1'b1;
      end
      if (rsp_valid && resp_ready_i) head <= head + 1'b1;
    end
  end
endmodule
