"""The rows of an ISE with state or memory, as one sequence on the Sail or on the unit by itself."""

import time
from collections.abc import Sequence

from isecheck.backends import sail
from isecheck.backends.unit import elaborate, sequence_simulation
from isecheck.records.instruction import InstructionSet
from isecheck.records.ise import Ise
from isecheck.records.sequence import Effect, differences
from isecheck.records.vector import SequenceRow
from isecheck.stages.replay.results import ReplayResults

__all__ = ["against_file", "sequence_on_rtl", "sequence_on_sail"]

# A short file meets many timings, and a long one has them in its length.
_FEWEST_SEEDS, _MOST_SEEDS, _NOISY_ROWS = 2, 30, 20_000


def against_file(
    table: InstructionSet, row: SequenceRow, actual: Effect, state_seen: bool = True
) -> list[tuple[str, str, str]]:
    """Only the state that the file gives is compared."""
    mask, expected = row.state_mask if state_seen else 0, row.effect
    actual = actual._replace(state=actual.state & mask)
    expected = expected._replace(state=expected.state & mask)
    return [] if actual == expected else differences(table, expected, actual)


def sequence_on_sail(ise: Ise, rows: Sequence[SequenceRow], seconds: float) -> ReplayResults:
    table, effects = sail.table(ise), sail.model(ise).run([row.step for row in rows], timeout=seconds)
    pairs = zip(rows, effects, strict=True)
    return ReplayResults(differences={row.row: against_file(table, row, effect) for row, effect in pairs})


def _claimed(rows: Sequence[SequenceRow]) -> list[SequenceRow]:
    """The rows that exact cycles offer. The reset before an illegal row passes to the next one."""
    claimed, reset = [], False
    for row in rows:
        reset = reset or row.reset
        if row.rd is not None:
            claimed.append(row._replace(reset=reset))
            reset = False
    return claimed


def _uneven(rows: Sequence[SequenceRow], latencies: Sequence[int]) -> tuple[int, str] | None:
    """Without stalls, the same words after a reset must take the same time, whatever their operands."""
    # By the row before and the word, the first row that follows those words.
    first, before = dict[tuple[int | None, int], int](), None
    for index, (row, cycles) in enumerate(zip(rows, latencies, strict=False)):
        before = first.setdefault((None if row.reset else before, row.operands.insn), index)
        if cycles != latencies[before]:
            other = f"{latencies[before]} in row {rows[before].row}"
            return index, f"its latency depends on operand values: {cycles} cycles here, but {other}"
    return None


def sequence_on_rtl(ise: Ise, rows: Sequence[SequenceRow], seconds: float) -> ReplayResults:
    """Without stalls, then on the file's exact cycles, then under stalls and noise, until one goes wrong."""
    table, unit, results = sail.table(ise), elaborate(ise), ReplayResults()
    # Builds do not count towards the time limit.
    sequence_simulation.prepare(unit)
    deadline, exact = time.monotonic() + seconds, [pins for row in rows for pins in row.cycles]
    seeds = range(1, 1 + max(_FEWEST_SEEDS, min(_MOST_SEEDS, _NOISY_ROWS // len(rows))))
    trials = [
        ("no stalls", rows, sequence_simulation.STEADY, []),
        *([("the file's cycles", _claimed(rows), sequence_simulation.STEADY, exact)] if exact else []),
        *((f"stalls and noise, seed {seed}", rows, seed, []) for seed in seeds),
    ]
    for timing, offered, seed, cycles in trials:
        steps, left = [row.step for row in offered], deadline - time.monotonic()
        run = sequence_simulation.simulate(unit, table, steps, seed=seed, cycles=cycles, timeout=left)
        for index, (row, effect) in enumerate(zip(offered, run.effects, strict=False)):
            results.differences[row.row] = against_file(table, row, effect, index in run.seen)
        if seed == sequence_simulation.STEADY and not cycles:
            run.fault = run.fault or _uneven(rows, run.latencies)
        if run.fault:
            index, why = run.fault
            results.stopped[(offered or rows)[index].row] = f"the unit misbehaved: {why}"
        if run.fault or any(results.differences.values()):
            results.timing = timing
            break
    return results
