"""Reads from a failed run's trace what went wrong."""

from collections.abc import Sequence
from dataclasses import dataclass

from isecheck.backends.core import Outcome, Retired
from isecheck.errors import ToolError
from isecheck.records.instruction import ABI_NAMES, InstructionSet
from isecheck.records.vector import ILLEGAL, value_text
from isecheck.records.words import differing_bits
from isecheck.stages.archtest.case import DirectedTest, Execution
from isecheck.stages.archtest.coverage import ILLEGAL_INSTRUCTION
from isecheck.stages.archtest.hazards import source_number
from isecheck.stages.archtest.program import case_number

__all__ = ["FailedTest", "diagnose", "failing_case", "last_comparison"]

_BRANCH = 0x63


@dataclass(frozen=True)
class FailedTest:
    # Counts from 1, as the program does.
    number: int
    case: DirectedTest
    execution: Execution
    summary: str
    expected: str
    # None where the run ended before there was a value.
    actual: str | None = None
    difference: str = ""


def failing_case(outcome: Outcome, records: Sequence[Retired]) -> tuple[int, int]:
    """The number of the last case that began, and its place in the trace."""
    start = max((index for index, record in enumerate(records) if case_number(record.insn)), default=None)
    if start is None:
        raise ToolError(f"the program ended before its first case: {outcome.summary}")
    return case_number(records[start].insn) or 0, start


def last_comparison(records: Sequence[Retired]) -> Retired:
    return next(record for record in reversed(records) if record.expanded & 0x7F == _BRANCH)


def diagnose(
    outcome: Outcome, records: Sequence[Retired], cases: Sequence[DirectedTest], table: InstructionSet
) -> FailedTest:
    number, start = failing_case(outcome, records)
    case, records = cases[number - 1], records[start:]

    def failure(execution: Execution, summary: str, expected: int | None, actual: int) -> FailedTest:
        difference = "" if expected is None else differing_bits(expected, actual)
        return FailedTest(
            number, case, execution, summary, value_text(table, expected), table.hex(actual), difference
        )

    words = {execution.word for execution in case.executions}
    for execution, record in zip(case.executions, (r for r in records if r.insn in words), strict=False):
        result = execution.result
        if result is None and not record.trapped:
            return failure(execution, "an undefined word did not trap", None, record.value)
        if result is not None and record.trapped and record.cause == ILLEGAL_INSTRUCTION:
            summary = "a defined word trapped as illegal" if outcome.verdict == "trap" else outcome.summary
            return FailedTest(number, case, execution, summary, table.hex(result), ILLEGAL)
        if result is not None and record.rd and record.value != result and not record.trapped:
            summary = "result differs from the specification" if record.wrote else "rd was not written"
            return failure(execution, summary, result, record.value)
        second = execution.second.result if execution.second and record.rd != 31 else None
        if second is not None and record.second != second and not record.trapped:
            return failure(
                execution, "the result for rd + 1 differs from the specification", second, record.second
            )
    execution = case.executions[-1]
    if outcome.verdict != "exit":
        execution = next((e for e in case.executions if e.word == outcome.at.insn), execution)
        return FailedTest(number, case, execution, outcome.summary, value_text(table, execution.result))
    # The unit's own results were right, so the last comparison says what was not.
    comparison = last_comparison(records)
    name = ABI_NAMES[source_number(comparison, "rs1")]
    if execution.result is None:
        summary = f"{ {'t3': 'mcause', 't4': 'mepc'}.get(name, name) } is wrong after the trap"
    else:
        summary = f"{name} is wrong after the instruction"
    return failure(execution, summary, comparison.rs2, comparison.rs1)
