"""Runs the rows of an ISE with state or memory as a program on its core.

A program cannot see the state, nor choose its addresses freely. So the core is held to the Sail, in
lock-step and by what the program reports, and the Sail to the file.
"""

import time
from collections.abc import Sequence

from isecheck.backends import core, sail
from isecheck.errors import ToolError
from isecheck.records.instruction import InstructionSet
from isecheck.records.ise import Ise
from isecheck.records.sequence import Effect
from isecheck.records.vector import ILLEGAL, SequenceRow
from isecheck.stages.replay.on_core import CYCLES_PER_ROW, PlacedInstruction, program_of, step_for, would_trap
from isecheck.stages.replay.placement import coherent, relocated
from isecheck.stages.replay.results import ReplayResults
from isecheck.stages.replay.sequence import sequence_on_rtl, sequence_on_sail

__all__ = ["sequence_on_core"]


def _between_resets(rows: Sequence[SequenceRow]) -> list[list[SequenceRow]]:
    parts: list[list[SequenceRow]] = [[]]
    for row in rows:
        if row.reset and parts[-1]:
            parts.append([])
        parts[-1].append(row)
    return parts


def _with_memory(step: PlacedInstruction, effect: Effect) -> PlacedInstruction:
    """A word that is only stored starts as something else, so that a lost store shows."""
    before = {a.address: a.value ^ a.write for a in reversed(effect.accesses)}
    return step._replace(stored=tuple(before.items()))


def _reported(
    table: InstructionSet, step: PlacedInstruction, effect: Effect, output: bytes
) -> list[tuple[str, str, str]]:
    """How the report of one row differs from the Sail."""
    size = table.xlen // 8
    rd, *words = (int.from_bytes(output[at : at + size], "little") for at in range(1, len(output), size))
    compared = [("rd", "claimed" if effect.claimed else ILLEGAL, ILLEGAL if output[0] else "claimed")]
    if effect.rd is not None and not output[0]:
        compared.append(("rd", table.hex(effect.rd), table.hex(rd)))
    after = {access.address: access.value for access in effect.accesses}
    for (address, _), word in zip(step.stored, words, strict=True):
        compared.append((f"the word at {table.hex(address)}", table.hex(after[address]), table.hex(word)))
    return [entry for entry in compared if entry[1] != entry[2]]


def _run(
    ise: Ise, host: core.System, rows: Sequence[SequenceRow], results: ReplayResults, seconds: float
) -> bool:
    """Returns False if no program can make these rows' accesses."""
    table, model = sail.table(ise), sail.model(ise)
    moved = relocated(table, model, [row.step for row in rows], seconds)
    steps = [step_for(table, row._replace(operands=m.operands)) for row, m in zip(rows, moved, strict=True)]
    as_run = [
        m._replace(operands=m.operands._replace(insn=s.word)) for m, s in zip(moved, steps, strict=True)
    ]
    if (effects := coherent(model, as_run, seconds)) is None:
        return False
    steps = [_with_memory(step, effect) for step, effect in zip(steps, effects, strict=True)]
    program, limit = program_of(steps, ise.xlen), CYCLES_PER_ROW * (len(rows) + 1)
    outcome = core.run(host, program, max_cycles=limit, lockstep=True, timeout=seconds)
    at, last = 0, rows[0]
    for last, step, effect in zip(rows, steps, effects, strict=True):
        end = at + 1 + (1 + len(step.stored)) * ise.xlen // 8
        if end > len(outcome.output):
            break
        results.differences[last.row] = _reported(table, step, effect, outcome.output[at:end])
        results.renumbered |= {last.row: step.word} if step.word != last.operands.insn else {}
        results.relocated |= {last.row} if effect.accesses != last.accesses else set()
        at = end
    if not outcome.ok:
        results.stopped[last.row] = outcome.summary
    elif at != len(outcome.output) or last.row not in results.differences:
        raise ToolError(f"the core reported {len(outcome.output)} bytes for {len(rows)} rows")
    return True


def sequence_on_core(ise: Ise, rows: Sequence[SequenceRow], seconds: float) -> ReplayResults:
    table, host, results = sail.table(ise), core.build([ise]), ReplayResults()
    deadline = time.monotonic() + seconds
    for part in _between_resets(rows):
        runnable = [r for r in part if table.find(r.operands.insn) or would_trap(host, r.operands.insn)]
        ran = runnable and _run(ise, host, runnable, results, deadline - time.monotonic())
        results.unit_alone |= {row.row for row in part} - {row.row for row in runnable if ran}
        if results.stopped:
            break
    if results.unit_alone:
        alone = sequence_on_rtl(ise, rows, deadline - time.monotonic())
        results.differences |= {
            row: found for row, found in alone.differences.items() if row in results.unit_alone
        }
        results.stopped = results.stopped or alone.stopped
    for row, found in sequence_on_sail(ise, rows, seconds).differences.items():
        if row in results.differences:
            results.differences[row] = found or results.differences[row]
    return results
