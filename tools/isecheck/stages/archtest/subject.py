"""The instruction that cases are being made for, and the ways in which every case starts."""

import itertools
import random
from collections.abc import Mapping, Sequence

from isecheck.records.instruction import Instruction, Variant
from isecheck.stages.archtest.case import Case
from isecheck.stages.archtest.values import Sample

__all__ = ["Subject"]


class Subject:
    def __init__(
        self, instruction: Instruction, xlen: int, samples: Sequence[Sample], rng: random.Random
    ) -> None:
        self.instruction, self.xlen, self.rng = instruction, xlen, rng
        self.sources = instruction.sources
        self._samples = itertools.cycle(samples)
        self._variants = itertools.cycle(instruction.variants)

    def sample(self) -> Sample:
        return next(self._samples)

    def variant(self) -> Variant:
        return next(self._variants)

    def noise(self) -> int:
        return self.rng.getrandbits(self.xlen)

    def numbers(self, **fixed: int) -> dict[str, int]:
        """A register for each position: those given, and otherwise distinct ones."""
        positions = self.instruction.registers
        others = self.rng.sample([n for n in range(1, 32) if n not in fixed.values()], len(positions))
        return dict(zip(positions, others, strict=True)) | fixed

    def begin(
        self, coverpoint: str, title: str, numbers: Mapping[str, int], values: Mapping[str, int]
    ) -> Case:
        """A case whose sources hold these values. Where positions share a register, the first has it."""
        case = Case(coverpoint, title)
        case.hold(numbers["rd"], self.noise())
        for source in reversed(self.sources):
            case.hold(numbers[source], values[source])
        return case
