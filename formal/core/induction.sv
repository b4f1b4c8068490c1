// What the proof for all time adds to rvfi_checks.sv: two claims of progress, and the helper invariants.
module isecheck_induction #(
  parameter int XLEN    = 32,
  // Checks only the runs in which UnitIsAsExpected has held. Another task proves that these are all runs.
  parameter bit Leaning = 0,
  // For the search that follows a helper which fails in this step. It looks at no earlier one again.
  parameter int From    = 0
) (
  input  logic            clk_i, running,
  input  logic [15:0]     smt_step,
  output logic            checked,

  input  logic            lost, stuck,
  input  logic            misclaimed, unit_mistimed,
  input  logic [31:0]     broken_helpers,
  input  logic            unsettled,
  input  logic [XLEN-1:0] watched_value, value_after,
  input  logic [1:0]      count,
  input  logic [2:0]      is_chosen
);
  wire unit_strays  = running && (misclaimed || unit_mistimed);
  // Besides the core's own helpers: the register file is right between retirements too, and
  // isecheck_any_function marks no request beyond those that it counts.
  wire file_differs = !unsettled && watched_value != value_after;
  wire helper_fails = broken_helpers != 0 || running && (file_differs || is_chosen >> count != 0);

  logic left_out = 0;
  wire  leaving  = Leaning ? unit_strays : smt_step < From && (unit_strays || helper_fails);

  always_ff @(posedge clk_i) left_out <= left_out || leaving;

  assign checked = !left_out && !leaving && smt_step >= From;

  always_comb begin
    UnitIsAsExpected: assert (!unit_strays);
    if (checked) begin
      NoInstructionIsLost: assert (!(running && lost));
      CoreMakesProgress: assert (!(running && stuck));
      HelpersHold: assert (!helper_fails);
    end
  end
endmodule
