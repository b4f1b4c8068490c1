"""Which ISEs can share a core, decided from their Sail decoders."""

from dataclasses import dataclass

from isecheck.backends import sail
from isecheck.records.instruction import Instruction, Overlap
from isecheck.records.ise import Ise
from isecheck.records.words import intersect

__all__ = ["Clash", "clashes", "overlap_facts"]


@dataclass(frozen=True)
class Clash:
    """Two instructions that give one word different meanings."""

    first: str
    second: str
    # The lowest such word.
    word: int


def _definition(ise: Ise, instruction: Instruction) -> object:
    return instruction.mnemonic, instruction.sail, sail.location(ise, instruction)


def overlap_facts(overlap: Overlap) -> dict[str, object]:
    names = [overlap.first, overlap.second]
    return {"instructions": names, "word": f"{overlap.word:#010x}", "words": overlap.count}


def clashes(a: Ise, b: Ise) -> list[Clash]:
    """Empty if the two can share a core.

    An instruction that both take from one file is no clash, unless either has state.
    """
    if a.xlen != b.xlen:
        return []
    ours, theirs = sail.table(a), sail.table(b)
    return [
        Clash(one.mnemonic, other.mnemonic, min(pattern.match for pattern in common))
        for one in ours.instructions
        for other in theirs.instructions
        if (common := intersect(one.patterns, other.patterns))
        and (ours.stateful or theirs.stateful or _definition(a, one) != _definition(b, other))
    ]
