"""Writes and runs the induction, and says which of its assertions hold."""

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from isecheck.backends.formal import Refuted, Task, engines
from isecheck.stages.prove.rules import CLAIM
from isecheck.stages.prove.stateful.cases import (
    CONTROL_ONLY,
    CaseSplit,
    InductionCase,
    families,
    grouped,
    plan_cases,
)
from isecheck.stages.prove.stateful.control import Control
from isecheck.stages.prove.stateful.design import (
    BUSY,
    HOST_BITS,
    Harness,
    StatefulDesign,
    stateful_task,
    unpacked,
)
from isecheck.stages.prove.stateful.traffic import CycleInputs, Stimulus

__all__ = [
    "DECODE",
    "FRAME",
    "SHARED",
    "WAITING",
    "Hidden",
    "Idle",
    "Induction",
    "InductionResult",
    "missed_label",
    "own_labels",
    "planned",
]

DECODE = ("TableMatchesSpec", CLAIM)
# Where one of these fails, the guess is at fault rather than the unit.
FRAME = ("ControlIsAsListed", "CasesAreComplete", "FlushesEnd", "HiddenDataIsAsGuessed")
WAITING = "WaitingChangesNothing"
SHARED = ("ResetGivesResetState", WAITING)


# Unrolling visits every gate in every cycle.
_MANY_GATES = 4e6


class Idle(NamedTuple):
    """What a register bit holds while the unit is idle: another bit or zero, flipped or not."""

    source: int | None
    flipped: bool


Hidden = Mapping[int, Idle]


@dataclass(frozen=True)
class InductionResult:
    config: Path
    # An assertion that is in neither was not decided in time.
    proved: frozenset[str]
    failed: frozenset[str]

    @property
    def failed_in_earnest(self) -> bool:
        """Whether any fails that is not meant to."""
        return any(not label.startswith("IsMissed") and label not in DECODE for label in self.failed)


@dataclass
class _BitRun:
    """Neighbouring bits of the state that start from neighbouring sources."""

    kind: str
    low: int
    source: int | None
    width: int = 0
    flips: int = 0

    @property
    def high(self) -> int:
        return self.low + self.width - 1


class _OwnLabels(NamedTuple):
    result: str
    state: str


def own_labels(index: int) -> _OwnLabels:
    return _OwnLabels(f"ResultMatchesSpec_{index}", f"StateMatchesSpec_{index}")


def missed_label(index: int) -> str:
    return f"IsMissed_{index}"


def planned(design: StatefulDesign, control: Control, *, generous: bool = False) -> CaseSplit:
    """Raises NoInvariant."""
    plan = plan_cases(control, design.table, generous=generous)
    return grouped(plan, design.table) if plan.cycles * len(design.step.circuit.gates) > _MANY_GATES else plan


def _start_runs(state_bits: int, control: Control, hidden: Hidden) -> list[_BitRun]:
    places = {bit: place for place, bit in enumerate(control.bits, HOST_BITS)}
    runs: list[_BitRun] = []
    for bit in range(state_bits):
        kind = "control" if bit in places else "hidden" if bit in hidden else "data"
        source, flipped = hidden.get(bit, Idle(places.get(bit), False))
        last = runs[-1] if runs else _BitRun("", 0, None)
        if (last.kind, None if last.source is None else last.source + last.width) != (kind, source):
            runs.append(last := _BitRun(kind, bit, source))
        last.flips |= flipped << last.width
        last.width += 1
    return runs


@dataclass(frozen=True)
class Induction:
    design: StatefulDesign
    control: Control
    plan: CaseSplit
    hidden: Hidden = dataclasses.field(default_factory=dict)

    @property
    def _choices(self) -> dict[str, int]:
        """The parts of the harness's one input, from the lowest up."""
        step = self.design.step
        widths = {
            "group_word": 32,
            "word": 32,
            "state": step.state_bits,
            "control": self.control.width,
            "offer": 1,
            "stalls": 3,
        }
        widths |= dict.fromkeys(("rs1", "rs2", "rs3", "noise"), step.xlen)
        return widths | {"loads": 4 * step.xlen, "queue": 4 * step.xlen, "free": step.free_bits}

    def _task(
        self,
        config: str,
        name: str,
        engine: engines.Engine,
        labels: Sequence[str],
        *,
        trimmed: bool = True,
        meant_to_fail: bool = False,
    ) -> Task:
        plan = self.plan
        engine = engines.last_cycle_of_cases(
            engine, plan.cycles, len(labels), plan.split_bits, trimmed=trimmed
        )
        return stateful_task(config, name, engine, labels, meant_to_fail=meant_to_fail)

    def _write(self, default: Task, *others: Task) -> None:
        design, cases, choice_bits = self.design, self.plan.schedule, sum(self._choices.values())
        numbers = range(len(design.table.instructions))
        labels = [
            *DECODE,
            *FRAME,
            *SHARED,
            *(label for n in numbers for label in (*own_labels(n), missed_label(n))),
        ]
        registers = design.registers | dict.fromkeys(("chosen", "in_invariant", "applies"), 1)
        registers |= {
            "choice": choice_bits,
            "case": len(cases),
            "failed": len(labels),
            "instruction": len(numbers),
        }
        registers["recorded"] = registers["expected"]
        registers["tick"] = max(case.cycles for case in cases).bit_length()
        values = {
            "bits_of": lambda numbers, bit: [number >> bit & 1 for number in numbers],
            "equal": lambda items, key, value: [getattr(item, key) == value for item in items],
            "having": lambda number: [number in case.instructions for case in cases],
            "control": self.control,
            "modes": self.plan.modes,
            "cases": cases,
            "families": families(design.table),
            "start_runs": _start_runs(design.step.state_bits, self.control, self.hidden),
            "choices": self._choices,
        }
        harness = Harness("induction", {"choice": choice_bits}, registers, labels, values=values)
        design.write(harness, [default, *others], default)

    def prove(self) -> InductionResult:
        numbers = range(len(self.design.table.instructions))
        labels = [*DECODE, *FRAME, *SHARED, *(label for n in numbers for label in own_labels(n))]
        missed = [missed_label(n) for n in numbers]
        each = engines.pdr(seconds=self.design.proof.share(0.3), keep_going=True)
        if self.plan is CONTROL_ONLY:
            self._write(task := self._task("decode", "decode", each, DECODE))
        else:
            # The gates are made once if one task does the work of the two that are there for a rerun.
            task = self._task("induction", "both", each, labels + missed, meant_to_fail=True)
            reach = self._task("induction", "reach", each, missed, meant_to_fail=True)
            self._write(self._task("induction", "induction", engines.pdr(), labels), reach, task)
        outcome = self.design.proof.solve(task)
        return InductionResult(outcome.config, outcome.proved, outcome.failed)

    def _start(self, case: InductionCase, choice: Mapping[str, int]) -> Stimulus:
        """What the harness makes of these choices in an idle case."""
        mode, state = self.plan.modes[case.mode], choice["state"]
        control = mode.match | choice["control"] & ~mode.mask
        values = {bit: control >> place & 1 for place, bit in enumerate(self.control.bits, HOST_BITS)}
        for bit, (source, flipped) in self.hidden.items():
            values[bit] = flipped ^ (0 if source is None else state >> source & 1)
        for bit, value in values.items():
            state = state & ~(1 << bit) | value << bit
        word = case.word.match | choice["group_word" if case.is_group else "word"] & ~case.word.mask
        stalls = case.stalls.match | choice["stalls"] & ~case.stalls.mask
        item = CycleInputs(word, *(choice[name] for name in ("rs1", "rs2", "rs3", "loads")))._replace(
            offer=case.kind == "Take" or choice["offer"],
            rsp_ready_i=stalls & 1,
            mem_ready_i=stalls >> 1 & 1,
            noise=choice["noise"],
            free=choice["free"],
        )
        return Stimulus((item,), state)

    def refuting_starts(self, instruction: int | None) -> list[Stimulus]:
        """Idle states with an item, of which one fails this instruction's step (None: that of waiting)."""
        cases = tuple(
            case
            for case in self.plan.cases
            if (instruction in case.instructions or (instruction is None and case.kind == "Wait"))
            and not self.plan.modes[case.mode].match >> BUSY & 1
        )
        part = dataclasses.replace(self, plan=dataclasses.replace(self.plan, cases=cases))
        labels = [WAITING] if instruction is None else own_labels(instruction)
        part._write(task := part._task("explain", "explain", engines.bmc(), labels, trimmed=False))
        outcome = self.design.proof.solve(task)
        if not (isinstance(outcome, Refuted) and outcome.input_bits):
            return []
        choice = unpacked(outcome.input_bits[0], self._choices)
        return [self._start(case, choice) for case in cases]
