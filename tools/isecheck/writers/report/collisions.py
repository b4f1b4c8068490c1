"""Which of the described ISEs give one word two meanings."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

from isecheck.records.words import intersect
from isecheck.writers.report.designs import ReportedDesign, words_of

__all__ = ["Collisions", "collisions_of"]

_DEFINITION = ("mnemonic", "execute", "file")


@dataclass(frozen=True)
class Collisions:
    designs: list[ReportedDesign]
    # For a pair in the order of `designs`: the two mnemonics and the lowest common word of each clash.
    clashes: dict[tuple[ReportedDesign, ReportedDesign], list[tuple[str, str, int]]]

    def count(self, one: ReportedDesign, other: ReportedDesign) -> int:
        return len(self.clashes.get((one, other)) or self.clashes.get((other, one), ()))


def collisions_of(designs: Sequence[ReportedDesign]) -> Collisions:
    """Another unit for the same Sail adds nothing, so only the first counts."""
    distinct = {(d.name, str(d.facts.get("sail"))): d for d in reversed(designs) if d.instructions}
    listed = sorted(distinct.values(), key=lambda design: (design.facts["xlen"], design.name))
    decoded = {design: [(one, words_of(one)) for one in design.instructions] for design in listed}
    clashes = {}
    for a, b in itertools.combinations(listed, 2):
        # Only one unit would run an instruction that both have, and the other's state would fall behind.
        stateful = any(design.facts.get("state") or design.facts.get("memory") for design in (a, b))
        found = [
            (one["mnemonic"], other["mnemonic"], min(pattern.match for pattern in common))
            for (one, ours), (other, theirs) in itertools.product(decoded[a], decoded[b])
            if (common := intersect(ours, theirs))
            and (stateful or any(one[key] != other[key] for key in _DEFINITION))
        ]
        if found and a.facts["xlen"] == b.facts["xlen"]:
            clashes[a, b] = found
    return Collisions(listed, clashes)
