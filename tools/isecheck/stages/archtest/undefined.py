"""The undefined encodings next to an ISE's instructions, and the cases in which they must trap."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from isecheck.backends.core.base_isa import base_patterns
from isecheck.records.instruction import REGISTER_FIELDS, Instruction, InstructionSet
from isecheck.records.words import WordPattern
from isecheck.stages.archtest.case import DirectedTest
from isecheck.stages.archtest.subject import USUAL

__all__ = ["UndefinedWord", "trap_case", "undefined_words"]

# t3 to t6, which TEST_ILLEGAL and its handler use.
_HANDLER_REGISTERS = range(28, 32)


@dataclass(frozen=True)
class UndefinedWord:
    word: int
    coverpoint: str
    title: str
    # The registers of the instruction beside it.
    numbers: Mapping[str, int]


def _submasks(mask: int) -> Iterator[int]:
    bits = 0
    yield bits
    while bits := (bits - mask) & mask:
        yield bits


def _neighbours(instruction: Instruction, is_undefined: Callable[[int], bool]) -> Iterator[UndefinedWord]:
    def beside(word: int, coverpoint: str, change: str) -> UndefinedWord:
        numbers = {name: word >> REGISTER_FIELDS[name] & 31 for name in instruction.registers}
        return UndefinedWord(word, coverpoint, f"{instruction.mnemonic} with {change}", numbers)

    words = [instruction.encode(variant, **USUAL) for variant in instruction.variants]
    fields = [field for field in instruction.fields if field.kind == "immediate"]
    for bits in _submasks(instruction.immediate_mask):
        if is_undefined(word := words[0] & ~instruction.immediate_mask | bits):
            values = ", ".join(f"{field.name} {field.of(word)}" for field in fields)
            yield beside(word, "undefined-immediates", values)
    for name in instruction.guarded:
        low = REGISTER_FIELDS[name]
        for number in (number for number in range(32) if number not in _HANDLER_REGISTERS):
            if word := next(filter(is_undefined, (w & ~(31 << low) | number << low for w in words)), 0):
                yield beside(word, "undefined-registers", f"{name} = x{number}")
    for bit in (bit for bit in range(32) if instruction.mask >> bit & 1):
        # With one immediate the flipped word may be another instruction, and with the next not.
        if flipped := next(filter(is_undefined, (word ^ 1 << bit for word in words)), None):
            yield beside(flipped, "flipped-bits", f"bit {bit} flipped")


def undefined_words(table: InstructionSet, others: Sequence[WordPattern]) -> list[UndefinedWord]:
    """The neighbours of the table's instructions that neither it, `others` nor the base ISA defines."""
    defined = [*others, *base_patterns(table.xlen)]

    def is_undefined(word: int) -> bool:
        return table.find(word) is None and not any(word in pattern for pattern in defined)

    found: dict[int, UndefinedWord] = {}
    for instruction in table.instructions:
        for neighbour in _neighbours(instruction, is_undefined):
            found.setdefault(neighbour.word, neighbour)
    return sorted(found.values(), key=lambda neighbour: neighbour.coverpoint, reverse=True)


def trap_case(undefined: UndefinedWord, xlen: int) -> DirectedTest:
    rng = random.Random(undefined.word)
    case = DirectedTest(undefined.coverpoint, undefined.title)
    numbers = {"rd": USUAL["rd"], **undefined.numbers}
    for number in numbers.values():
        case.hold(number, rng.getrandbits(xlen))
    for register in _HANDLER_REGISTERS:
        case.wrote(register, 0)
    case.offer("TEST_ILLEGAL", undefined.word, {name: n for name, n in numbers.items() if name != "rd"})
    return case.check(numbers["rd"])
