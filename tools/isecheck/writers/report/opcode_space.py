"""The words that an ISE takes and reserves, and how they meet those of the ratified extensions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from isecheck.readers.opcode_map import OPCODE_MASK, load_opcode_map
from isecheck.records.words import WordPattern, count_words, intersect, merged, number_ranges, subtract
from isecheck.writers.report.designs import ReportedDesign, words_of

__all__ = ["OpcodeSpace", "OpcodeUse", "Reserved", "opcode_space", "reserved_of"]

_Instruction = Mapping[str, Any]
# The values of a wider field are given as patterns.
_MAX_LISTED_BITS = 12


@dataclass(frozen=True)
class Reserved:
    """The words that have an instruction's constant bits, and are none of the ISE's instructions."""

    count: int
    # Each field with the values that it never has in this instruction.
    values: list[tuple[Mapping[str, Any], str]]
    # The reserved words that those values do not account for.
    patterns: list[WordPattern]
    # The instructions that have some of the words with these constant bits.
    neighbours: list[str]


def reserved_of(instruction: _Instruction, design: ReportedDesign) -> Reserved:
    fields = [(field, (1 << field["width"]) - 1 << field["low"]) for field in instruction["fields"]]
    fixed = [(field["value"] << field["low"] & mask, mask) for field, mask in fields if "value" in field]
    form = [WordPattern(sum(bits for bits, _ in fixed), sum(mask for _, mask in fixed))]
    sharing = [one for one in design.instructions if intersect(form, words_of(one))]
    reserved = rest = subtract(form, (words for one in sharing for words in words_of(one)))
    taken, values = [words for one in sharing for words in intersect(form, words_of(one))], []
    for field, mask in fields if reserved else ():
        if "value" not in field and field["width"] <= _MAX_LISTED_BITS:
            seen = {words.freed(~mask) for words in taken}
            never = [n for n in range(1 << field["width"]) if not any(n << field["low"] in p for p in seen)]
            values += [(field, number_ranges(never))] if never else []
            rest = subtract(rest, subtract([WordPattern(0, 0)], seen))
    neighbours = [one["mnemonic"] for one in sharing if one is not instruction]
    return Reserved(count_words(reserved), values, merged(rest), neighbours)


@dataclass(frozen=True)
class OpcodeUse:
    opcode: int
    name: str
    mnemonics: list[str]
    words: int

    @property
    def is_custom(self) -> bool:
        return self.name.startswith("custom")

    @property
    def percent(self) -> float:
        return 100 * self.words / 2**25


@dataclass(frozen=True)
class OpcodeSpace:
    uses: list[OpcodeUse]
    # By extension, the instructions that have its mnemonics and lie within its encodings.
    as_ratified: dict[str, list[str]]
    # Our mnemonic, the ratified one, its extension, and the lowest word that both have.
    clashes: list[tuple[str, str, str, int]]
    # Our mnemonic, and what else uses a space whose instructions are not compared one by one.
    uncompared: list[tuple[str, str]]


def _uses(instructions: Sequence[_Instruction], names: Mapping[int, str]) -> list[OpcodeUse]:
    uses = []
    for opcode in range(OPCODE_MASK + 1):
        within = [(one, intersect(words_of(one), [WordPattern(opcode, OPCODE_MASK)])) for one in instructions]
        if users := [one["mnemonic"] for one, words in within if words]:
            unnamed = "reserved" if opcode & 3 == 3 and opcode & 0x1C != 0x1C else "not of 32 bits"
            count = sum(count_words(words) for _, words in within)
            uses.append(OpcodeUse(opcode, names.get(opcode, unnamed), users, count))
    return uses


def opcode_space(design: ReportedDesign) -> OpcodeSpace:
    ratified = load_opcode_map(design.facts["xlen"])
    space = OpcodeSpace(_uses(design.instructions, ratified.opcodes), {}, [], [])
    for instruction in design.instructions:
        name, words = instruction["mnemonic"], words_of(instruction)
        for other in ratified.instructions:
            common = intersect(words, [other.words])
            if common and name == other.mnemonic and not subtract(words, [other.words]):
                space.as_ratified.setdefault(other.extension, []).append(name)
            elif common:
                space.clashes.append((name, other.mnemonic, other.extension, min(common).match))
        space.uncompared.extend((name, by) for one, by in ratified.spaces.items() if intersect(words, [one]))
    return space
