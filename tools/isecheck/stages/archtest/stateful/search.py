"""Finds, by trying the Sail model, short sequences of instructions that set up or read back the state."""

import collections
import random
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from isecheck.records.instruction import Instruction, Operands, Variant
from isecheck.records.sequence import Effect
from isecheck.stages.archtest.stateful.hart import Hart, StateWord
from isecheck.stages.archtest.subject import USUAL

__all__ = ["REPEATS", "Move", "Search", "shows"]

# The longest protocol of calls to one instruction that is followed.
REPEATS = 64
_WALKS, _WALK_LENGTH = 8, 32
# After so many failures for one purpose, only what has worked before is tried.
_FAILURES = 3


@dataclass(frozen=True, eq=False)
class Move:
    """An instruction with its sources' values. Its registers are chosen later."""

    instruction: Instruction
    variant: Variant
    values: Mapping[str, int]

    @cached_property
    def operands(self) -> Operands:
        return Operands(self.instruction.encode(self.variant, **USUAL), **self.values)


def shows(right: Effect, wrong: Effect | None, *, rd: bool = True) -> bool:
    """Whether a program could tell the two apart."""
    return wrong is None or (rd and right.rd != wrong.rd) or _stores(right) != _stores(wrong)


def _stores(effect: Effect) -> dict[int, int]:
    return {address: value for write, address, value in effect.accesses if write}


# Takes a sequence, and gives as much of it as reaches the goal, if it does.
_Attempt = Callable[[Sequence[Move]], list[Move] | None]


class Search:
    def __init__(self, kinds: Sequence[Sequence[Move]], rng: random.Random) -> None:
        self._kinds, self._rng = [kind for kind in kinds if kind], rng
        self._moves = [move for kind in kinds for move in kind]
        self._repeats = [[kind[0]] * REPEATS for kind in self._kinds]
        self._known: dict[Hashable, list[Sequence[Move]]] = collections.defaultdict(list)
        # Those of more than one move, whatever their purpose.
        self._protocols: list[Sequence[Move]] = []
        self._failures: collections.Counter[Hashable] = collections.Counter()

    def walk(self, length: int) -> list[Move]:
        """Each kind of move is as likely as any other."""
        return [self._rng.choice(self._rng.choice(self._kinds)) for _ in range(length if self._kinds else 0)]

    def forget_failures(self) -> None:
        self._failures.clear()

    def steering(self, hart: Hart, purpose: Hashable, suits: Callable[[Hart], bool]) -> list[Move] | None:
        """Moves after which the hart suits."""

        def attempt(moves: Sequence[Move]) -> list[Move] | None:
            trial, taken = hart.fork(), []
            for move, previous in zip(moves, [None, *moves], strict=False):
                before = trial.state
                if trial.step(move.operands) and trial.state != before:
                    taken.append(move)
                    if suits(trial):
                        return taken
                elif move is previous:
                    break
            return None

        return [] if suits(hart) else self._find(purpose, attempt, self._moves)

    def reading(
        self, hart: Hart, cells: Iterable[StateWord], wanted: Collection[StateWord] = ()
    ) -> tuple[list[Move], set[StateWord]]:
        """Moves whose results depend on these cells, and the cells for which some were found.

        Earlier failures to read a `wanted` cell, when it was not wanted, do not count.
        """
        right = hart.fork()
        pending = {(cell, probe): hart.fork(probe) for cell in cells for probe in cell.probes}
        moves: list[Move] = []
        read: set[StateWord] = set()
        while pending:
            purpose = next(iter(pending))
            for move in self._telling_apart(right, pending[purpose], (purpose, purpose[0] in wanted)) or ():
                effect = right.step(move.operands)
                assert effect
                moves.append(move)
                for key, wrong in list(pending.items()):
                    if shows(effect, wrong.step(move.operands)):
                        read.add(key[0])
                        del pending[key]
            pending.pop(purpose, None)
        return moves, read

    def _telling_apart(self, right: Hart, wrong: Hart, purpose: Hashable) -> list[Move] | None:
        def attempt(moves: Sequence[Move]) -> list[Move] | None:
            one, other, taken = right.fork(), wrong.fork(), []
            for move, previous in zip(moves, [None, *moves], strict=False):
                before = one.state, other.state
                if effect := one.step(move.operands):
                    taken.append(move)
                    if shows(effect, other.step(move.operands)):
                        return taken
                if one.state == other.state or (move is previous and before == (one.state, other.state)):
                    break
            return None

        readers = [move for move in self._moves if move.instruction.writes_rd or move.instruction.has_memory]
        return None if right.state == wrong.state else self._find(purpose, attempt, readers)

    def _find(self, purpose: Hashable, attempt: _Attempt, singles: Sequence[Move]) -> list[Move] | None:
        known = self._known[purpose]
        if found := next(filter(None, map(attempt, known)), None):
            return found
        hopeless = self._failures[purpose] >= _FAILURES
        # Other operands for the same word seldom help.
        first = {move.operands.insn: move for move in reversed(singles)}
        usual, others = (
            [[m] for m in singles if (first[m.operands.insn] is m) == wanted] for wanted in (True, False)
        )
        fresh = [*usual, *self._protocols, *self._repeats, *others]
        for moves in [each for each in self._protocols if each not in known] if hopeless else fresh:
            if found := attempt(moves):
                known.insert(0, moves)
                self._protocols += [moves] * (len(moves) > 1 and moves not in self._protocols)
                return found
        for _ in range(0 if hopeless else _WALKS):
            if found := attempt(self.walk(_WALK_LENGTH)):
                known.insert(0, _shortened(found, attempt))
                return list(known[0])
        self._failures[purpose] += 1
        return None


def _shortened(moves: list[Move], attempt: _Attempt) -> list[Move]:
    for index in reversed(range(len(moves))):
        moves = attempt(moves[:index] + moves[index + 1 :]) or moves
    return moves
