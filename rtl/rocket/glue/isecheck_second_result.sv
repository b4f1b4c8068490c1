// Takes the result for rd + 1 to a write port of its own. It has no bypass: a reader waits in decode.
module isecheck_second_result #(
  parameter int XLEN = 32
) (
  input  logic            clk_i,

  // A register that is not read, or not written, is x0.
  input  logic [4:0]      id_second_i,
  input  logic [2:0][4:0] id_sources_i,
  input  logic            id_pipelined_i,
  input  logic            id_like_multiply_i,
  input  logic            id_advance_i,
  input  logic [31:0]     scoreboard_i,
  output logic            id_stall_o,

  // What the unit gives in each stage. Only one of them is the result.
  input  logic [XLEN-1:0] ex_second_i,
  input  logic [XLEN-1:0] mem_second_i,
  input  logic [XLEN-1:0] wb_second_i,

  input  logic            ex_writes_i,
  input  logic [4:0]      ex_rd_i,
  input  logic            mem_writes_i,
  input  logic [4:0]      mem_rd_i,
  input  logic            wb_writes_i,
  input  logic [4:0]      wb_rd_i,
  input  logic            wb_retire_i,

  output logic [4:0]      rf_second_o,
  output logic [XLEN-1:0] rf_second_value_o
);
  typedef struct packed {
    logic [4:0] register;
    logic       pipelined, like_multiply;
  } write_t;

  // No instruction stalls after decode. One that is killed still passes through here, but does not retire.
  /* verilator lint_off UNUSEDSIGNAL */  // Each stage needs only its own flag.
  write_t          ex, mem, wb;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [XLEN-1:0] mem_value, wb_value;

  always_ff @(posedge clk_i) begin
    ex        <= id_advance_i ? {id_second_i, id_pipelined_i, id_like_multiply_i} : '0;
    mem       <= ex;
    wb        <= mem;
    mem_value <= ex_second_i;
    wb_value  <= mem.pipelined ? mem_second_i : mem_value;
  end

  assign rf_second_o       = wb_retire_i ? wb.register : '0;
  assign rf_second_value_o = wb.like_multiply ? wb_second_i : wb_value;

  always_comb begin
    // An older write may come late, and would then undo this one.
    id_stall_o = id_second_i != '0 && (scoreboard_i[id_second_i] || ex_writes_i && ex_rd_i == id_second_i ||
                                       mem_writes_i && mem_rd_i == id_second_i ||
                                       wb_writes_i && wb_rd_i == id_second_i);
    for (int i = 0; i < 3; i++) begin
      id_stall_o |= id_sources_i[i] != '0 && (id_sources_i[i] == ex.register || id_sources_i[i] == mem.register ||
                                              id_sources_i[i] == wb.register);
    end
  end
endmodule
