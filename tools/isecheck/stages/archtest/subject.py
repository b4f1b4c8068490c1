"""The instruction that cases are being made for, and the ways in which every case starts."""

import itertools
import random
from collections.abc import Mapping, Sequence

from isecheck.records.instruction import Instruction, Variant
from isecheck.stages.archtest.case import DirectedTest
from isecheck.stages.archtest.values import Sample

__all__ = ["USUAL", "Subject"]

# Cases about values keep to these, so that a fault in one register is blamed on that register.
USUAL = {"rd": 13, "rs1": 14, "rs2": 15, "rs3": 16}
_DRAWS = 256


class Subject:
    """`caches` says whether the core has any. `addresses` are the sources that must point into memory."""

    def __init__(
        self,
        instruction: Instruction,
        xlen: int,
        samples: Sequence[Sample],
        rng: random.Random,
        *,
        caches: bool,
        addresses: Sequence[str] = (),
    ) -> None:
        self.instruction, self.xlen, self.rng = instruction, xlen, rng
        self.sources, self.addresses, self.caches = instruction.sources, addresses, caches
        # The positions that the word does not choose. Having no rd is like having x0 for it.
        self.fixed = {**instruction.implicit, **({} if instruction.writes_rd else {"rd": 0})}
        self._samples = itertools.cycle(samples)
        self._variants = itertools.cycle(instruction.variants)

    def sample(self) -> Sample:
        return next(self._samples)

    def variant(self) -> Variant:
        return next(self._variants)

    def placed(self, variant: Variant, values: Mapping[str, int]) -> Mapping[str, int]:
        """The values, with valid addresses where the instruction needs them."""
        return values

    def noise(self) -> int:
        return self.rng.getrandbits(self.xlen)

    def _drawn(self, fixed: Mapping[str, int]) -> dict[str, int]:
        positions = self.instruction.registers
        others = self.rng.sample([n for n in range(1, 32) if n not in fixed.values()], len(positions))
        return {**dict(zip(positions, others, strict=True)), **fixed}

    def numbers(self, variant: Variant, **fixed: int) -> dict[str, int]:
        """A register for each position: those given, and otherwise distinct ones as far as guards allow."""
        fixed |= self.fixed
        for _ in range(_DRAWS):
            numbers = self.instruction.nearest(variant, self._drawn(fixed), fixed)
            # The pipeline waits for rd + 1, which would part instructions that should meet.
            if not self.instruction.writes_pair or not any(
                n + 1 in numbers.values() for n in numbers.values()
            ):
                break
        return numbers

    def feeding_itself(self, variant: Variant, source: str) -> dict[str, int]:
        """Numbers whose source the instruction could also write."""
        writable = self.instruction.defined_numbers("rd")
        for _ in range(_DRAWS):
            if (numbers := self.numbers(variant))[self.instruction.position(source)] in writable:
                break
        return numbers

    def sharing(self, variant: Variant, groups: Sequence[Sequence[str]]) -> dict[str, int]:
        """A register for each group of positions. The word is excluded if no draw gives another."""
        for _ in range(_DRAWS):
            drawn = self._drawn(self.fixed)
            numbers = {position: drawn[group[0]] for group in groups for position in group}
            if self.instruction.variant_of(self.instruction.word(variant, numbers)):
                break
        return numbers

    def begin(
        self, coverpoint: str, title: str, numbers: Mapping[str, int], values: Mapping[str, int]
    ) -> DirectedTest:
        """A case whose sources hold these values. A shared register goes to an address, or to the first."""
        case = DirectedTest(coverpoint, title)
        case.hold(numbers["rd"], self.noise())
        if self.instruction.writes_pair:
            case.reserve(self.instruction, numbers["rd"], self.noise())
        for source in (*reversed(self.sources), *self.addresses):
            case.hold(numbers[self.instruction.position(source)], values[source])
        return case
