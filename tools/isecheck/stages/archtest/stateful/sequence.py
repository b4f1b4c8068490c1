"""Strings cases together from reset, with calls that set the state up for each and read it back."""

import collections
import functools
import random
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass

from isecheck.errors import ToolError
from isecheck.stages.archtest.case import DirectedTest, Execution, OwnAccess
from isecheck.stages.archtest.stateful.hart import Hart, StateWord
from isecheck.stages.archtest.stateful.search import Move
from isecheck.stages.archtest.stateful.survey import StateSurvey
from isecheck.stages.archtest.values import corners

__all__ = ["READ_BACK", "SET_UP", "Goal", "Sequencer", "play"]

SET_UP, READ_BACK = "set-up", "read-back"
# A case of calls keeps to the upper registers, and leaves the checks one.
_CALL_REGISTERS = 22
# Each reset is a further run of the program.
_RESETS = 80
# Where reading back is done sparingly, it gets this many calls a case on average.
_SPARING_CALLS = 2


@dataclass(frozen=True)
class Goal:
    """A state that a case needs."""

    # Goals of one purpose are likely to be reached in the same way.
    purpose: Hashable
    suits: Callable[[Hart], bool]
    # For when the state cannot be reached any more.
    from_reset: Sequence[Move] | None = None


def play(events: Iterable[Execution | OwnAccess], hart: Hart) -> bool:
    """Run them and fill in their results. False if one would leave the arena."""
    for event in events:
        if isinstance(event, Execution):
            event.before = hart.state
            if (effect := hart.step(event.operands)) is None:
                return False
            event.effect, event.result = effect, effect.rd
        elif event.write:
            assert event.result is not None
            hart.stored[event.address] = event.result
        else:
            event.result = hart.read(event.address)
    return True


def _sharing_holders(case: DirectedTest, move: Move, holders: dict[int, int]) -> dict[str, int]:
    """Registers for the move. `holders` has those that the case has given a value already."""
    numbers = {}
    for source in (source for source in move.instruction.registers if source != "rd"):
        if (value := move.values[source]) not in holders:
            holders[value] = case.holding(value)
        numbers[source] = holders[value]
    return numbers | {"rd": case.free_register() if move.instruction.writes_rd else 0}


class Sequencer:
    def __init__(self, survey: StateSurvey, rng: random.Random) -> None:
        self.survey, self._rng = survey, rng
        self.cases: list[DirectedTest] = []
        self.hart = survey.after()
        self._resets, self.reset_due = 0, True
        self._allowance = 0
        self._readings: dict[Hashable, list[Move]] = {}

    def reset(self) -> None:
        self.hart.state, self.hart.stored = self.survey.table.reset_state, collections.ChainMap()
        self._resets, self.reset_due = self._resets + 1, True

    def stirring(self) -> list[Move]:
        """A move that puts fresh values into the state."""
        if not self.survey.writers:
            return []
        writer = self._rng.choice(self.survey.writers)
        values = self.survey.noise(writer.values)
        if self._rng.random() < 0.25:
            values = {source: self._rng.choice(corners(self.hart.xlen)) for source in values}
        return [self.survey.placed(self.hart, writer.instruction, writer.variant, values)]

    def reach(self, goal: Goal, stirring: Sequence[Move] = (), *, title: str) -> bool:
        """Bring the state to the goal, if possible after these moves."""
        starts = [(False, stirring)] * bool(stirring) + [(False, ())]
        if goal.from_reset is not None and self._resets < _RESETS:
            starts.append((True, goal.from_reset))
        for reset, moves in starts:
            trial = self.survey.after() if reset else self.hart.fork()
            made = [move for move in moves if trial.step(move.operands)]
            if (steering := self.survey.search.steering(trial, goal.purpose, goal.suits)) is not None:
                if reset:
                    self.reset()
                self.call([*made, *steering], SET_UP, f"for {title}")
                return True
        return False

    def add(self, case: DirectedTest) -> None:
        """Append the case, and loads of whatever it stores or would have."""
        phantom = self.hart.fork()
        play(case.squashed, phantom)
        if not play(case.events, self.hart):
            raise ToolError(f"the case for {case.coverpoint}: {case.title} leaves the tests' memory")
        case.reset, self.reset_due = self.reset_due, False
        self.cases.append(case)
        effects = [execution.effect for execution in (*case.executions, *case.squashed) if execution.effect]
        stored = list(dict.fromkeys(a.address for effect in effects for a in effect.accesses if a.write))
        for start in range(0, len(stored), _CALL_REGISTERS):
            loads = DirectedTest(READ_BACK, f"of memory after {case.coverpoint}: {case.title}", helper=True)
            for address in stored[start : start + _CALL_REGISTERS]:
                pointer = loads.holding(address)
                loads.load(pointer, pointer, address)
            self.add(loads.check(*loads.setup))

    def read_back(
        self,
        cells: Collection[StateWord],
        title: str,
        first: Collection[StateWord] = (),
        *,
        sparingly: bool = False,
    ) -> set[StateWord]:
        """Append calls whose results depend on the cells. Returns those that they are known to depend on.

        Reading one cell may destroy another, so those in `first` come first.
        """
        ordered = tuple(cell for cell in self.survey.cells if cell in cells)
        # What reads the cells once will, as a rule, do so again while the counters are the same.
        key = ordered, tuple(cell.of(self.hart.state) for cell in ordered if cell in self.survey.control)
        read: set[StateWord] = set()
        if sparingly and not first and key in self._readings:
            self._allowance += _SPARING_CALLS
            if len(self._readings[key]) > self._allowance:
                return read
        if first or key not in self._readings:
            reading = functools.partial(self.survey.search.reading, self.hart, wanted=first)
            moves, read = reading(sorted(ordered, key=lambda cell: cell not in first))
            if read and len(read) < len(ordered):
                others, more = reading(sorted(ordered, key=read.__contains__))
                moves, read = (others, more) if more > read else (moves, read)
            self._readings[key] = moves
        self._allowance = 0
        self.call(self._readings[key], READ_BACK, title)
        return read

    def call(self, moves: Sequence[Move], coverpoint: str, title: str) -> None:
        """Append the moves, and check each one's result. One that would stray is left out."""
        trial, may_stray = self.hart.fork(), any(move.instruction.has_memory for move in moves)
        cases: list[DirectedTest] = []
        holders: dict[int, int] = {}
        for move in (move for move in moves if not may_stray or trial.step(move.operands)):
            implicit = {number: move.values[source] for source, number in move.instruction.implicit.items()}
            crowded = not cases or len(cases[-1].values) > _CALL_REGISTERS
            if crowded or implicit.keys() & cases[-1].values or move.instruction.guarded:
                cases.append(DirectedTest(coverpoint, title, helper=True))
                holders = {0: 0}
            case = cases[-1]
            for number, value in implicit.items():
                case.hold(number, value)
            if move.instruction.guarded:
                numbers = case.operands(move.instruction, move.variant, move.values)
            else:
                numbers = _sharing_holders(case, move, holders)
            case.execute(move.instruction, move.variant, numbers)
            case.check(*filter(None, [numbers["rd"]]))
        for case in cases:
            self.add(case)
