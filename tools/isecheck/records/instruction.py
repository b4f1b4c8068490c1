"""The encoding table that is derived from an ISE's Sail, and rows of operands."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from isecheck.records.words import WordPattern, merged

__all__ = ["ABI_NAMES", "REGISTER_FIELDS", "Field", "Instruction", "Operands", "Table", "Variant"]

# Where each register number sits in a word, by its lowest bit.
REGISTER_FIELDS: Mapping[str, int] = {"rd": 7, "rs1": 15, "rs2": 20, "rs3": 27}

ABI_NAMES = (
    "zero", "ra", "sp", "gp", "tp", "t0", "t1", "t2", "s0", "s1",
    *(f"a{n}" for n in range(8)), *(f"s{n}" for n in range(2, 12)), *(f"t{n}" for n in range(3, 7)),
)  # fmt: skip


class Operands(NamedTuple):
    """What a unit, or the Sail, is given."""

    insn: int
    rs1: int = 0
    rs2: int = 0
    rs3: int = 0


@dataclass(frozen=True)
class Field:
    # "register", "immediate" or "constant".
    kind: str
    name: str
    low: int
    width: int

    @property
    def mask(self) -> int:
        return (1 << self.width) - 1 << self.low

    @property
    def span(self) -> str:
        return f"{self.low + self.width - 1}..{self.low}" if self.width > 1 else str(self.low)

    def of(self, word: int) -> int:
        return (word & self.mask) >> self.low


@dataclass(frozen=True)
class Variant:
    """One defined value of an instruction's immediates."""

    # The word, with all register numbers zero.
    word: int
    # The immediates as the Sail's assembly prints them, in its order.
    immediates: tuple[int, ...]


@dataclass(frozen=True)
class Instruction:
    mnemonic: str
    # In assembly order: register names, and the names of immediates.
    operands: tuple[str, ...]
    # From bit 31 down to bit 0.
    fields: tuple[Field, ...]
    # The constant bits.
    match: int
    mask: int
    variants: tuple[Variant, ...]
    # The execute clause: the index of its file among the Sail types and sources, its line and its text.
    file_index: int
    line: int
    sail: str

    @cached_property
    def registers(self) -> tuple[str, ...]:
        present = {f.name for f in self.fields if f.kind == "register"}
        return tuple(name for name in REGISTER_FIELDS if name in present)

    @property
    def sources(self) -> tuple[str, ...]:
        return tuple(name for name in self.registers if name != "rd")

    @cached_property
    def immediate_mask(self) -> int:
        return sum(f.mask for f in self.fields if f.kind == "immediate")

    @property
    def patterns(self) -> list[WordPattern]:
        """The words of this instruction, with defined immediates only."""
        return merged(WordPattern(v.word, self.mask | self.immediate_mask) for v in self.variants)

    @cached_property
    def _variants_by_word(self) -> dict[int, Variant]:
        return {variant.word: variant for variant in self.variants}

    def variant_of(self, word: int) -> Variant | None:
        if word & self.mask != self.match:
            return None
        return self._variants_by_word.get(word & (self.mask | self.immediate_mask))

    def encode(self, variant: Variant, **numbers: int) -> int:
        """The word for these register numbers. Registers that the instruction lacks are ignored."""
        return variant.word | sum(numbers.get(name, 0) << REGISTER_FIELDS[name] for name in self.registers)


@dataclass(frozen=True)
class Table:
    xlen: int
    instructions: tuple[Instruction, ...]

    @property
    def has_rs3(self) -> bool:
        return any("rs3" in instruction.registers for instruction in self.instructions)

    @property
    def patterns(self) -> list[WordPattern]:
        return [pattern for instruction in self.instructions for pattern in instruction.patterns]

    def find(self, word: int) -> Instruction | None:
        return next((i for i in self.instructions if i.variant_of(word)), None)

    def disassemble(self, word: int) -> str:
        instruction = self.find(word)
        if instruction is None or (variant := instruction.variant_of(word)) is None:
            return f".word {word:#010x}"
        immediates = iter(variant.immediates)
        operands = [
            ABI_NAMES[word >> REGISTER_FIELDS[name] & 31]
            if name in REGISTER_FIELDS
            else str(next(immediates))
            for name in instruction.operands
        ]
        return f"{instruction.mnemonic} {', '.join(operands)}"

    def hex(self, value: int) -> str:
        """A register value at its full width."""
        return f"{value:#0{self.xlen // 4 + 2}x}"
