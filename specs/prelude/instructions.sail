// What every instruction adds a clause to. Types that a union clause uses must come before this.

scattered union instruction

val encdec : instruction <-> bits(32)
// Without this, the time that the SystemVerilog back end takes explodes with the number of clauses.
$[optimize_control_flow_order]
scattered mapping encdec

val execute : instruction -> ExecutionResult
scattered function execute

val assembly : instruction <-> string
scattered mapping assembly
