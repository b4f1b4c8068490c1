// A third source operand for the units, with the bypasses and interlocks of Rocket's other two.
module isecheck_third_operand #(
  parameter int XLEN = 32
) (
  input  logic            clk_i,

  input  logic            id_reads_i,
  input  logic [4:0]      id_register_i,
  input  logic [XLEN-1:0] id_value_i,
  input  logic            id_advance_i,
  input  logic [31:0]     scoreboard_i,
  output logic            id_stall_o,
  output logic            id_load_use_o,

  input  logic            ex_writes_i,
  input  logic [4:0]      ex_rd_i,
  input  logic            ex_late_i,
  output logic [XLEN-1:0] ex_value_o,
  output logic [1:0]      ex_path_o,

  input  logic            mem_writes_i,
  input  logic [4:0]      mem_rd_i,
  input  logic            mem_late_i,
  input  logic            mem_access_i,
  input  logic [XLEN-1:0] mem_value_i,

  input  logic            wb_writes_i,
  input  logic [4:0]      wb_rd_i,
  input  logic            wb_late_i,
  input  logic [XLEN-1:0] wb_value_i,
  input  logic [XLEN-1:0] wb_load_value_i,

  input  logic            rf_write_i,
  input  logic            rf_late_i,
  input  logic [4:0]      rf_rd_i,
  input  logic [XLEN-1:0] rf_value_i
);
  // Rocket's numbering. Each name says where the value is once its reader executes.
  localparam logic [1:0] FromFile = 0, FromMemory = 1, FromWriteback = 2, FromLoad = 3;

  logic needed, in_ex, in_mem, in_wb, being_written;

  assign needed        = id_reads_i && id_register_i != '0;
  assign in_ex         = ex_writes_i && ex_rd_i == id_register_i;
  assign in_mem        = mem_writes_i && mem_rd_i == id_register_i;
  assign in_wb         = wb_writes_i && wb_rd_i == id_register_i;
  assign being_written = rf_write_i && rf_rd_i == id_register_i;

  assign id_stall_o = needed && (in_ex && ex_late_i || in_mem && mem_late_i || in_wb && wb_late_i ||
                                 scoreboard_i[id_register_i] && !(being_written && rf_late_i));

  // Rocket replays the reader if that load turns out to miss.
  assign id_load_use_o = needed && in_mem && mem_access_i;

  logic [XLEN-1:0] from_file;

  always_ff @(posedge clk_i) begin
    if (id_advance_i && id_reads_i) begin
      from_file <= !needed ? '0 : being_written ? rf_value_i : id_value_i;
      if (needed && in_ex)       ex_path_o <= FromMemory;
      else if (needed && in_mem) ex_path_o <= mem_access_i ? FromLoad : FromWriteback;
      else                       ex_path_o <= FromFile;
    end
  end

  always_comb begin
    case (ex_path_o)
      FromMemory:    ex_value_o = mem_value_i;
      FromWriteback: ex_value_o = wb_value_i;
      FromLoad:      ex_value_o = wb_load_value_i;
      default:       ex_value_o = from_file;
    endcase
  end
endmodule
