"""Turns a failed run of a sequence into a failed check."""

from collections.abc import Sequence
from pathlib import Path

from isecheck.backends.core import Outcome, Retired
from isecheck.backends.counterexample import Counterexample
from isecheck.backends.unit import sequence_faults
from isecheck.records.check import Check, Status
from isecheck.records.instruction import ABI_NAMES
from isecheck.records.ise import Ise, Unit
from isecheck.stages.archtest.diagnosis import failing_case, last_comparison
from isecheck.stages.archtest.hazards import source_number
from isecheck.stages.archtest.plan import VerificationPlan, steps_of

__all__ = ["failed"]


def failed(
    check: Check,
    outcome: Outcome,
    records: Sequence[Retired],
    plan: VerificationPlan,
    ise: Ise,
    unit: Unit | None,
    folder: Path,
) -> Check:
    """There is no `unit` to try alone if it is inside a user's simulator."""
    number, _ = failing_case(outcome, records)
    case = plan.cases[number - 1]
    if outcome.verdict == "exit":
        # Lock-step saw nothing wrong, but the program did.
        comparison = last_comparison(records)
        name = ABI_NAMES[source_number(comparison, "rs1")]
        summary = f"{name} is wrong after the instruction"
        wrong = Counterexample(ise).comparing(comparison.rs2, comparison.rs1, name)
        details, counterexample = wrong.values(), wrong.to_json()
    else:
        summary = outcome.detail if outcome.verdict == "mismatch" else outcome.summary
        details, counterexample = sequence_faults.describe(outcome, ise)
    details["coverpoint"] = f"{case.coverpoint}: {case.title} (TEST_CASE {number})"
    start = max(index for index in range(number) if plan.cases[index].reset or not index)
    # The plan's steps have the undefined words too.
    if unit and (steps := steps_of(plan.cases[start:number])):
        found, lines = sequence_faults.reproduce(ise, unit, steps)
        details |= {**lines, "unit alone": found.write_case(folder)}
    data = {**check.data, "coverpoint": case.coverpoint, "counterexample": counterexample}
    return check.verdict(Status.FAIL, summary, details={**details, **check.details}, data=data)
