"""Draws random scripts, and shrinks one that breaks a rule."""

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
    """Each script has a temper: which instructions it favours, and how often it is unruly."""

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

    def _beat(self, instruction: Instruction, unruly: float, resets: float) -> CycleInputs:
        xlen, draw, chance = self._step.xlen, self._random.getrandbits, self._random.random
        word = any_word(instruction, self._random)
        beat = CycleInputs(
            word, self._value(), self._value(), self._value(), draw(4 * xlen), twist=draw(4 * xlen)
        )
        if self._unknowns:
            beat = beat._replace(free=draw(self._step.free_bits))
        if chance() >= unruly:
            return beat.as_call()
        if chance() < 0.2:
            word = word ^ 1 << draw(5) if draw(2) else draw(32)
        flags = {name: int(chance() < 0.65) for name in ("offer", "rsp_ready_i", "mem_ready_i", "finish")}
        return beat._replace(insn_i=word, noise=draw(xlen), reset=int(chance() < resets), **flags)

    def script(self, length: int) -> Stimulus:
        choice = self._random.choice
        favourites = choice(
            (self._random.choices(self._instructions, k=choice((1, 1, 2, 3))), self._instructions)
        )
        unruly, resets = choice((0, 0.3, 1, 1)), choice((0, 0, 0.1))
        beats = (self._beat(choice(favourites), unruly, resets) for _ in range(length))
        return Stimulus((RESET, *beats), self._unknowns * self._random.getrandbits(self._step.state_bits))


def _readable(design: StatefulDesign, word: int) -> int:
    instruction = design.table.find(word)
    for name in instruction.registers if instruction else ():
        word = word & ~(31 << REGISTER_FIELDS[name]) | _READABLE[name] << REGISTER_FIELDS[name]
    return word


def _plainer(design: StatefulDesign, beat: CycleInputs) -> Iterator[CycleInputs]:
    """Always in the same order, so that the n-th of each beat is the same change."""
    yield beat.as_call() if beat.offer and not beat.reset else beat
    yield beat._replace(offer=0, whole=0, insn_i=0) if not beat.whole else beat
    for name, default in CycleInputs._field_defaults.items():
        if name not in ("insn_i", "offer", "whole"):
            yield beat._replace(**{name: default})
    yield beat._replace(insn_i=_readable(design, beat.insn_i))


def _smaller(design: StatefulDesign, script: Stimulus) -> Iterator[Stimulus]:
    """The boldest changes come first."""
    (first, *rest), size = script.beats, len(script.beats) - 1
    while size:
        for start in range(0, len(rest), max(size // 2, 1)):
            yield script._replace(beats=(first, *rest[:start], *rest[start + size :]))
        size //= 2
    yield script._replace(power_up=0)
    choices = [list(_plainer(design, beat)) for beat in script.beats]
    choices[0][0] = first
    for kind in range(len(choices[0])):
        changed = tuple(own[kind] for own in choices)
        yield script._replace(beats=changed)
        for kept in (1, 2):
            yield script._replace(beats=(*changed[:-kept], *script.beats[-kept:]))
    for place, own in enumerate(choices if len(choices) <= 12 else ()):
        for beat in own:
            yield script._replace(beats=(*script.beats[:place], beat, *script.beats[place + 1 :]))


def _as_calls(design: StatefulDesign, fall: Violation, spared: int) -> Stimulus:
    """The requests that were taken, as whole calls, but for the last cycles."""
    trace = LaneSimulation(design, [fall.script], [fall.rule]).trace(fall.cycle + 1)
    beats = [CycleInputs(*(cycle[name] for name in CycleInputs._fields[:-1])) for cycle in trace]
    cut = max(len(beats) - spared, 1)
    calls = (
        RESET if beat.reset else beat.as_call()
        for beat, cycle in zip(beats[1:cut], trace[1:], strict=False)
        if beat.reset or cycle["taken"]
    )
    return fall.script._replace(beats=(beats[0], *calls, *beats[cut:]))


def shrink(design: StatefulDesign, fall: Violation) -> Violation:
    """A shorter and plainer script that breaks the same rule."""
    tried = {fall.script}
    bold = [_as_calls(design, fall, spared) for spared in ((0, 3) if len(fall.script.beats) > 12 else (0,))]
    for _ in range(_SHRINKING_ROUNDS):
        scripts = [s for s in dict.fromkeys([*bold, *_smaller(design, fall.script)]) if s not in tried]
        # A whole call takes longer than the one cycle that it replaces.
        falls = (
            LaneSimulation(design, scripts, [fall.rule]).to_the_end(3 * fall.cycle + 16) if scripts else {}
        )
        if not falls or design.proof.seconds_left < 0.2 * design.proof.seconds:
            break
        fall, bold = falls[min(falls)], []
        tried.add(fall.script)
        # Changes that each keep the fault mostly do so together.
        alike = [f.script for f in falls.values() if len(f.script.beats) == len(fall.script.beats)]
        bold.append(_merged(fall.script, alike))
    return fall


def _merged(script: Stimulus, others: Sequence[Stimulus]) -> Stimulus:
    """With every field at its default that any of the others has there."""
    beats = tuple(
        beat._replace(
            **{
                name: default
                for name, default in CycleInputs._field_defaults.items()
                if name not in ("insn_i", "offer", "whole")
                and any(getattr(other.beats[place], name) == default for other in others)
            }
        )
        for place, beat in enumerate(script.beats)
    )
    return script._replace(beats=beats)
