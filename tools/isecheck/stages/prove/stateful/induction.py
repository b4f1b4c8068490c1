"""Writes and runs the induction, and says which of its assertions hold."""

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from isecheck.stages.prove.desk import Task
from isecheck.stages.prove.stateful.bench import BUSY, HOST_BITS, Bench, Harness, unpacked
from isecheck.stages.prove.stateful.cases import (
    CONTROL_ONLY,
    CaseSplit,
    InductionCase,
    families,
    grouped,
    plan_cases,
)
from isecheck.stages.prove.stateful.control import Control
from isecheck.stages.prove.stateful.rules import CLAIM
from isecheck.stages.prove.stateful.traffic import CycleInputs, Stimulus

__all__ = [
    "DECODE",
    "FRAME",
    "SHARED",
    "Hidden",
    "Idle",
    "Induction",
    "Outcome",
    "missed_label",
    "own_labels",
    "planned",
]

DECODE = ("TableMatchesSpec", CLAIM)
# Where one of these fails, the guess is at fault rather than the unit.
FRAME = ("ControlIsAsListed", "CasesAreComplete", "DrainsEnd", "HiddenDataIsAsGuessed")
SHARED = ("ResetGivesResetState", "WaitingChangesNothing")


# Unrolling visits every gate in every cycle.
_MANY_GATES = 4e6


class Idle(NamedTuple):
    """What a register bit holds while the unit is idle: another bit or zero, flipped or not."""

    source: int | None
    flipped: bool


Hidden = Mapping[int, Idle]


@dataclass(frozen=True)
class Outcome:
    config: Path
    # An assertion that is in neither was not decided in time.
    proved: frozenset[str]
    failed: frozenset[str]

    @property
    def failed_in_earnest(self) -> bool:
        """Whether any fails that is not meant to."""
        return any(not label.startswith("IsMissed") and label not in DECODE for label in self.failed)


@dataclass
class _Run:
    """Neighbouring bits of the state that start from neighbouring sources."""

    kind: str
    low: int
    source: int | None
    width: int = 0
    flips: int = 0

    @property
    def high(self) -> int:
        return self.low + self.width - 1


def own_labels(index: int) -> tuple[str, str]:
    return f"ResultMatchesSpec_{index}", f"StateMatchesSpec_{index}"


def missed_label(index: int) -> str:
    return f"IsMissed_{index}"


def planned(bench: Bench, control: Control, *, generous: bool = False) -> CaseSplit:
    """Raises NoInvariant."""
    plan = plan_cases(control, bench.table, generous=generous)
    return grouped(plan, bench.table) if plan.cycles * len(bench.step.circuit.gates) > _MANY_GATES else plan


def _start_runs(state_bits: int, control: Control, hidden: Hidden) -> list[_Run]:
    places = {bit: place for place, bit in enumerate(control.bits, HOST_BITS)}
    runs: list[_Run] = []
    for bit in range(state_bits):
        kind = "control" if bit in places else "hidden" if bit in hidden else "data"
        source, flipped = hidden.get(bit, Idle(places.get(bit), False))
        last = runs[-1] if runs else _Run("", 0, None)
        if (last.kind, None if last.source is None else last.source + last.width) != (kind, source):
            runs.append(last := _Run(kind, bit, source))
        last.flips |= flipped << last.width
        last.width += 1
    return runs


@dataclass(frozen=True)
class Induction:
    bench: Bench
    control: Control
    plan: CaseSplit
    hidden: Hidden = dataclasses.field(default_factory=dict)

    @property
    def _choices(self) -> dict[str, int]:
        """The parts of the harness's one input, from the lowest up."""
        step = self.bench.step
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

    def _unrolled(self, assertions: int, *, trimmed: bool = True) -> str:
        """ABC's commands that lay all cases side by side, and merge the nets that they share."""
        cycles, splits = self.plan.cycles, "".join(f"&cof -V {bit + 1}; " for bit in self.plan.split_bits)
        # Without -a, `&frames -i` turns every assertion into a constant that passes.
        last_cycle = (
            f"&get; &frames -i -a -F {cycles}; &cone -a -O {(cycles - 1) * assertions} -R {assertions};"
        )
        sweep = "&fraig -y -C 100; &fraig -x -C 2000;"
        if trimmed:
            # Waiting is the last assertion. It holds all of the unit's logic, behind decoders that random
            # words never pass. That stalls a sweep, while the solver alone soon proves it.
            last = assertions - 1
            apart = f"&w all.aig; &cone -O {last}; &w last.aig; &r all.aig; &cone -O 0 -R {last};"
            # Dropping unused inputs is much the quicker, but loses their numbering in a counterexample.
            sweep = f"&trim -o; {apart} {sweep} &append last.aig;"
        return f"{last_cycle} {splits}{sweep} &put; addflop;"

    def _write(self, tasks: Sequence[Task], name: str) -> Path:
        bench, cases, choice_bits = self.bench, self.plan.schedule, sum(self._choices.values())
        numbers = range(len(bench.table.instructions))
        labels = [
            *DECODE,
            *FRAME,
            *SHARED,
            *(label for n in numbers for label in (*own_labels(n), missed_label(n))),
        ]
        registers = bench.registers | dict.fromkeys(("chosen", "in_invariant", "applies"), 1)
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
            "families": families(bench.table),
            "start_runs": _start_runs(bench.step.state_bits, self.control, self.hidden),
            "choices": self._choices,
        }
        harness = Harness("induction", {"choice": choice_bits}, registers, labels, values=values)
        return bench.write(name, harness, tasks, [tasks[0].name])

    def _task(self, name: str, labels: Sequence[str], expect: str = "pass") -> Task:
        engine = f"{self._unrolled(len(labels))} --keep-going pdr -T {self.bench.share(0.3)}"
        return Task(name, "prove", engine, labels, expect=expect)

    def prove(self) -> Outcome:
        numbers = range(len(self.bench.table.instructions))
        labels = [*DECODE, *FRAME, *SHARED, *(label for n in numbers for label in own_labels(n))]
        missed = [missed_label(n) for n in numbers]
        # The gates are made once if one task does the work of two.
        tasks = [
            Task("induction", "prove", f"{self._unrolled(len(labels))} pdr", labels),
            self._task("reach", missed, "fail"),
        ]
        tasks.append(self._task("both", labels + missed, "fail"))
        if self.plan is CONTROL_ONLY:
            config = self._write(tasks := [self._task("decode", DECODE)], "decode")
        else:
            config = self._write(tasks, "induction")
        result = self.bench.run(config, tasks[-1])
        return Outcome(config, result.proved - result.failed, result.failed)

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
        beat = CycleInputs(word, *(choice[name] for name in ("rs1", "rs2", "rs3", "loads")))._replace(
            offer=case.kind == "Take" or choice["offer"],
            rsp_ready_i=stalls & 1,
            mem_ready_i=stalls >> 1 & 1,
            noise=choice["noise"],
            free=choice["free"],
        )
        return Stimulus((beat,), state)

    def refuting_starts(self, instruction: int | None) -> list[Stimulus]:
        """Idle states with a beat, of which one fails this instruction's step (None: that of waiting)."""
        cases = tuple(
            case
            for case in self.plan.cases[2:]
            if (instruction in case.instructions or (instruction is None and case.kind == "Wait"))
            and not self.plan.modes[case.mode].match >> BUSY & 1
        )
        part = dataclasses.replace(self, plan=dataclasses.replace(self.plan, cases=cases))
        labels = SHARED[1:] if instruction is None else own_labels(instruction)
        task = Task("explain", "bmc", f"{part._unrolled(len(labels), trimmed=False)} bmc3", labels)
        if not (lines := self.bench.run(part._write([task], "explain"), task).input_bits):
            return []
        choice = unpacked(lines[0], self._choices)
        return [self._start(case, choice) for case in cases]
