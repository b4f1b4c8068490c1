"""An instruction with state or memory that cases are being made for."""

import itertools
import random
from collections.abc import Mapping, Sequence

from isecheck.records.instruction import Instruction, Operands, Variant
from isecheck.stages.archtest.stateful.hart import Hart
from isecheck.stages.archtest.stateful.search import Move
from isecheck.stages.archtest.stateful.survey import StateSurvey
from isecheck.stages.archtest.subject import USUAL, Subject
from isecheck.stages.archtest.values import Sample, telling_samples

__all__ = ["NoValidAddress", "StatefulSubject"]

_VARIANTS_TRIED = 4


class NoValidAddress(Exception):
    """No operands and no state were found with which the instruction stays inside memory."""


class StatefulSubject(Subject):
    def __init__(
        self, instruction: Instruction, survey: StateSurvey, rng: random.Random, *, caches: bool
    ) -> None:
        self.survey, self.instruction = survey, instruction
        self.addresses = survey.addresses(instruction)
        # A way from reset to a state in which as many operands matter as can.
        self.home = self._find_home(rng)
        # The sequence that is being planned keeps this up to date.
        self.hart = home = survey.after(self.home)
        samples = telling_samples(
            instruction, home.xlen, lambda rows: [home.peek(row) for row in rows], rng, self.placed
        )
        self._probe = samples[0]
        self._most = self._mattering(home, self._probe.variant, self._probe)
        samples = [sample for sample in samples if self.tells(home, sample.variant)]
        super().__init__(instruction, home.xlen, samples, rng, caches=caches, addresses=self.addresses)
        self._variants = itertools.cycle([sample.variant for sample in samples])

    def placed(self, variant: Variant, values: Mapping[str, int]) -> Mapping[str, int]:
        return self.survey.placed(self.hart, self.instruction, variant, values).values

    def sample(self) -> Sample:
        sample = super().sample()
        return Sample(
            sample.variant, *(self.placed(sample.variant, v) for v in (sample.values, sample.stale))
        )

    def move(self) -> Move:
        """The instruction, on random operands."""
        return self.survey.placed(
            self.hart, self.instruction, self.variant(), self.survey.noise(self.sources)
        )

    def tells(self, hart: Hart, variant: Variant) -> bool:
        """Whether a wrong operand would show in this state. Many calls of a protocol ignore theirs."""
        return not self._most or self._mattering(hart, variant, self._probe) >= self._most

    def _mattering(self, hart: Hart, variant: Variant, sample: Sample) -> int:
        operands = Operands(self.instruction.encode(variant, **USUAL), **sample.values)
        changes = ({source: sample.stale[source]} for source in sample.values if source not in self.addresses)
        right = hart.peek(operands)
        return sum(hart.peek(operands._replace(**change)) != right for change in changes)

    def _find_home(self, rng: random.Random) -> list[Move]:
        survey, instruction = self.survey, self.instruction
        variants = rng.sample(instruction.variants, min(len(instruction.variants), _VARIANTS_TRIED))
        draws = [(v, survey.noise(instruction.sources), survey.noise(instruction.sources)) for v in variants]

        def score(hart: Hart) -> int:
            """Negative if no access stays inside memory."""
            best = -1
            for variant, values, stale in draws:
                move = survey.placed(hart, instruction, variant, values)
                if all(hart.in_arena(access.address) for access in hart.peek(move.operands).accesses):
                    best = max(best, self._mattering(hart, variant, Sample(variant, move.values, stale)))
            return best

        ways: Sequence[list[Move]] = [
            survey.scramble,
            [],
            *(way for found in survey.control.values() for way in found.values()),
        ]
        for wanted in reversed(range(len(instruction.sources) - len(self.addresses) + 1)):
            for way in ways:
                if score(survey.after(way)) >= wanted:
                    return way
        # The address comes from the state.
        for way in ways[:2]:
            if steering := survey.search.steering(survey.after(way), "inside", lambda hart: score(hart) >= 0):
                return way + steering
        raise NoValidAddress
