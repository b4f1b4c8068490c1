// What a core must do with the words of an ISE, stated over its RVFI port.
module isecheck_rvfi_checks #(
  parameter int XLEN = 32
) (
  input  logic            clk_i,
  // High from the first cycle after reset.
  input  logic            running,
  // Low in the cycles that another task answers for.
  input  logic            checked,

  input  logic            rvfi_valid, rvfi_trap, rvfi_rd_late,
  input  logic [31:0]     rvfi_insn,
  input  logic [4:0]      rvfi_rs1_addr, rvfi_rs2_addr, rvfi_rs3_addr, rvfi_rd_addr, late_addr,
  input  logic [XLEN-1:0] rvfi_rs1_rdata, rvfi_rs2_rdata, rvfi_rs3_rdata, rvfi_rd_wdata, late_wdata,

  // About rvfi_insn: the Sail decodes it, or it must trap; its sources, as in offered_reads_i; whether
  // its result is right.
  input  logic            decoded, undefined,
  input  logic [3:0]      reads,
  input  logic            result_is_right,

  // The solver picks one register, so what holds of it holds of all.
  input  logic [4:0]      watched,
  input  logic [XLEN-1:0] watched_value,
  // Its value by the instructions that have retired, before and after this one.
  output logic [XLEN-1:0] value_before, value_after,
  output logic            awaited, unsettled,
  // A bit for each of rs3, rs2 and rs1.
  output logic [2:0]      misread,
  output logic            dependent_pair, undefined_traps
);
  wire retires  = running && rvfi_valid;
  wire executes = retires && decoded && !rvfi_trap;
  wire [4:0] rd = rvfi_insn[11:7], rs1 = rvfi_insn[19:15], rs2 = rvfi_insn[24:20];
  wire [4:0] rs3 = reads[3] ? rd : rvfi_insn[31:27];

  logic [XLEN-1:0] value;
  logic            started;
  wire             arrives = awaited && late_addr == watched;
  wire             written = retires && rvfi_rd_addr == watched && watched != 0;

  // The register file holds anything after reset.
  assign value_before = watched == 0 ? 0 : started ? value : watched_value;
  assign value_after  = written && !rvfi_rd_late ? rvfi_rd_wdata : arrives ? late_wdata : value_before;

  always_ff @(posedge clk_i) begin
    started <= running;
    value   <= value_after;
    awaited <= running && (written ? rvfi_rd_late : awaited && !arrives);
  end

  wire [2:0] misnamed = {rvfi_rs3_addr != rs3, rvfi_rs2_addr != rs2, rvfi_rs1_addr != rs1};
  wire [2:0] is_watched = {rs3 == watched, rs2 == watched, rs1 == watched};
  wire [2:0] stale = {3{awaited}} |
      {rvfi_rs3_rdata != value_before, rvfi_rs2_rdata != value_before, rvfi_rs1_rdata != value_before};
  assign misread = reads[2:0] & (misnamed | is_watched & stale);

  // A late load or division has the register until its result arrives.
  assign unsettled = watched == 0 || (written ? rvfi_rd_late : awaited && !arrives);

  always_comb if (checked) begin
    DecodedWordDoesNotTrap: assert (!(retires && decoded && rvfi_trap));
    UndefinedWordTraps: assert (!(retires && undefined) || rvfi_trap && rvfi_rd_addr == 0);
    SourcesAreLastWritten: assert (!executes || misread == 0);
    WritesItsDestination: assert (!executes || rvfi_rd_addr == rd && !rvfi_rd_late);
    ResultMatchesSpec: assert (!executes || (rd == 0 ? rvfi_rd_wdata == 0 : result_is_right));
    RegisterFileHoldsRetiredWrites: assert (!retires || unsettled || watched_value == value_after);
  end

  // The destination of the last instruction to retire, if that was one of the ISE's.
  logic [4:0] produced;

  always_ff @(posedge clk_i) begin
    if (!running) produced <= 0;
    else if (retires) produced <= executes ? rd : 0;
  end

  // The second reads what the first wrote. Zeros throughout would show little.
  wire reads_it = watched != 0 && produced == watched && (reads[2:0] & is_watched) != 0 && value_before != 0;
  assign dependent_pair  = executes && reads_it && misread == 0 && rd != 0 && result_is_right;
  assign undefined_traps = retires && undefined && rvfi_trap;
endmodule
