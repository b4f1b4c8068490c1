"""Runs instructions as a program on a core.

A program cannot see an ISE's state, nor choose its addresses freely. So with state or memory, the core
is held to the Sail here, in lock-step and by what the program reports.
"""

import struct
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from isecheck.backends import core, sail
from isecheck.backends.core.base_isa import base_patterns
from isecheck.backends.core.placement import coherent, relocated
from isecheck.backends.executor import Executor, Trace
from isecheck.backends.riscv_cc import compile_program
from isecheck.errors import ToolError
from isecheck.records.instruction import REGISTER_FIELDS, InstructionSet, Operands
from isecheck.records.ise import Ise
from isecheck.records.sequence import Effect, Step
from isecheck.records.vector import ILLEGAL
from isecheck.resources import ROOT
from isecheck.runtime import cache, process
from isecheck.runtime.templates import render

__all__ = ["CoreExecutor", "CoreTrace"]

_STEPS_PER_PROGRAM = 10_000
_TEMPLATE = ROOT / "arch-tests" / "replay" / "rows.S.j2"
# As long as the unit by itself is given for an answer.
_CYCLES_PER_STEP = 100_000


@dataclass
class CoreTrace(Trace):
    """Its effects have only the claim and rd."""

    # Words that would not trap, and accesses that the core's memory cannot serve.
    skipped: set[int] = field(default_factory=set)
    # The word that ran in place of the step's own.
    renumbered: dict[int, int] = field(default_factory=dict)
    # With state or memory: the Sail's effect for the step as it ran, and how the report differs from it.
    specified: dict[int, Effect] = field(default_factory=dict)
    differences: dict[int, list[tuple[str, str, str]]] = field(default_factory=dict)


class PlacedInstruction(NamedTuple):
    word: int
    # Register numbers and their values.
    loads: tuple[tuple[int, int], ...]
    # The registers that are reported after it.
    results: tuple[int, ...]
    # Addresses, and the words that they hold before the instruction. Each is reported after it.
    stored: tuple[tuple[int, int], ...] = ()


def _placed(table: InstructionSet, operands: Operands) -> PlacedInstruction:
    """The word, with other register numbers only where its own cannot hold its values."""
    word = operands.insn
    instruction = table.find(word)
    if instruction is None or (variant := instruction.variant_of(word)) is None:
        return PlacedInstruction(word, (), (0,))
    numbers = {name: word >> REGISTER_FIELDS[name] & 31 for name in instruction.registers}
    held = {0: 0} | {number: getattr(operands, name) for name, number in instruction.implicit.items()}

    def moved(name: str) -> dict[str, int]:
        spare = (numbers | {name: n} for n in range(5, 31) if n not in numbers.values())
        return next((one for one in spare if instruction.variant_of(instruction.word(variant, one))), numbers)

    if instruction.use_of_rd and 0 in instruction.destinations(numbers["rd"]):
        numbers = moved("rd")
    for source in (source for source in instruction.sources if source not in instruction.implicit):
        name, value = instruction.position(source), getattr(operands, source)
        if held.setdefault(numbers[name], value) != value:
            numbers = moved(name)
            held[numbers[name]] = value
    if numbers.get("rd") == 0:
        numbers = moved("rd")
    del held[0]
    results = instruction.destinations(numbers.get("rd", 0)) or (0,)
    return PlacedInstruction(instruction.encode(variant, **numbers), tuple(held.items()), results)


def _would_trap(host: core.System, word: int) -> bool:
    """A word that the unit refuses may still be a jump, a store, or two compressed instructions."""
    taken = host.slot_of(word) or any(word in base for base in base_patterns(host.xlen))
    return host.traps_custom_words and not taken


def _prepared(table: InstructionSet, placed: PlacedInstruction, effect: Effect) -> PlacedInstruction:
    """What is only written starts as something else than the Sail writes, so that a lost write shows."""
    parts = () if effect.rd is None else table.result_parts(effect.rd).values()
    loads = {n: value ^ 1 for n, value in zip(placed.results, parts, strict=False) if n} | dict(placed.loads)
    before = {a.address: a.value ^ a.write for a in reversed(effect.accesses)}
    return placed._replace(loads=tuple(loads.items()), stored=tuple(before.items()))


def _against_sail(
    table: InstructionSet, specified: Effect, actual: Effect, words: dict[int, int]
) -> list[tuple[str, str, str]]:
    """`words` are those that the program read back, by address."""
    compared = [("rd", "claimed" if specified.claimed else ILLEGAL, "claimed" if actual.claimed else ILLEGAL)]
    if specified.rd is not None and actual.rd is not None:
        compared.append(("rd", table.hex(specified.rd), table.hex(actual.rd)))
    after = {access.address: access.value for access in specified.accesses}
    for address, word in words.items():
        compared.append((f"the word at {table.hex(address)}", table.hex(after[address]), table.hex(word)))
    return [entry for entry in compared if entry[1] != entry[2]]


def _programs(table: InstructionSet, steps: Sequence[Step]) -> Iterator[range]:
    """Each program starts from reset. Only where nothing is carried over can a long one be cut."""
    resets = [index for index, step in enumerate(steps) if step.reset or not index]
    starts = resets if table.stateful else list(range(0, len(steps), _STEPS_PER_PROGRAM))
    return map(range, starts, [*starts[1:], len(steps)])


@dataclass(frozen=True)
class CoreExecutor(Executor):
    ise: Ise
    host: core.System

    def run(self, steps: Sequence[Step], timeout: float = process.BUILD_SECONDS) -> CoreTrace:
        table, trace = sail.table(self.ise), CoreTrace()
        words = {step.operands.insn for step in steps}
        runnable = {word for word in words if table.find(word) or _would_trap(self.host, word)}
        trace.skipped = {index for index, step in enumerate(steps) if step.operands.insn not in runnable}
        for indices in _programs(table, steps):
            part = {index: steps[index] for index in indices if index not in trace.skipped}
            if part and (placed := self._place(table, part, trace, timeout)):
                timeout -= self._run_program(table, placed, trace, timeout)
            else:
                trace.skipped.update(indices)
            if trace.fault:
                # A sequence has ended here, for the steps that no program can run too.
                trace.skipped -= set(range(indices.stop, len(steps)) if table.stateful else ())
                break
        trace.renumbered = {n: word for n, word in trace.renumbered.items() if word != steps[n].operands.insn}
        return trace

    def _place(
        self, table: InstructionSet, part: dict[int, Step], trace: CoreTrace, timeout: float
    ) -> dict[int, PlacedInstruction]:
        """Nothing, if no program can make these steps' accesses."""
        model = sail.model(self.ise)
        if not table.stateful:
            results = model.evaluate([step.operands for step in part.values()], timeout)
            return {
                index: _prepared(table, _placed(table, step.operands), Effect(rd is not None, rd))
                for (index, step), rd in zip(part.items(), results, strict=True)
            }
        moved = relocated(table, model, list(part.values()), timeout)
        placed = [_placed(table, step.operands) for step in moved]
        as_run = [
            m._replace(operands=m.operands._replace(insn=p.word)) for m, p in zip(moved, placed, strict=True)
        ]
        if (effects := coherent(model, as_run, timeout)) is None:
            return {}
        trace.specified.update(zip(part, effects, strict=True))
        return {
            n: _prepared(table, one, effect) for n, one, effect in zip(part, placed, effects, strict=True)
        }

    def _run_program(
        self, table: InstructionSet, placed: dict[int, PlacedInstruction], trace: CoreTrace, timeout: float
    ) -> float:
        """Returns the seconds that the simulation took."""
        with cache.scratch() as folder:
            (folder / "rows.S").write_text(render(_TEMPLATE, rows=placed.values()))
            program = compile_program([folder / "rows.S"], xlen=table.xlen, extensions=())
        began, limit = time.monotonic(), _CYCLES_PER_STEP * (len(placed) + 1)
        outcome = core.run(self.host, program, max_cycles=limit, lockstep=table.stateful, timeout=timeout)
        seconds, at = time.monotonic() - began, 0
        for index, one in placed.items():
            report = struct.Struct(
                f"<?{len(one.results) * table.xlen // 8}s{len(one.stored)}{'I' if table.xlen == 32 else 'Q'}"
            )
            if at + report.size > len(outcome.output):
                break
            trapped, rd, *read = report.unpack_from(outcome.output, at)
            at += report.size
            trace.effects[index] = effect = Effect(
                not trapped, None if trapped else int.from_bytes(rd, "little")
            )
            trace.unseen.add(index)
            trace.renumbered[index] = one.word
            if table.stateful:
                words = dict(zip((address for address, _ in one.stored), read, strict=True))
                trace.differences[index] = _against_sail(table, trace.specified[index], effect, words)
        if not outcome.ok:
            trace.fault = index, outcome.summary
        elif at != len(outcome.output) or index not in trace.effects:
            raise ToolError(f"the core reported {len(outcome.output)} bytes for {len(placed)} rows")
        return seconds
