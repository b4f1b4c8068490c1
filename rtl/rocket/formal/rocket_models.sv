// Stand-ins for what is cut from Rocket. They keep their protocols by construction, with no `assume`.

// May refuse, reject, fault, answer at once, or answer one load at any later time.
module isecheck_any_data_cache #(
  parameter int XLEN = 32
) (
  input  logic            clk_i, rst_i,
  input  logic            req_valid,
  output logic            req_ready,
  input  logic [6:0]      req_tag,
  input  logic [4:0]      req_cmd,
  input  logic [1:0]      req_size,
  input  logic            s1_kill,
  output logic            s2_nack, s2_fault,
  output logic            resp_valid, resp_replay, resp_has_data, replay_next,
  output logic [6:0]      resp_tag,
  output logic [XLEN-1:0] resp_data, resp_bypass,
  output logic            ordered, released, granted
);
  typedef struct packed {
    logic       is_load;
    logic       is_word;
    logic [6:0] tag;
  } request_t;

  logic            any_nack, any_fault, any_miss, any_refill;
  logic [XLEN-1:0] any_data, any_bypass;

  request_t   s1, s2;
  logic       s1_valid, s2_valid, waiting, accepted, missed, hit;
  logic [6:0] waiting_tag;

  isecheck_any #(8 + 2 * XLEN) choices (
    {req_ready, ordered, released, granted, any_nack, any_fault, any_miss, any_refill, any_data, any_bypass}
  );

  assign s2_nack  = s2_valid && (any_nack || resp_replay);
  assign s2_fault = s2_valid && !s2_nack && any_fault;
  assign accepted = s2_valid && !s2_nack && !s2_fault;
  assign missed   = accepted && s2.is_load && any_miss && !waiting;
  assign hit      = accepted && !missed;

  assign replay_next   = waiting && any_refill;
  assign resp_valid    = hit || resp_replay;
  assign resp_has_data = resp_replay || s2.is_load;
  assign resp_tag      = resp_replay ? waiting_tag : s2.tag;
  assign resp_data     = any_data;
  // Bytes and half-words are not ready in time for the bypass.
  assign resp_bypass   = hit && s2.is_word ? any_data : any_bypass;

  always_ff @(posedge clk_i) begin
    s1          <= '{is_load: req_cmd == '0, is_word: req_size >= 2, tag: req_tag};
    s2          <= s1;
    s1_valid    <= !rst_i && req_valid && req_ready;
    s2_valid    <= !rst_i && s1_valid && !s1_kill;
    waiting     <= !rst_i && (missed || waiting && !replay_next);
    resp_replay <= !rst_i && replay_next;
    if (missed) waiting_tag <= s2.tag;
  end
endmodule

// Takes two cycles or more, and gives any value.
module MulDiv (
  input  logic             clock, reset,
  output logic             io_req_ready,
  input  logic             io_req_valid,
  input  logic [3:0]       io_req_bits_fn,
`ifdef RV64
  input  logic             io_req_bits_dw,
`endif
  input  logic [`XLEN-1:0] io_req_bits_in1, io_req_bits_in2,
  input  logic [4:0]       io_req_bits_tag,
  input  logic             io_kill,
  input  logic             io_resp_ready,
  output logic             io_resp_valid,
  output logic [`XLEN-1:0] io_resp_bits_data,
  output logic [4:0]       io_resp_bits_tag
);
  logic any_finish, busy;

  isecheck_any #(1 + `XLEN) choices ({any_finish, io_resp_bits_data});

  assign io_req_ready = !busy;

  always_ff @(posedge clock) begin
    if (busy && any_finish) io_resp_valid <= 1'b1;
    if (io_resp_valid && io_resp_ready || io_kill) {busy, io_resp_valid} <= '0;
    if (io_req_valid && !busy) {busy, io_resp_bits_tag} <= {1'b1, io_req_bits_tag};
    if (reset) {busy, io_resp_valid} <= '0;
  end
endmodule
