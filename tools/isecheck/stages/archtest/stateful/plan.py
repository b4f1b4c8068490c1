"""The plan for an instruction of an ISE with state or memory."""

import collections
import dataclasses
import random
from collections.abc import Callable, Iterable, Sequence

from isecheck.records.instruction import Instruction, Variant
from isecheck.stages.archtest import bins as common
from isecheck.stages.archtest.case import DirectedTest, Execution
from isecheck.stages.archtest.operand_cases import operand_cases
from isecheck.stages.archtest.pipeline_cases import hazard_cases
from isecheck.stages.archtest.stateful import bins, cases
from isecheck.stages.archtest.stateful.hart import Hart, StateWord
from isecheck.stages.archtest.stateful.search import Move
from isecheck.stages.archtest.stateful.sequence import READ_BACK, SET_UP, Goal, Sequencer, play
from isecheck.stages.archtest.stateful.subject import StatefulSubject
from isecheck.stages.archtest.stateful.survey import StateSurvey
from isecheck.stages.archtest.values import RANDOM_ROWS

__all__ = ["Planner", "around_traps", "sampled"]

_ALL_VARIANTS, _SAMPLED_VARIANTS = 256, 128
# These have hundreds of cases, so a long read-back follows only some. Lock-step compares the state after all.
_BULK = frozenset({"immediates", "corners", "walking-bits", "random", "registers"})
_TRIES_TO_READ, _TRIES_TO_EXPOSE = 8, 6


def sampled(instruction: Instruction) -> Instruction:
    """If its immediates are many, only the extremes, each bit alone set and clear, and random ones."""
    if len(instruction.variants) <= _ALL_VARIANTS:
        return instruction
    mask = instruction.immediate_mask

    def plainness(variant: Variant) -> int:
        return min((variant.word & mask).bit_count(), (~variant.word & mask).bit_count(), 2)

    shuffled = random.Random(0).sample(instruction.variants, len(instruction.variants))
    kept = set(sorted(shuffled, key=plainness)[:_SAMPLED_VARIANTS])
    return dataclasses.replace(instruction, variants=tuple(v for v in instruction.variants if v in kept))


def around_traps(survey: StateSurvey, traps: Sequence[DirectedTest]) -> list[DirectedTest]:
    """An undefined word must change nothing, so the state is filled before them and read after them."""
    sequence = Sequencer(survey, random.Random(0))
    sequence.call(survey.scramble, SET_UP, "for the undefined words")
    traps[0].reset = not sequence.cases
    sequence.cases += traps
    sequence.reset_due = False
    sequence.read_back(survey.cells, "after the undefined words")
    return sequence.cases


class Planner:
    """Raises NoValidAddress. `allowed` says whether a case is free of waived words."""

    def __init__(
        self,
        instruction: Instruction,
        survey: StateSurvey,
        allowed: Callable[[DirectedTest], bool],
        *,
        caches: bool,
    ) -> None:
        self._instruction, self._survey, self._allowed = instruction, survey, allowed
        self._rng = random.Random(instruction.mnemonic)
        self.subject = StatefulSubject(instruction, survey, self._rng, caches=caches)
        self.sequence = Sequencer(survey, self._rng)
        self.subject.hart = self.sequence.hart
        self.bins = common.required_bins(
            instruction, survey.table.xlen, self.subject.addresses, caches=caches
        )
        # By their bins: the cases that were made, those that were not, and those that a waiver covers.
        self.made: set[tuple[str, str]] = set()
        self.dropped: set[tuple[str, str]] = set()
        self.waived: set[tuple[str, str]] = set()
        # The cells that the instruction changed, and those of them that could then be read.
        self.changed: set[StateWord] = set()
        self.read: set[StateWord] = set()
        self._tries: collections.Counter[StateWord] = collections.Counter()
        self._states: set[int] = set()
        self._uses_state = self._find_use_of_state()

    def plan(self, foreign: Sequence[int]) -> None:
        subject, survey, sequence = self.subject, self._survey, self.sequence
        if survey.cells:
            self._from_reset()
        sequence.call(survey.scramble, SET_UP, "of the whole state")
        for case in operand_cases(subject):
            self._add(case)
        if self._uses_state and len(subject.sources) == len(subject.addresses):
            for row in range(RANDOM_ROWS):
                self._add(cases.plain(subject, "random", f"state {row + 1}"))
            self._require("random", (f"state {n + 1}" for n in range(min(len(self._states), RANDOM_ROWS))))
        for case in hazard_cases(subject):
            self._add(case)
        for case in cases.shadows(subject):
            self._add(case)
        for case in cases.replays(subject) if subject.caches else ():
            self._aim_at(case)
        for case in cases.interleavings(subject, foreign):
            self._aim_at(case, survey.cells if case.title == bins.FOREIGN else ())
        if survey.cells:
            self._aim_at(cases.idle(subject), survey.cells)
        if self._instruction.has_memory:
            self._memory()
        for cell, ways in survey.control.items():
            for value in sorted(ways):
                self._in_state(cell, value, ways[value])
        self._expose()
        self._require(READ_BACK, (cell.name for cell in survey.cells if cell in self.read))
        self._require(READ_BACK, [] if self._instruction.writes_rd else [bins.EFFECT])

    def _require(self, coverpoint: str, names: Iterable[str]) -> None:
        for name in names:
            if name not in self.bins.setdefault(coverpoint, []):
                self.bins[coverpoint].append(name)

    def _find_use_of_state(self) -> bool:
        survey, seen = self._survey, set()
        move = self.subject.move()
        for way in ([], survey.scramble, self.subject.home, survey.search.walk(16)):
            hart = survey.after(way)
            effect = hart.peek(move.operands)
            seen.add((effect.rd, effect.accesses, effect.state ^ hart.state))
        return len(seen) > 1 or bool(seen.pop()[2])

    def _from_reset(self) -> None:
        read = self.sequence.read_back(self._survey.cells, "after reset")
        self._require("reset", (bins.reset_bin(cell) for cell in self._survey.cells if cell in read))
        self.sequence.reset()
        case = cases.plain(self.subject, "reset", bins.FIRST)
        self._require("reset", [case.title])
        if self._allowed(case) and play(case.events, self.sequence.hart.fork()):
            self._commit(case, self._survey.cells)
        else:
            self.dropped.add(("reset", case.title))

    def _memory(self) -> None:
        subject, accessed = self.subject, False

        def inside(hart: Hart) -> bool:
            accesses = hart.peek(move.operands).accesses
            return bool(accesses) and all(hart.in_arena(access.address) for access in accesses)

        for make in cases.memory_cases(subject):
            move = self.subject.move()
            ready = self.sequence.reach(Goal("accesses", inside, subject.home), title="an access")
            if ready and (case := make()) and self._allowed(case) and play(case.events, subject.hart.fork()):
                self._require(case.coverpoint, [case.title])
                self._commit(case)
                accessed = True
        if accessed:
            self._require("memory", [bins.ACCESS_MISS] * subject.caches)
            ends = range(subject.xlen // 8)
            self._require("memory", (bins.low_bits_bin(s, end) for s in subject.addresses for end in ends))

    def _expose(self) -> None:
        """Try other histories and operands for what is still unread: a pointer shows only if it is valid."""
        survey, sequence = self._survey, self.sequence
        for attempt in range(_TRIES_TO_EXPOSE):
            if self.changed <= self.read:
                return
            lead = [*survey.pointers, *survey.search.walk(2 * attempt)]
            hart, move = survey.after(lead), self.subject.move()
            if survey.pointers and attempt % 2 == 0:
                move = survey.pointing(self._instruction, move.variant)
            before = hart.state
            wanted = (
                survey.changed(before, hart.state) - self.read if hart.step(move.operands) else frozenset()
            )
            ordered = [cell for cell in survey.cells if cell in wanted]
            survey.search.forget_failures()
            case = cases.plain(self.subject, READ_BACK, "another history", move)
            if self._allowed(case) and survey.search.reading(hart, ordered, wanted)[1]:
                sequence.reset()
                sequence.call(lead, SET_UP, f"for {READ_BACK}")
                self._tries.clear()
                self._commit(case)

    def _in_state(self, cell: StateWord, value: int, way: Sequence[Move]) -> None:
        case = cases.plain(self.subject, "state", bins.state_bin(cell, value))
        self._require("state", [case.title])
        goal = Goal(cell, lambda hart: cell.of(hart.state) == value and play(case.events, hart.fork()), way)
        self._try(case, [goal], [cell])

    def _aim_at(self, case: DirectedTest, watched: Iterable[StateWord] = ()) -> None:
        """Add the case, and a bin of its name."""
        self._require(case.coverpoint, [case.title])
        self._add(case, watched)

    def _add(self, case: DirectedTest, watched: Iterable[StateWord] = ()) -> None:
        if case.excluded:
            # A guard rules out its registers, so no run can hit its bin.
            self.bins[case.coverpoint] = [name for name in self.bins[case.coverpoint] if name != case.title]
            return
        events = case.squashed or case.events
        last = next(e for e in reversed(events) if isinstance(e, Execution) and self._variant_of(e))
        variant = self._variant_of(last)
        assert variant

        def stays_inside(hart: Hart) -> bool:
            return play(events, hart.fork())

        def tells(hart: Hart) -> bool:
            earlier = hart.fork()
            played = play(events[: events.index(last)], earlier)
            return (
                played
                and self.subject.tells(earlier, variant)
                and play(events[events.index(last) :], earlier)
            )

        if (
            self.subject.addresses
            and case.coverpoint != "interleaving"
            and not stays_inside(self.subject.hart)
        ):
            # Its own registers spoil the address, and no state will mend that.
            self.dropped.add((case.coverpoint, case.title))
            return
        # Failures are counted by purpose, and one odd case must not use up those of the others.
        kind = case.coverpoint, len(events)
        goals = [Goal(("inside", kind), stays_inside, self.subject.home)]
        if case.coverpoint in bins.TELLING:
            goals = [Goal(("tells", kind), tells, self.subject.home)]
        elif self._uses_state:
            goals.insert(0, Goal(("tells", kind), tells))
        self._try(case, goals, watched)

    def _variant_of(self, execution: Execution) -> Variant | None:
        return self._instruction.variant_of(execution.word)

    def _try(self, case: DirectedTest, goals: Sequence[Goal], watched: Iterable[StateWord]) -> None:
        title, stirring = f"{case.coverpoint}: {case.title}", self._stirring()
        if not self._allowed(case):
            self.waived.add((case.coverpoint, case.title))
        if self._allowed(case) and any(self.sequence.reach(goal, stirring, title=title) for goal in goals):
            self._commit(case, watched)
        else:
            self.dropped.add((case.coverpoint, case.title))

    def _stirring(self) -> list[Move]:
        if not self._uses_state:
            return []
        own_operands = len(self.subject.sources) > len(self.subject.addresses)
        return self.sequence.stirring() if not own_operands or self._rng.random() < 0.5 else []

    def _commit(self, case: DirectedTest, watched: Iterable[StateWord] = ()) -> None:
        self.sequence.add(case)
        self.made.add((case.coverpoint, case.title))
        touched, own = set(watched), set[StateWord]()
        for execution in (*case.executions, *case.squashed):
            assert execution.effect
            cells = self._survey.changed(execution.before, execution.effect.state)
            touched |= cells
            if not case.squashed and self._variant_of(execution):
                self._states.add(execution.before)
                # Only then does the read-back start from the state that this one left.
                own = set(cells) if execution is case.executions[-1] else set()
                self.changed |= cells
        title = f"after {case.coverpoint}: {case.title}"
        wanted = [cell for cell in own - self.read if self._tries[cell] < _TRIES_TO_READ]
        self._tries.update(wanted)
        self.read |= own & self.sequence.read_back(touched, title, wanted, sparingly=case.coverpoint in _BULK)
