"""Moves a sequence's memory accesses into the core's memory, which a file's addresses need not be in."""

from collections.abc import Sequence

from isecheck.backends.sail import Model
from isecheck.records.instruction import InstructionSet
from isecheck.records.sequence import MAX_ACCESSES, Effect, Step

__all__ = ["ARENA", "coherent", "relocated"]

# Within the input area of arch-tests/runtime/link.ld.
ARENA = range(0x4800_1000, 0x4900_0000)
_SPACING = 0x10_0000
_NUDGE = 0x1000


def _placed(effect: Effect) -> bool:
    return all(access.address in ARENA for access in effect.accesses)


def relocated(table: InstructionSet, model: Model, steps: Sequence[Step], seconds: float) -> list[Step]:
    """The Sail shows which source an address follows, and that source is moved."""
    effects, ones = model.run(steps, timeout=seconds), (1 << table.xlen) - 1
    states = [table.reset_state, *(effect.state for effect in effects)]

    def moved(step: Step, source: str, by: int) -> Step:
        value = getattr(step.operands, source) + by & ones
        return step._replace(operands=step.operands._replace(**{source: value}))

    trials = [
        (index, number, source)
        for index, (step, effect) in enumerate(zip(steps, effects, strict=True))
        if not _placed(effect) and (instruction := table.find(step.operands.insn))
        for number, source in enumerate(instruction.sources, 1)
    ]
    nudged = [(states[index], moved(steps[index], source, _NUDGE)) for index, _, source in trials]
    placed = list(steps)
    for (index, number, source), after in zip(trials, model.run_from(nudged, seconds), strict=True):
        for one, other in zip(effects[index].accesses, after.accesses, strict=False):
            if other.address == one.address + _NUDGE & ones:
                target = ARENA.start + number * _SPACING + one.address % _NUDGE
                placed[index] = moved(placed[index], source, target - one.address)
                break
    return placed


def _loads(effect: Effect) -> tuple[int, ...]:
    """What a real memory returns: a word that the instruction has met before keeps its value."""
    words: dict[int, int] = {}
    loads = []
    for write, address, value in effect.accesses:
        if write:
            words[address] = value
        else:
            loads.append(words.setdefault(address, value))
    return tuple(loads)


def coherent(model: Model, steps: Sequence[Step], seconds: float) -> list[Effect] | None:
    """The effects on a real memory, or None if some access lies outside it."""
    for _ in range(2 * MAX_ACCESSES):
        effects = model.run(steps, timeout=seconds)
        if all(_loads(e) == tuple(a.value for a in e.accesses if not a.write) for e in effects):
            return effects if all(map(_placed, effects)) else None
        steps = [step._replace(loads=_loads(effect)) for step, effect in zip(steps, effects, strict=True)]
    return None
