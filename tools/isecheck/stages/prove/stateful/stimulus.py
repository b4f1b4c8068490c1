"""Draws random stimuli, and shrinks one that breaks a rule."""

import random
from collections.abc import Iterator, Sequence

from isecheck.records.instruction import REGISTER_FIELDS, Instruction
from isecheck.stages.prove.stateful.cases import any_word
from isecheck.stages.prove.stateful.design import StatefulDesign
from isecheck.stages.prove.stateful.traffic import RESET, CycleInputs, LaneSimulation, Stimulus, Violation

__all__ = ["RandomStimulus", "shrink"]

_SHRINKING_ROUNDS = 24
_READABLE = {"rd": 13, "rs1": 14, "rs2": 15, "rs3": 16}


class RandomStimulus:
    """Each stimulus has its own instruction mix, and its own share of stalls, resets and foreign words."""

    def __init__(
        self, design: StatefulDesign, instructions: Sequence[Instruction], *, unknowns: bool, seed: int = 0
    ) -> None:
        """With `unknowns`, the power-up state and each x are random, which a replay cannot follow."""
        self._step, self._instructions, self._unknowns = design.step, instructions, unknowns
        self._random = random.Random(seed)

    def _value(self) -> int:
        xlen, draw = self._step.xlen, self._random.getrandbits
        if draw(2):
            return draw(xlen)
        return self._random.choice((0, 1 << draw(6) % xlen, draw(5))) ^ draw(1) * ((1 << xlen) - 1)

    def _item(self, instruction: Instruction, disturbance: float, resets: float) -> CycleInputs:
        xlen, draw, chance = self._step.xlen, self._random.getrandbits, self._random.random
        word = any_word(instruction, self._random)
        item = CycleInputs(
            word, self._value(), self._value(), self._value(), draw(4 * xlen), twist=draw(4 * xlen)
        )
        if self._unknowns:
            item = item._replace(free=draw(self._step.free_bits))
        if chance() >= disturbance:
            return item.as_call()
        if chance() < 0.2:
            word = word ^ 1 << draw(5) if draw(2) else draw(32)
        flags = {name: int(chance() < 0.65) for name in ("offer", "rsp_ready_i", "mem_ready_i", "finish")}
        return item._replace(insn_i=word, noise=draw(xlen), reset=int(chance() < resets), **flags)

    def stimulus(self, length: int) -> Stimulus:
        choice = self._random.choice
        favourites = choice(
            (self._random.choices(self._instructions, k=choice((1, 1, 2, 3))), self._instructions)
        )
        disturbance, resets = choice((0, 0.3, 1, 1)), choice((0, 0, 0.1))
        items = (self._item(choice(favourites), disturbance, resets) for _ in range(length))
        return Stimulus((RESET, *items), self._unknowns * self._random.getrandbits(self._step.state_bits))


def _readable(design: StatefulDesign, word: int) -> int:
    instruction = design.table.find(word)
    for name in instruction.registers if instruction else ():
        word = word & ~(31 << REGISTER_FIELDS[name]) | _READABLE[name] << REGISTER_FIELDS[name]
    return word


def _plainer(design: StatefulDesign, item: CycleInputs) -> Iterator[CycleInputs]:
    """Always in the same order, so that the n-th of each item is the same change."""
    yield item.as_call() if item.offer and not item.reset else item
    yield item._replace(offer=0, whole=0, insn_i=0) if not item.whole else item
    for name, default in CycleInputs._field_defaults.items():
        if name not in ("insn_i", "offer", "whole"):
            yield item._replace(**{name: default})
    yield item._replace(insn_i=_readable(design, item.insn_i))


def _smaller(design: StatefulDesign, stimulus: Stimulus) -> Iterator[Stimulus]:
    """The boldest changes come first."""
    (first, *rest), size = stimulus.items, len(stimulus.items) - 1
    while size:
        for start in range(0, len(rest), max(size // 2, 1)):
            yield stimulus._replace(items=(first, *rest[:start], *rest[start + size :]))
        size //= 2
    yield stimulus._replace(power_up=0)
    choices = [list(_plainer(design, item)) for item in stimulus.items]
    choices[0][0] = first
    for kind in range(len(choices[0])):
        changed = tuple(own[kind] for own in choices)
        yield stimulus._replace(items=changed)
        for kept in (1, 2):
            yield stimulus._replace(items=(*changed[:-kept], *stimulus.items[-kept:]))
    for place, own in enumerate(choices if len(choices) <= 12 else ()):
        for item in own:
            yield stimulus._replace(items=(*stimulus.items[:place], item, *stimulus.items[place + 1 :]))


def _as_calls(design: StatefulDesign, violation: Violation, spared: int) -> Stimulus:
    """The requests that were taken, as whole calls, but for the last cycles."""
    trace = LaneSimulation(design, [violation.stimulus], [violation.rule]).trace(violation.cycle + 1)
    items = [CycleInputs(*(cycle[name] for name in CycleInputs._fields[:-1])) for cycle in trace]
    cut = max(len(items) - spared, 1)
    calls = (
        RESET if item.reset else item.as_call()
        for item, cycle in zip(items[1:cut], trace[1:], strict=False)
        if item.reset or cycle["taken"]
    )
    return violation.stimulus._replace(items=(items[0], *calls, *items[cut:]))


def shrink(design: StatefulDesign, violation: Violation) -> Violation:
    """A shorter and plainer stimulus that breaks the same rule."""
    tried = {violation.stimulus}
    bold = [
        _as_calls(design, violation, spared)
        for spared in ((0, 3) if len(violation.stimulus.items) > 12 else (0,))
    ]
    for _ in range(_SHRINKING_ROUNDS):
        stimuli = [s for s in dict.fromkeys([*bold, *_smaller(design, violation.stimulus)]) if s not in tried]
        # A whole call takes longer than the one cycle that it replaces.
        violations = (
            LaneSimulation(design, stimuli, [violation.rule]).to_the_end(3 * violation.cycle + 16)
            if stimuli
            else {}
        )
        if not violations or design.proof.seconds_left < 0.2 * design.proof.seconds:
            break
        violation, bold = violations[min(violations)], []
        tried.add(violation.stimulus)
        # Changes that each keep the fault mostly do so together.
        alike = [
            f.stimulus for f in violations.values() if len(f.stimulus.items) == len(violation.stimulus.items)
        ]
        bold.append(_merged(violation.stimulus, alike))
    return violation


def _merged(stimulus: Stimulus, others: Sequence[Stimulus]) -> Stimulus:
    """With every field at its default that any of the others has there."""
    items = tuple(
        item._replace(
            **{
                name: default
                for name, default in CycleInputs._field_defaults.items()
                if name not in ("insn_i", "offer", "whole")
                and any(getattr(other.items[place], name) == default for other in others)
            }
        )
        for place, item in enumerate(stimulus.items)
    )
    return stimulus._replace(items=items)
