"""The encoding table that is derived from an ISE's Sail, and rows of operands."""

import itertools
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from isecheck.records.words import WordPattern, merged, subtract

__all__ = [
    "ABI_NAMES",
    "REGISTER_FIELDS",
    "Field",
    "Instruction",
    "InstructionSet",
    "Operands",
    "Overlap",
    "StateRegister",
    "Variant",
]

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
    # For a clause in an included file, the first two tell where the $include is.
    file_index: int
    line: int
    sail: str
    # Whether the execute clause can reach X(sp), and load_word or store_word.
    reads_sp: bool = False
    has_memory: bool = False
    # For such a clause, the index of its own file among all of the ISE's Sail files, and its line there.
    included: tuple[int, int] | None = None
    # The words that are not its own because of their register numbers: a guard or an earlier clause says so.
    excluded: tuple[WordPattern, ...] = ()
    # Whether the old value of rd is a source, which arrives as rs3, and whether rd + 1 is written too.
    reads_rd: bool = False
    writes_pair: bool = False

    @cached_property
    def registers(self) -> tuple[str, ...]:
        """Those whose numbers stand in the word."""
        present = {f.name for f in self.fields if f.kind == "register"}
        return tuple(name for name in REGISTER_FIELDS if name in present)

    @property
    def implicit(self) -> Mapping[str, int]:
        """The sources that the word does not name, with their register numbers."""
        return {"rs3": ABI_NAMES.index("sp")} if self.reads_sp else {}

    @property
    def sources(self) -> tuple[str, ...]:
        """The operands that it reads, implicit ones too."""
        named = (*(name for name in self.registers if name != "rd"), *self.implicit)
        return (*named, "rs3") if self.reads_rd else named

    def position(self, source: str) -> str:
        """The register of the word that feeds a source."""
        return "rd" if source == "rs3" and self.reads_rd else source

    def source_numbers(self, word: int) -> dict[str, int]:
        """The register that each source is."""
        named = {source: word >> REGISTER_FIELDS[self.position(source)] & 31 for source in self.sources}
        return named | dict(self.implicit)

    def destinations(self, rd: int) -> tuple[int, ...]:
        """The registers that get the parts of its result, lowest part first."""
        return (rd, (rd + 1) % 32) if self.writes_pair else (rd,) if self.writes_rd else ()

    @property
    def use_of_rd(self) -> str:
        """What it does with rd that an R-type instruction does not, as a phrase; or nothing."""
        uses = {"reads rd": self.reads_rd, "writes rd + 1": self.writes_pair}
        return " and ".join(use for use, applies in uses.items() if applies)

    @property
    def writes_rd(self) -> bool:
        return "rd" in self.registers

    @cached_property
    def immediate_mask(self) -> int:
        return sum(f.mask for f in self.fields if f.kind == "immediate")

    @cached_property
    def patterns(self) -> list[WordPattern]:
        """The words of this instruction, with defined immediates and registers only."""
        forms = merged(WordPattern(v.word, self.mask | self.immediate_mask) for v in self.variants)
        return merged(subtract(forms, self.excluded)) if self.excluded else forms

    @cached_property
    def guarded(self) -> tuple[str, ...]:
        """The registers that cannot have every number in every word."""
        return tuple(
            name
            for name in self.registers
            if any(p.mask >> REGISTER_FIELDS[name] & 31 for p in self.excluded)
        )

    def defined_numbers(self, register: str) -> list[int]:
        """Those that the register has in some word."""
        low = REGISTER_FIELDS[register]
        return [n for n in range(32) if any(p & WordPattern(n << low, 31 << low) for p in self.patterns)]

    @cached_property
    def _variants_by_word(self) -> dict[int, Variant]:
        return {variant.word: variant for variant in self.variants}

    def variant_of(self, word: int) -> Variant | None:
        if word & self.mask != self.match or any(word in pattern for pattern in self.excluded):
            return None
        return self._variants_by_word.get(word & (self.mask | self.immediate_mask))

    def word(self, variant: Variant, numbers: Mapping[str, int]) -> int:
        """With just these numbers, even if excluded. Registers that the instruction lacks are ignored."""
        return variant.word | sum(numbers.get(name, 0) << REGISTER_FIELDS[name] for name in self.registers)

    def encode(self, variant: Variant, **numbers: int) -> int:
        """A word of this instruction: with these register numbers, or with the nearest that it allows."""
        return self.word(variant, self.nearest(variant, numbers) if self.excluded else numbers)

    def nearest(
        self,
        variant: Variant,
        numbers: Mapping[str, int],
        keep: Collection[str] = (),
        used: Collection[int] = (),
    ) -> dict[str, int]:
        """The numbers, with guarded ones moved where the word needs it; unchanged if no move helps.

        Those in `keep` stay. No register moves to one that is `used`, nor without need to x0 or to another.
        """
        if not self.excluded or self.variant_of(self.word(variant, numbers)):
            return dict(numbers)
        start = dict.fromkeys(self.registers, 0) | dict(numbers)
        movable = [name for name in self.guarded if name not in keep]

        def options(pattern: WordPattern, name: str) -> list[int]:
            low, others = REGISTER_FIELDS[name], [n for other, n in start.items() if other != name]
            fits = [n for n in range(32) if pattern & WordPattern(n << low, 31 << low)]
            free = [n for n in fits if n == start[name] or n not in used]
            return sorted(free, key=lambda n: (n in (0, *others), abs(n - start[name])))[: len(movable)]

        def cost(choice: Mapping[str, int]) -> tuple[int, int]:
            return -len({0, *choice.values()}), sum(abs(choice[name] - start[name]) for name in movable)

        staying = self.word(variant, start | dict.fromkeys(movable, 0))
        moving = sum(31 << REGISTER_FIELDS[name] for name in movable)
        choices = (
            start | dict(zip(movable, moved, strict=True))
            for pattern in self.patterns
            if staying in pattern.freed(moving)
            for moved in itertools.product(*(options(pattern, name) for name in movable))
        )
        return min(choices, key=cost, default=start)


@dataclass(frozen=True)
class StateRegister:
    """A Sail `register` of the ISE."""

    name: str
    # Of the whole register. Element i of a vector is at bit i * element_width.
    width: int
    reset: int
    # Its lowest bit in the ISE's whole state.
    low: int = 0
    # The length of a vector; None for bits(n) and bool.
    elements: int | None = None
    is_bool: bool = False

    @property
    def element_width(self) -> int:
        return self.width // (self.elements or 1)

    @property
    def port(self) -> str:
        return f"state_{self.name}_o"

    @property
    def sail_type(self) -> str:
        bits = "bool" if self.is_bool else f"bits({self.element_width})"
        return bits if self.elements is None else f"vector({self.elements}, {bits})"

    def of(self, state: int) -> int:
        return state >> self.low & (1 << self.width) - 1

    def hex(self, value: int) -> str:
        return f"{value:#0{(self.width + 3) // 4 + 2}x}"

    def parts(self, value: int) -> dict[str, str]:
        """The value as text under the register's name, or each element's under `name[i]`."""
        if self.elements is None:
            return {self.name: self.hex(value)}
        size = self.element_width
        return {
            f"{self.name}[{index}]": f"{value >> index * size & (1 << size) - 1:#0{(size + 3) // 4 + 2}x}"
            for index in range(self.elements)
        }


@dataclass(frozen=True)
class Overlap:
    """Words that the encdec clauses of two instructions both accept. The first clause gets them."""

    first: str
    second: str
    count: int
    # The lowest of them.
    word: int

    def __str__(self) -> str:
        words = f"{self.count:,} word{'s' * (self.count > 1)}"
        return f"{self.first} comes first and takes {words} of {self.second}, such as {self.word:#010x}"


@dataclass(frozen=True)
class InstructionSet:
    xlen: int
    instructions: tuple[Instruction, ...]
    # In the Sail's order. The whole state is one number, in which the first is lowest.
    state: tuple[StateRegister, ...] = ()
    overlaps: tuple[Overlap, ...] = ()

    @property
    def has_rs3(self) -> bool:
        return any("rs3" in instruction.sources for instruction in self.instructions)

    @property
    def pair_words(self) -> tuple[WordPattern, ...]:
        return tuple(pattern for one in self.instructions if one.writes_pair for pattern in one.patterns)

    @cached_property
    def has_pair(self) -> bool:
        return any(instruction.writes_pair for instruction in self.instructions)

    @property
    def result_bits(self) -> int:
        """A result is one number: rd, with the value for rd + 1 above it where an instruction has one."""
        return 2 * self.xlen if self.has_pair else self.xlen

    def result_parts(self, result: int) -> dict[str, int]:
        low = {"rd": result & (1 << self.xlen) - 1}
        return {**low, "rd2": result >> self.xlen} if self.has_pair else low

    @property
    def has_memory(self) -> bool:
        return any(instruction.has_memory for instruction in self.instructions)

    @property
    def stateful(self) -> bool:
        """Whether an instruction can be more than a function of its operands."""
        return bool(self.state) or self.has_memory

    @property
    def state_bits(self) -> int:
        return sum(register.width for register in self.state)

    @property
    def reset_state(self) -> int:
        return sum(register.reset << register.low for register in self.state)

    @property
    def patterns(self) -> list[WordPattern]:
        return [pattern for instruction in self.instructions for pattern in instruction.patterns]

    def overlap_note(self, mnemonic: str) -> str:
        """Empty unless the instruction shares words with another."""
        return "; ".join(str(one) for one in self.overlaps if mnemonic in (one.first, one.second))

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
        return f"{instruction.mnemonic} {', '.join(operands)}".rstrip()

    def hex(self, value: int) -> str:
        """A register value at its full width."""
        return f"{value:#0{self.xlen // 4 + 2}x}"
