// The further ports of a core that is proved by induction.

  // The cycles so far, including those of reset.
  input  logic [15:0]        cycle_i,
  // What the checks have recorded: the watched register's value, or that a late result has it;
  input  logic [XLEN-1:0]    expected_i,
  input  logic               unsettled_i,
  // the number of requests in the unit, and whether the oldest is the one whose result is checked.
  input  logic [1:0]         in_unit_i,
  input  logic               oldest_is_chosen_i,
  input  logic [3*XLEN+31:0] chosen_request_i,
  input  logic               has_rs3_i,

  // A bit for each helper invariant that does not hold.
  output logic [31:0]        broken_helpers_o,
  // The unit answers at a time when the core does not expect it to, or fails to when it does.
  output logic               unit_mistimed_o,

  // An instruction has left the pipeline without retiring, trapping or being fetched again.
  output logic               lost_o,
  // Nothing has retired or trapped in all the time that the core may take, though memory was prompt.
  output logic               stuck_o,
  // An instruction retires after memory has been prompt for long enough to start that time.
  output logic               resumes_o,
