"""Runs the rows on the Sail, the unit or the core, and compares what each gives with the file."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from isecheck.backends import core, sail
from isecheck.backends.core.executor import CoreExecutor
from isecheck.backends.executor import SailExecutor, Trace
from isecheck.backends.unit import elaborate
from isecheck.backends.unit.executor import NOISY, UnitExecutor
from isecheck.records.instruction import InstructionSet
from isecheck.records.ise import Ise
from isecheck.records.sequence import Effect, differences
from isecheck.records.vector import Vector

__all__ = ["ReplayResults", "against_file", "on_core", "on_rtl", "on_sail"]

# A short file meets many timings, and a long one has them in its length.
_FEWEST_SEEDS, _MOST_SEEDS, _NOISY_ROWS = 2, 30, 20_000


@dataclass
class ReplayResults:
    """All by row number."""

    # What differs, its expected value and its actual one. A row that did not run is absent.
    differences: dict[int, list[tuple[str, str, str]]] = field(default_factory=dict)
    # What the target gave for each row that differs from the file.
    effects: dict[int, Effect] = field(default_factory=dict)
    # Why the run ended in this row.
    stopped: dict[int, str] = field(default_factory=dict)
    # The word that ran in place of the row's own.
    renumbered: dict[int, int] = field(default_factory=dict)
    # Rows for the core that only the unit by itself could answer.
    unit_alone: set[int] = field(default_factory=set)
    # Rows whose addresses were moved into the core's memory.
    relocated: set[int] = field(default_factory=set)
    # How the unit was driven when it went wrong.
    timing: str = ""

    def ran(self, row: Vector) -> bool:
        return row.row in self.differences or row.row in self.stopped

    def wrong(self, row: Vector) -> bool:
        return bool(self.differences.get(row.row)) or row.row in self.stopped

    def compare(self, table: InstructionSet, rows: Sequence[Vector], trace: Trace) -> None:
        """The trace is of these rows' steps."""
        for index, effect in trace.effects.items():
            row = rows[index]
            self.differences[row.row] = against_file(table, row, effect, index not in trace.unseen)
            if self.differences[row.row]:
                self.effects[row.row] = effect


def against_file(
    table: InstructionSet, row: Vector, actual: Effect, state_seen: bool = True
) -> list[tuple[str, str, str]]:
    """Only the state that the file gives is compared."""
    mask, expected = row.state_mask if state_seen else 0, row.effect
    if actual == expected:
        return []
    return differences(table, *(effect._replace(state=effect.state & mask) for effect in (expected, actual)))


def on_sail(ise: Ise, rows: Sequence[Vector], seconds: float) -> ReplayResults:
    results = ReplayResults()
    results.compare(sail.table(ise), rows, SailExecutor(ise).run([row.step for row in rows], seconds))
    return results


def _claimed(rows: Sequence[Vector]) -> list[Vector]:
    """The rows that exact cycles offer. The reset before an illegal row passes to the next one."""
    claimed, reset = [], False
    for row in rows:
        reset = reset or row.reset
        if row.rd is not None:
            claimed.append(row._replace(reset=reset))
            reset = False
    return claimed


def _uneven(rows: Sequence[Vector], latencies: Sequence[int]) -> tuple[int, str] | None:
    """Without stalls, the same words after a reset must take the same time, whatever their operands."""
    # By the row before and the word, the first row that follows those words.
    first, before = dict[tuple[int | None, int], int](), None
    for index, (row, cycles) in enumerate(zip(rows, latencies, strict=False)):
        before = first.setdefault((None if row.reset else before, row.operands.insn), index)
        if cycles != latencies[before]:
            other = f"{latencies[before]} in row {rows[before].row}"
            return index, f"its latency depends on operand values: {cycles} cycles here, but {other}"
    return None


def on_rtl(ise: Ise, rows: Sequence[Vector], seconds: float) -> ReplayResults:
    """A unit with state or memory gets one timing after another, until one goes wrong."""
    table, unit, results = sail.table(ise), elaborate(ise), ReplayResults()
    steady = UnitExecutor(unit, table)
    trials = [("", rows, UnitExecutor(unit, table, NOISY))]
    if table.stateful:
        trials = [("no stalls", rows, steady)]
        if exact := [pins for row in rows for pins in row.cycles]:
            trials.append(("the file's cycles", _claimed(rows), UnitExecutor(unit, table, cycles=exact)))
        for seed in range(1, 1 + max(_FEWEST_SEEDS, min(_MOST_SEEDS, _NOISY_ROWS // len(rows)))):
            trials.append((f"stalls and noise, seed {seed}", rows, UnitExecutor(unit, table, seed)))
    # Builds do not count towards the time limit.
    steady.prepare()
    deadline = time.monotonic() + seconds
    for timing, offered, executor in trials:
        trace = executor.run([row.step for row in offered], deadline - time.monotonic())
        results.compare(table, offered, trace)
        if fault := trace.fault or (executor is steady and _uneven(rows, trace.latencies)):
            results.stopped[(offered or rows)[fault[0]].row] = f"the unit misbehaved: {fault[1]}"
        if fault or any(results.differences.values()):
            results.timing = timing
            break
    return results


def on_core(ise: Ise, rows: Sequence[Vector], seconds: float) -> ReplayResults:
    table, executor = sail.table(ise), CoreExecutor(ise, core.build([ise]))
    trace = executor.run([row.step for row in rows], seconds)
    results = ReplayResults(
        stopped={rows[trace.fault[0]].row: trace.fault[1]} if trace.fault else {},
        renumbered={rows[index].row: word for index, word in trace.renumbered.items()},
        unit_alone={rows[index].row for index in trace.skipped},
    )
    if table.stateful:
        # The executor has held the core to the Sail, which leaves the Sail to be held to the file.
        disputed = on_sail(ise, rows, seconds).differences
        for index, found in trace.differences.items():
            results.differences[rows[index].row] = disputed[rows[index].row] or found
            if trace.specified[index].accesses != rows[index].accesses:
                results.relocated.add(rows[index].row)
    else:
        results.compare(table, rows, trace)
    if results.unit_alone:
        alone = on_rtl(ise, [row for row in rows if table.stateful or row.row in results.unit_alone], seconds)
        results.differences |= {n: found for n, found in alone.differences.items() if n in results.unit_alone}
        results.effects |= alone.effects
        if not (table.stateful and results.stopped):
            results.stopped |= alone.stopped
    return results
