"""What trying the Sail model shows of an ISE: its address operands, its counters, and what stirs it."""

import itertools
import random
from collections.abc import Iterable, Iterator, Mapping, Sequence

from isecheck.backends.sail import Stepper
from isecheck.records.instruction import Instruction, InstructionSet, Variant
from isecheck.stages.archtest.stateful.hart import ARENA, LINE_BYTES, Hart, StateWord, cells_of, line_address
from isecheck.stages.archtest.stateful.search import REPEATS, Move, Search
from isecheck.stages.archtest.subject import USUAL

__all__ = ["StateSurvey"]

# Of one instruction: the variants that a search tries, and the indices that a source is given.
_VARIANTS, _INDICES = 64, 32
_FEW_VARIANTS, _SCRAMBLE, _WALK = 8, 48, 96
# A register this narrow is a mode or a flag, even if an operand sets it.
_NARROW_BITS = 4


class StateSurvey:
    """`instructions` are those that may be used, each with the variants that may."""

    def __init__(
        self, table: InstructionSet, instructions: Sequence[Instruction], stepper: Stepper, arena: int = ARENA
    ) -> None:
        self._arena = arena
        self.table, self.instructions, self._stepper = table, instructions, stepper
        self.rng = random.Random(0)
        self.cells = cells_of(table)
        self._lines = itertools.count()
        self._addresses = {each.mnemonic: self._find_addresses(each) for each in instructions}
        usual = [list(self._moves(each)) for each in instructions if self.cells]
        pointing = [list(self._pointing(each)) for each in instructions if self.cells]
        self.moves = [move for kind in usual for move in kind]
        # Moves that hand the state a valid pointer, should it keep one.
        self.pointers = [move for kind in pointing for move in kind]
        self.search = Search([*usual, *pointing], self.rng)
        # Instructions that bring operands or memory into the state, in as many variants as make a difference.
        self.writers = self._writers()
        self.scramble = self.rng.sample(self.writers, min(len(self.writers), _SCRAMBLE))
        # For each counter, mode and flag, the values found and a way from reset to each.
        self.control = self._control()

    def after(self, moves: Iterable[Move] = ()) -> Hart:
        """A hart that has made these moves since reset."""
        hart = Hart(self._stepper, self.table.xlen, self.table.reset_state, arena=self._arena)
        for move in moves:
            hart.step(move.operands)
        return hart

    def changed(self, before: int, after: int) -> frozenset[StateWord]:
        return (
            frozenset(cell for cell in self.cells if cell.of(before ^ after))
            if before != after
            else frozenset()
        )

    def noise(self, sources: Iterable[str]) -> dict[str, int]:
        return {source: self.rng.getrandbits(self.table.xlen) for source in sources}

    def addresses(self, instruction: Instruction) -> tuple[str, ...]:
        """The sources that must point into memory."""
        return self._addresses[instruction.mnemonic]

    def placed(
        self, hart: Hart, instruction: Instruction, variant: Variant, values: Mapping[str, int]
    ) -> Move:
        """With its address operands pointing at lines that nothing has touched."""
        values = {**values, **self.noise(addresses := self.addresses(instruction))}
        if addresses:
            word = instruction.encode(variant, **USUAL)
            values |= hart.aimed(word, values, self._fresh_addresses())
        return Move(instruction, variant, values)

    def pointing(self, instruction: Instruction, variant: Variant) -> Move:
        """With a valid address in every source."""
        values = dict.fromkeys(instruction.sources, next(self._fresh_addresses()))
        return self.placed(self.after(), instruction, variant, values)

    def redrawn(self, hart: Hart, move: Move) -> Move:
        return self.placed(hart, move.instruction, move.variant, self.noise(move.values))

    def _fresh_addresses(self) -> Iterator[int]:
        return (
            line_address(self._arena, n) + self.rng.randrange(0, LINE_BYTES, self.table.xlen // 8)
            for n in self._lines
        )

    def _find_addresses(self, instruction: Instruction) -> tuple[str, ...]:
        variants, found = instruction.variants, set[str]()
        for variant in variants[:: len(variants) // 8 or 1] if instruction.has_memory else ():
            word = instruction.encode(variant, **USUAL)
            found |= set(self.after().aimed(word, self.noise(instruction.sources), self._fresh_addresses()))
        return tuple(source for source in instruction.sources if source in found)

    def _moves(self, instruction: Instruction) -> Iterator[Move]:
        hart, variants, sources = self.after(), instruction.variants, instruction.sources
        if len(variants) > _VARIANTS:
            variants = tuple(self.rng.sample(variants, _VARIANTS))
        # Shared values take fewer registers.
        values = self.noise(sources)
        for variant in variants:
            yield self.placed(hart, instruction, variant, values)
        # A source may select a part of the state.
        if len(sources) > len(self.addresses(instruction)) and len(variants) < _FEW_VARIANTS:
            for index, variant in zip(range(_INDICES), itertools.cycle(variants)):
                yield self.placed(hart, instruction, variant, dict.fromkeys(sources, index))

    def _pointing(self, instruction: Instruction) -> Iterator[Move]:
        """Only an ISE with an address that no operand gives has these."""
        needed = any(each.has_memory and not self.addresses(each) for each in self.instructions)
        for variant in instruction.variants[:_FEW_VARIANTS] if needed and instruction.sources else ():
            yield self.pointing(instruction, variant)

    def _writers(self) -> list[Move]:
        hart, found = self.after(), {}
        tried = {(move.instruction.mnemonic, move.variant): move for move in self.moves}
        for move in (move for move in tried.values() if move.values or move.instruction.has_memory):
            one, other = (self.redrawn(hart, move) for _ in range(2))
            if cells := self.changed(hart.peek(one.operands).state, hart.peek(other.operands).state):
                found[move.instruction.mnemonic, cells] = one
        return list(found.values())

    def _control(self) -> dict[StateWord, dict[int, list[Move]]]:
        """A counter is a cell that two harts agree on, when they run the same words on different operands."""
        one, other = self.after(), self.after()
        ways = {cell: {cell.of(one.state): list[Move]()} for cell in self.cells}
        movers: dict[StateWord, dict[str, Move]] = {cell: {} for cell in self.cells}
        walk = [*self.scramble, *self.search.walk(_WALK)]
        for count, move in enumerate(walk, 1):
            before = one.state
            if one.step(move.operands):
                other.step(self.redrawn(other, move).operands)
            for cell in self.changed(one.state, other.state):
                if not (cell.alone and cell.width <= _NARROW_BITS):
                    ways.pop(cell, None)
            for cell in self.changed(before, one.state) & ways.keys():
                ways[cell].setdefault(cell.of(one.state), walk[:count])
                movers[cell].setdefault(move.instruction.mnemonic, move)
        for cell, found in ways.items():
            for move in movers[cell].values():
                hart = self.after()
                for count in range(1, REPEATS):
                    hart.step(move.operands)
                    if count < len(found.get(cell.of(hart.state), [move] * REPEATS)):
                        found[cell.of(hart.state)] = [move] * count
        return {
            cell: dict(sorted(found.items(), key=lambda way: len(way[1]))[:REPEATS])
            for cell, found in ways.items()
            if len(found) > 1
        }
