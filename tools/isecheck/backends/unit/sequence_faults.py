"""Explains a failed run of a unit with state or memory, and finds a short sequence that fails alone."""

import contextlib
from collections.abc import Sequence

from isecheck.backends import sail
from isecheck.backends.core.results import Outcome
from isecheck.backends.counterexample import Counterexample
from isecheck.backends.unit.executor import STEADY, UnitExecutor
from isecheck.errors import ToolError
from isecheck.records.instruction import InstructionSet, Operands
from isecheck.records.ise import Ise, Unit
from isecheck.records.sequence import Effect, Step, differences, shortened
from isecheck.records.vector import ILLEGAL

__all__ = ["describe", "history", "reproduce"]

# `replay` tries these too: no stalls, and two sets of stalls and noise.
_SEEDS = (STEADY, 1, 2)
# Counted in work rather than time, so that the same failure always gives the same sequence.
_MAX_ATTEMPTS, _MAX_STEPS = 160, 150_000
# A protocol of calls fails again only if it is cut at the right call, so each of these lengths is tried.
_ENDINGS = range(1, 33)
_KEPT_IF_IT_PASSES, _SECONDS = 16, 120.0


def history(outcome: Outcome, table: InstructionSet) -> tuple[Step, ...]:
    """What the unit was given, up to the instruction that the verdict is about."""

    def plain(step: Step) -> Step:
        instruction = table.find(step.operands.insn)
        sources = instruction.sources if instruction else ("rs1", "rs2")
        operands = Operands(step.operands.insn, **{name: getattr(step.operands, name) for name in sources})
        return Step(operands, step.loads if instruction and instruction.has_memory else ())

    at, steps = outcome.at, outcome.history
    checked = (
        outcome.verdict == "mismatch" and not at.trapped and steps and steps[-1].operands.insn == at.insn
    )
    if not checked and (at.by_unit or at.trapped):
        steps += (Step(Operands(at.insn, at.rs1, at.rs2, at.rs3)),)
    return tuple(map(plain, steps))


def describe(outcome: Outcome, ise: Ise) -> tuple[dict[str, str], dict[str, object]]:
    """The details and the counterexample of the instruction that the verdict is about."""
    at, table = outcome.at, sail.table(ise)
    instruction, step = table.find(at.insn), Step(Operands(at.insn, at.rs1, at.rs2, at.rs3))
    found = Counterexample(ise, [step], instruction.sources if instruction else ())
    if difference := outcome.difference:
        what, expected, actual = str(difference.aspect), difference.expected, difference.actual
        if difference.aspect == "state":
            states = (Effect(True, None, int(text, 16)) for text in (expected, actual))
            what, expected, actual = differences(table, *states)[0]
        found = found.comparing(expected, actual, what)
    elif outcome.verdict == "mismatch":

        def result(claimed: bool, value: int | None) -> str:
            has_rd = value is not None and (instruction is None or instruction.writes_rd)
            return ILLEGAL if not claimed else table.hex(value or 0) if has_rd else "none"

        expected = result(outcome.expected is not None, outcome.expected)
        found = found.comparing(expected, result(not at.trapped, at.value), "rd")
    return found.instruction_lines() | found.values() | found.value_lines(), found.to_json()


class _Trials:
    def __init__(self, unit: Unit, table: InstructionSet, stepper: sail.Stepper) -> None:
        self._unit, self._table, self._stepper = unit, table, stepper
        self._attempts = self._steps = 0
        self.seed = _SEEDS[0]
        self.shortest: tuple[Step, ...] | None = None

    def attempt(self, steps: tuple[Step, ...]) -> tuple[Step, ...] | None:
        """The steps up to the first that goes wrong."""
        if self.shortest and (self._attempts > _MAX_ATTEMPTS or self._steps > _MAX_STEPS):
            return None
        self._attempts, self._steps = self._attempts + 1, self._steps + len(steps)
        trace = UnitExecutor(self._unit, self._table, self.seed).run(steps, _SECONDS)
        state, wrong = self._table.reset_state, trace.fault[0] if trace.fault else None
        for index, actual in trace.effects.items():
            expected = self._stepper(state, steps[index])
            state = expected.state
            if expected != (actual._replace(state=state) if index in trace.unseen else actual):
                wrong = index
                break
        if wrong is not None:
            self.shortest = steps[: wrong + 1]
        return None if wrong is None else self.shortest

    def shrink(self, steps: tuple[Step, ...]) -> None:
        for self.seed in _SEEDS:
            if failing := self.attempt(steps):
                break
        else:
            return
        last = self._table.find(failing[-1].operands.insn)
        alike = tuple(step for step in failing if self._table.find(step.operands.insn) is last)
        whole = (len(alike) < len(failing) and self.attempt(alike)) or failing
        lengths = [*_ENDINGS, *(_ENDINGS[-1] << doublings for doublings in range(1, 12))]
        endings = (self.attempt(whole[-length:]) for length in lengths if length < len(whole))
        shortened(next(filter(None, endings), whole), self.attempt)


def reproduce(ise: Ise, unit: Unit, steps: Sequence[Step]) -> tuple[Counterexample, dict[str, str]]:
    """A few steps on which the unit fails by itself, or else the last ones, and the details that say so.

    `steps` are those of a failed run on the core, from reset; at least one.
    """
    table, model = sail.table(ise), sail.model(ise)
    with model.stepper() as stepper:
        trials = _Trials(unit, table, stepper)
        # A tool's trouble must not lose the failure.
        with contextlib.suppress(ToolError):
            trials.shrink(tuple(step._replace(reset=False) for step in steps))
    found = Counterexample(ise, trials.shortest or steps[-_KEPT_IF_IT_PASSES:])
    details = {"sequence": found.sequence_text()}
    if not trials.shortest:
        details["alone"] = (
            "the unit did not fail on these calls by itself: suspect its place in the core, or timing"
        )
    return found, details
