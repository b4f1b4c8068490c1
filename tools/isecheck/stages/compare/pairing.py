"""What is compared with what: instructions by their words, and registers by their names."""

import functools
import operator
from collections.abc import Sequence
from dataclasses import dataclass

from isecheck.backends import sail
from isecheck.records.instruction import Instruction, InstructionSet, StateRegister
from isecheck.records.ise import Ise
from isecheck.records.words import WordPattern, intersect, merged, subtract

__all__ = ["MnemonicWords", "Pairing", "Side", "pair", "third_source"]


def third_source(instruction: Instruction | None) -> str:
    """The register on rs3_i. Two specifications may put different ones there."""
    return "rs3" if not instruction else "sp" if instruction.reads_sp else instruction.position("rs3")


@dataclass(frozen=True)
class Side:
    # "first" or "second", as in the harness.
    role: str
    # What a message calls it.
    label: str
    ise: Ise
    table: InstructionSet
    # Its registers that the other side lacks.
    unpaired: tuple[StateRegister, ...]

    def reading(self, third: str) -> list[WordPattern]:
        chosen = (one for one in self.table.instructions if third_source(one) == third)
        return [pattern for one in chosen for pattern in one.patterns]


@dataclass(frozen=True)
class MnemonicWords:
    """The words that have this mnemonic on either side."""

    mnemonic: str
    # Those that both sides decode, under whatever name, and the others.
    shared: tuple[WordPattern, ...]
    one_sided: tuple[WordPattern, ...]

    @property
    def constant(self) -> WordPattern:
        """The bits that are the same in all shared words."""
        first = self.shared[0]
        return first.freed(
            functools.reduce(operator.or_, (~one.mask | one.match ^ first.match for one in self.shared))
        )


@dataclass(frozen=True)
class Pairing:
    sides: tuple[Side, Side]
    registers: tuple[tuple[StateRegister, StateRegister], ...]
    instructions: tuple[MnemonicWords, ...]

    @property
    def has_state(self) -> bool:
        return any(side.table.state for side in self.sides)

    @property
    def compared(self) -> list[MnemonicWords]:
        return [one for one in self.instructions if one.shared]

    @property
    def assumptions(self) -> tuple[str, ...]:
        first, second = self.sides
        subsets = [
            f"a subset of {side.label}: {', '.join(side.ise.sail.subset)}"
            for side in self.sides
            if side.ise.sail.subset is not None
        ]
        renamed = [
            f"the register {one.name} of {first.label} is {other.name} of {second.label}"
            for one, other in self.registers
            if one.name != other.name
        ]
        return (*subsets, *renamed)


def _paired(
    ours: Sequence[StateRegister], theirs: Sequence[StateRegister]
) -> list[tuple[StateRegister, StateRegister]]:
    """By name. Those whose names are new are taken in order, if that makes all their widths agree."""
    by_name = {register.name: register for register in theirs}
    pairs = [(one, by_name.pop(one.name)) for one in ours if one.name in by_name]
    gone = [one for one in ours if all(one is not known for known, _ in pairs)]
    if [one.width for one in gone] == [other.width for other in by_name.values()]:
        pairs += zip(gone, by_name.values(), strict=True)
    return [(one, other) for one, other in pairs if one.width == other.width]


def _words(mnemonic: str, tables: Sequence[InstructionSet]) -> MnemonicWords:
    ours, theirs = (
        [pattern for one in table.instructions if one.mnemonic == mnemonic for pattern in one.patterns]
        for table in tables
    )
    shared = {*intersect(ours, tables[1].patterns), *intersect(theirs, tables[0].patterns)}
    one_sided = [*subtract(ours, tables[1].patterns), *subtract(theirs, tables[0].patterns)]
    return MnemonicWords(mnemonic, tuple(merged(shared)), tuple(one_sided))


def pair(first: Ise, second: Ise) -> Pairing:
    ises, tables = (first, second), (sail.table(first), sail.table(second))
    registers = _paired(tables[0].state, tables[1].state)

    def side(index: int, role: str) -> Side:
        ise, taken = ises[index], [both[index] for both in registers]
        # Two drafts are often folders of one name.
        label = ise.argument if first.name == second.name else ise.name
        return Side(role, label, ise, tables[index], tuple(r for r in tables[index].state if r not in taken))

    mnemonics = dict.fromkeys(one.mnemonic for table in tables for one in table.instructions)
    instructions = tuple(_words(mnemonic, tables) for mnemonic in mnemonics)
    return Pairing((side(0, "first"), side(1, "second")), tuple(registers), instructions)
