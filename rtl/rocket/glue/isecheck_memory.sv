// Main memory, as a TileLink manager that moves one whole cache line at a time.
// There is one data cache, so every line is granted for writing and never probed.
module isecheck_memory #(
  parameter int XLEN = 32
) (
  input  logic            clk_i,
  input  logic            rst_i,

  input  logic            a_valid_i,
  output logic            a_ready_o,
  input  logic [2:0]      a_opcode_i,
  input  logic [3:0]      a_source_i,
  input  logic [31:0]     a_address_i,

  input  logic            c_valid_i,
  output logic            c_ready_o,
  input  logic [2:0]      c_opcode_i,
  input  logic [3:0]      c_source_i,
  input  logic [31:0]     c_address_i,
  input  logic [XLEN-1:0] c_data_i,

  output logic            d_valid_o,
  input  logic            d_ready_i,
  output logic [2:0]      d_opcode_o,
  output logic [3:0]      d_source_o,
  output logic [XLEN-1:0] d_data_o
);
  import isecheck_dpi_pkg::*;

  localparam logic [5:0] BeatBytes = 6'(XLEN / 8), LastBeat = -BeatBytes;
  localparam logic [3:0] Latency = 8;
  localparam logic [2:0] Get = 4, ReleaseData = 7;
  localparam logic [2:0] AccessAckData = 1, GrantData = 5, ReleaseAck = 6;

  typedef enum logic [1:0] {Idle, Receiving, Waiting, Answering} state_e;

  state_e      state;
  logic [31:0] line;
  logic [5:0]  offset, next_offset;
  logic [3:0]  delay;

  assign next_offset = offset + BeatBytes;
  assign a_ready_o   = state == Idle && !c_valid_i;
  assign c_ready_o   = state == Idle || state == Receiving;
  assign d_valid_o   = state == Answering;

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      state  <= Idle;
      offset <= '0;
    end else if (c_valid_i && c_ready_o) begin
      d_opcode_o <= ReleaseAck;
      d_source_o <= c_source_i;
      state      <= Answering;
      if (c_opcode_i == ReleaseData) begin
        isecheck_memory_write(c_address_i | 32'(offset), 64'(c_data_i));
        offset <= next_offset;
        if (offset != LastBeat) state <= Receiving;
      end
    end else if (a_valid_i && a_ready_o) begin
      isecheck_count_refill();
      d_opcode_o <= a_opcode_i == Get ? AccessAckData : GrantData;
      d_source_o <= a_source_i;
      line       <= a_address_i;
      delay      <= Latency - 2;
      state      <= Waiting;
    end else if (state == Waiting) begin
      delay <= delay - 1;
      if (delay == 0) begin
        d_data_o <= XLEN'(isecheck_memory_read(line));
        state    <= Answering;
      end
    end else if (d_valid_o && d_ready_i) begin
      if (d_opcode_o == ReleaseAck || offset == LastBeat) state <= Idle;
      if (d_opcode_o != ReleaseAck) begin
        d_data_o <= XLEN'(isecheck_memory_read(line | 32'(next_offset)));
        offset   <= next_offset;
      end
    end
  end
endmodule
