"""Tries the induction, and where it fails looks for a fault from reset or for a better guess."""

import contextlib
import dataclasses
import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from isecheck.backends.formal import Bounded, Proved, Refuted
from isecheck.errors import ToolTimeout
from isecheck.records.instruction import Instruction
from isecheck.stages.prove.rules import TIMING
from isecheck.stages.prove.stateful.design import StatefulDesign
from isecheck.stages.prove.stateful.failures import Failure, explain
from isecheck.stages.prove.stateful.from_reset import FromReset
from isecheck.stages.prove.stateful.hidden import guess_hidden
from isecheck.stages.prove.stateful.induction import (
    FRAME,
    SHARED,
    WAITING,
    Induction,
    InductionResult,
    own_labels,
    planned,
)
from isecheck.stages.prove.stateful.steering import steer
from isecheck.stages.prove.stateful.stimulus import RandomStimulus
from isecheck.stages.prove.stateful.traffic import LaneSimulation, Violation

__all__ = ["Argument"]

_LANES = 96
_SHORT, _LONG = 24, 320

Search = Callable[[], Violation | None]


@dataclass
class Argument:
    design: StatefulDesign
    from_reset: FromReset
    # None if no invariant could be guessed.
    induction: Induction | None
    # Whether the handshake is proved, so that the search need not watch the timing.
    timing_holds: bool
    outcome: InductionResult | None = None
    failures: list[Failure] = field(default_factory=list)
    # The cycles from reset that are free of faults, and whether PDR showed that for all.
    depth: int = 0
    proved_by_pdr: bool = False

    @property
    def _innocent(self) -> list[Instruction]:
        blamed = [failure.culprit for failure in self.failures]
        return [instruction for instruction in self.design.table.instructions if instruction not in blamed]

    def _unproved(self, labels: Sequence[str]) -> bool:
        return not (self.outcome and self.outcome.proved.issuperset(labels))

    @property
    def strikes_all(self) -> Failure | None:
        """A failure that is no one instruction's."""
        shared = self._unproved(SHARED)
        return next(
            (f for f in self.failures if f.rule == TIMING or not f.culprit or (shared and not f.plain)), None
        )

    @property
    def _suspects(self) -> list[int]:
        numbered = enumerate(self.design.table.instructions)
        return [
            number for number, i in numbered if i in self._innocent and self._unproved(own_labels(number))
        ]

    @property
    def _is_open(self) -> bool:
        if self.strikes_all or not self._innocent:
            return False
        return bool(self._suspects) or (
            not self.failures and (self._unproved(FRAME + SHARED) or not self.timing_holds)
        )

    def _at_random(self, cycles: int, *, unknowns: bool) -> Violation | None:
        design, table = self.design, self.design.table
        # Suspects are drawn more often.
        generator = RandomStimulus(
            design, self._innocent + 3 * [table.instructions[n] for n in self._suspects], unknowns=unknowns
        )
        watched = design.rules if self.timing_holds else [*design.rules, TIMING]
        return LaneSimulation(
            design, [generator.stimulus(cycles) for _ in range(_LANES)], watched
        ).first_violation(cycles)

    def _steered(self) -> Violation | None:
        if self.induction and self.outcome:
            numbers = [n for n in self._suspects if self.outcome.failed.intersection(own_labels(n))]
            for number in [*numbers, None] if WAITING in self.outcome.failed else numbers:
                hurried = self.design.within(0.2)
                if violation := steer(hurried, self.induction.refuting_starts(number), self._innocent):
                    return violation
        return None

    def _exhaustively(self) -> Violation | None:
        result = self.design.proof.solve(self.from_reset.search)
        if isinstance(result, Bounded):
            self.depth = result.depth
            result = self.design.proof.solve(self.from_reset.rules)
            self.proved_by_pdr = isinstance(result, Proved)
        return self.from_reset.violation(result) if isinstance(result, Refuted) else None

    def _guess_again(self) -> None:
        """The guess may be at fault, where no fault shows."""
        if self.failures or not (self.induction and self.outcome and self.outcome.failed_in_earnest):
            return
        better, design = self.induction, self.design
        # A guess that does not end must leave time for the other searches.
        hurried = design.within(0.6)
        if self.outcome.failed.intersection(FRAME):
            better = dataclasses.replace(better, plan=planned(design, better.control, generous=True))
        for hidden in (guess_hidden(design, better.control), {}):
            if (candidate := dataclasses.replace(better, hidden=hidden)) == self.induction:
                return
            try:
                outcome = dataclasses.replace(candidate, design=hurried).prove()
            except ToolTimeout:
                return
            if "HiddenDataIsAsGuessed" not in outcome.failed:
                self.induction, self.outcome = candidate, outcome
                return

    def _violations(self) -> Iterator[Violation]:
        """The cheapest ways come first. Each goes on for as long as it finds faults."""
        short = [functools.partial(self._at_random, _SHORT, unknowns=unknowns) for unknowns in (False, True)]
        deep: list[Search] = [functools.partial(self._at_random, _LONG, unknowns=False), self._steered]
        searches: list[Search] = [*short, self._guess_again, *deep]
        if self.outcome and self.outcome.failed.intersection(FRAME):
            # A new plan has many more cases, and a fault in the control breaks the frame too.
            searches = [*short, *deep, self._guess_again, self._steered]
        for search in searches:
            while self._is_open and (violation := search()):
                yield violation
        if self._is_open and not self.failures and (violation := self._exhaustively()):
            yield violation

    def settle(self) -> None:
        if self.induction:
            with contextlib.suppress(ToolTimeout):
                self.outcome = dataclasses.replace(self.induction, design=self.design.within(0.7)).prove()
        with contextlib.suppress(ToolTimeout):
            for violation in self._violations():
                known, failure = self._innocent, explain(self.design, self.from_reset, violation)
                if failure.culprit and failure.culprit not in known:
                    return
                self.failures.append(failure)
