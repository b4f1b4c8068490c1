"""The ISE's state and the tests' memory, as the Sail model leaves them."""

import functools
import random
from collections import ChainMap
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from isecheck.backends.sail import Stepper
from isecheck.records.instruction import InstructionSet, Operands
from isecheck.records.sequence import MAX_ACCESSES, Effect, Step

__all__ = ["ARENA", "LINE_BYTES", "Hart", "StateWord", "cells_of", "line_address", "run_input"]

LINE_BYTES = 64
# The arena is the run's input, at `isecheck_input` of link.ld. Its first line holds the run's number.
ARENA, _INPUT_BYTES = 0x48000040, 1 << 20
# The margin keeps any 12-bit offset inside. The stride keeps accesses off the next line to be used.
_MARGIN, _STRIDE = 1 << 13, 3 * LINE_BYTES


@functools.cache
def _contents() -> bytes:
    return random.Random(0).randbytes(_INPUT_BYTES)


def run_input(table: InstructionSet, number: int) -> bytes:
    return number.to_bytes(8, "little") + (_contents()[8:] if table.has_memory else b"")


def line_address(arena: int, number: int) -> int:
    return arena + _MARGIN + number % ((_INPUT_BYTES - 2 * _MARGIN) // _STRIDE) * _STRIDE


@dataclass(frozen=True)
class StateWord:
    """A register, an element of a vector, or an XLEN-wide piece of either."""

    name: str
    low: int
    width: int
    # Whether it is a whole register.
    alone: bool

    def of(self, state: int) -> int:
        return state >> self.low & (1 << self.width) - 1

    @property
    def probes(self) -> tuple[int, ...]:
        """Errors in the state, at the cell's two ends. It counts as read if one of them shows."""
        return tuple(dict.fromkeys((1 << self.low, 1 << self.low + self.width - 1)))


def cells_of(table: InstructionSet) -> list[StateWord]:
    cells = []
    for register in table.state:
        size = register.element_width
        for index in range(register.elements or 1):
            name = register.name if register.elements is None else f"{register.name}[{index}]"
            for low in range(0, size, table.xlen):
                width = min(table.xlen, size - low)
                piece = name if width == size else f"{name}[{low + width - 1}..{low}]"
                cells.append(
                    StateWord(piece, register.low + index * size + low, width, width == register.width)
                )
    return cells


@dataclass
class Hart:
    stepper: Stepper
    xlen: int
    state: int
    stored: ChainMap[int, int] = field(default_factory=ChainMap)
    arena: int = ARENA

    def in_arena(self, address: int) -> bool:
        return self.arena + LINE_BYTES <= address < self.arena + _INPUT_BYTES

    def fork(self, error: int = 0) -> "Hart":
        """A copy to try things on, with these bits of its state flipped. It is void once this one stores."""
        return Hart(self.stepper, self.xlen, self.state ^ error, self.stored.new_child(), self.arena)

    def read(self, address: int) -> int:
        if address in self.stored:
            return self.stored[address]
        start = address - self.arena
        return int.from_bytes(_contents()[start : start + self.xlen // 8], "little")

    def peek(self, operands: Operands) -> Effect:
        """What the instruction would do. A load outside the arena gives zero."""
        loads: tuple[int, ...] = ()
        # An address may depend on an earlier load, so each pass settles at least one more.
        for _ in range(MAX_ACCESSES + 1):
            effect = self.stepper(self.state, Step(operands, loads))
            if not effect.accesses or loads == (loads := self._loads(effect)):
                break
        return effect

    def _loads(self, effect: Effect) -> tuple[int, ...]:
        own: dict[int, int] = {}
        loads = []
        for write, address, value in effect.accesses:
            if write:
                own[address] = value
            else:
                loads.append(own.get(address, self.read(address) if self.in_arena(address) else 0))
        return tuple(loads)

    def step(self, operands: Operands) -> Effect | None:
        """Run the instruction. If it would access anything outside the arena, do nothing."""
        effect = self.peek(operands)
        if effect.accesses:
            if not all(self.in_arena(access.address) for access in effect.accesses):
                return None
            self.stored.update((address, value) for write, address, value in effect.accesses if write)
        self.state = effect.state
        return effect

    def aimed(self, word: int, values: Mapping[str, int], lines: Iterable[int]) -> dict[str, int]:
        """New values for some sources, which bring each stray access to one of these addresses."""
        moved: dict[str, int] = {}
        targets = iter(lines)
        for index in range(MAX_ACCESSES):
            accesses = self.peek(Operands(word, **{**values, **moved})).accesses
            if index < len(accesses) and not self.in_arena(accesses[index].address):
                moved |= self._aim(word, {**values, **moved}, set(moved), index, next(targets))
        return moved

    def _aim(
        self, word: int, values: Mapping[str, int], taken: set[str], index: int, target: int
    ) -> dict[str, int]:
        distance = target - self.peek(Operands(word, **values)).accesses[index].address
        # A source may count bytes, or larger things.
        for shift in range(5):
            for source in (source for source in values if source not in taken):
                value = (values[source] + (distance >> shift)) % (1 << self.xlen)
                accesses = self.peek(Operands(word, **{**values, source: value})).accesses
                if index < len(accesses) and abs(accesses[index].address - target) < LINE_BYTES:
                    return {source: value}
        return {}
