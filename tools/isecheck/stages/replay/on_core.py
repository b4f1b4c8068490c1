"""Runs rows as instructions on a core."""

import struct
import time
from collections.abc import Sequence
from typing import NamedTuple

from isecheck.backends import core, sail
from isecheck.backends.core.base_isa import base_patterns
from isecheck.backends.riscv_cc import Program, compile_program
from isecheck.errors import ToolError
from isecheck.records.instruction import REGISTER_FIELDS, InstructionSet
from isecheck.records.ise import Ise
from isecheck.records.vector import AnyRow, Vector
from isecheck.resources import ROOT
from isecheck.runtime import cache
from isecheck.runtime.templates import render
from isecheck.stages.replay.results import ReplayResults, on_rtl

__all__ = [
    "CYCLES_PER_ROW",
    "ROWS_PER_PROGRAM",
    "PlacedInstruction",
    "on_core",
    "program_of",
    "step_for",
    "would_trap",
]

ROWS_PER_PROGRAM = 10_000

_TEMPLATE = ROOT / "arch-tests" / "replay" / "rows.S.j2"
# As long as the unit by itself is given for an answer.
CYCLES_PER_ROW = 100_000


class PlacedInstruction(NamedTuple):
    word: int
    # Register numbers and their values.
    loads: tuple[tuple[int, int], ...]
    rd: int
    # Addresses, and the words that they hold before the instruction. Each is reported after it.
    stored: tuple[tuple[int, int], ...] = ()


def step_for(table: InstructionSet, row: AnyRow) -> PlacedInstruction:
    """The row's word, with other register numbers only where its own cannot hold its values."""
    word = row.operands.insn
    instruction = table.find(word)
    if instruction is None or (variant := instruction.variant_of(word)) is None:
        return PlacedInstruction(word, (), 0)
    numbers = {name: word >> REGISTER_FIELDS[name] & 31 for name in instruction.registers}
    held = {0: 0} | {number: getattr(row.operands, name) for name, number in instruction.implicit.items()}

    def moved(name: str) -> dict[str, int]:
        spare = (numbers | {name: n} for n in range(5, 32) if n not in numbers.values())
        return next((one for one in spare if instruction.variant_of(instruction.word(variant, one))), numbers)

    for name in (name for name in instruction.sources if name in numbers):
        value = getattr(row.operands, name)
        if held.setdefault(numbers[name], value) != value:
            numbers = moved(name)
            held[numbers[name]] = value
    if numbers.get("rd") == 0:
        numbers = moved("rd")
    del held[0]
    # A result that is never written must not be right by chance.
    if "rd" in numbers and row.rd is not None:
        held.setdefault(numbers["rd"], row.rd ^ 1)
    return PlacedInstruction(
        instruction.encode(variant, **numbers), tuple(held.items()), numbers.get("rd", 0)
    )


def would_trap(rocket: core.System, word: int) -> bool:
    """A word that the unit refuses may still be a jump, a store, or two compressed instructions."""
    taken = rocket.slot_of(word) or any(word in base for base in base_patterns(rocket.xlen))
    return rocket.traps_custom_words and not taken


def program_of(steps: Sequence[PlacedInstruction], xlen: int) -> Program:
    with cache.scratch() as folder:
        (folder / "rows.S").write_text(render(_TEMPLATE, rows=steps))
        return compile_program([folder / "rows.S"], xlen=xlen, extensions=())


def on_core(ise: Ise, rows: Sequence[Vector], seconds: float) -> ReplayResults:
    table, rocket = sail.table(ise), core.build([ise])
    alone = [row for row in rows if row.rd is None and not would_trap(rocket, row.operands.insn)]
    results = on_rtl(ise, alone, seconds) if alone else ReplayResults()
    results.unit_alone = {row.row for row in alone}
    rows = [row for row in rows if row.row not in results.unit_alone]
    report = struct.Struct("<?I" if ise.xlen == 32 else "<?Q")

    for start in range(0, len(rows), ROWS_PER_PROGRAM):
        chunk = rows[start : start + ROWS_PER_PROGRAM]
        steps = [step_for(table, row) for row in chunk]
        program = program_of(steps, ise.xlen)
        began = time.monotonic()
        outcome = core.run(rocket, program, max_cycles=CYCLES_PER_ROW * (len(chunk) + 1), timeout=seconds)
        seconds -= time.monotonic() - began
        answered = min(len(outcome.output) // report.size, len(chunk))
        reports = report.iter_unpack(outcome.output[: answered * report.size])
        for row, step, (trapped, value) in zip(chunk, steps, reports, strict=False):
            results.values[row.row] = None if trapped else value
            if step.word != row.operands.insn:
                results.renumbered[row.row] = step.word
        if not outcome.ok:
            results.stopped[chunk[min(answered, len(chunk) - 1)].row] = outcome.summary
            break
        if len(outcome.output) != len(chunk) * report.size:
            raise ToolError(f"the core reported {len(outcome.output)} bytes for {len(chunk)} rows")
    return results
