"""Sorts checks by what they are evidence for. One ISE with two units is two designs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from isecheck.records.check import Check, Status
from isecheck.records.results import Results, StoredCheck, digest_key
from isecheck.records.words import WordPattern
from isecheck.resources import SHIPPED

__all__ = ["ReportedDesign", "designs_of", "severity", "words_of"]


def severity(check: Check) -> int:
    """Sorts failures first, then checks with no verdict, passes and skips."""
    return (
        0
        if check.status is Status.FAIL
        else 2
        if check.passed
        else 3
        if check.status is Status.SKIPPED
        else 1
    )


def words_of(instruction: Mapping[str, Any]) -> list[WordPattern]:
    return [WordPattern(*(int(half, 16) for half in text.split("/"))) for text in instruction["words"]]


@dataclass(eq=False)
class ReportedDesign:
    name: str
    # Its entry under `ises`; empty for base kernels, the reference C, and results that have none.
    facts: Mapping[str, Any] = field(default_factory=dict)
    entries: list[StoredCheck] = field(default_factory=list)
    # Tells it from others of its name.
    variant: str = ""
    anchor: str = ""

    @property
    def label(self) -> str:
        return f"{self.name} ({self.variant})" if self.variant else self.name

    @property
    def instructions(self) -> list[Mapping[str, Any]]:
        return list(self.facts.get("instructions", ()))

    @property
    def is_reference(self) -> bool:
        return not self.entries[0].check.ise

    @property
    def unit(self) -> str:
        """A short name for its RTL."""
        files = self.facts.get("rtl") or [""]
        return "built-in" if files[-1].startswith(f"{SHIPPED}rtl/units/") else files[-1].rpartition("/")[2]

    @property
    def has_no_unit(self) -> bool:
        return not self.facts and all(e.check.algorithm and "ises" in e.run.about for e in self.entries)

    def named(self, name: str) -> list[StoredCheck]:
        """The checks of one instruction, or of the decoder."""
        return [e for e in self.entries if e.check.name == name and not (e.check.algorithm or e.check.core)]


def _name_variants(designs: list[ReportedDesign], results: Results) -> None:
    for design in designs:
        twins = [other for other in designs if other.name == design.name]
        if len(twins) > 1:
            is_distinct = design.unit and [twin.unit for twin in twins].count(design.unit) == 1
            design.variant = design.unit if is_distinct else f"run {results.number(design.entries[0].run)}"


def designs_of(results: Results) -> list[ReportedDesign]:
    """Those with a failure first, then those with a missing verdict."""
    found: dict[tuple[str, str | None], ReportedDesign] = {}
    for entry in results.entries:
        described, ise = entry.run.mapping("ises"), entry.check.ise or ""
        # A check of several ISEs in one core is evidence for each.
        shared = ise not in described and all(part in described for part in ise.split("+"))
        for name in ise.split("+") if shared else [ise]:
            key = name, entry.run.mapping("digests").get(digest_key(name))
            design = found.setdefault(key, ReportedDesign(name or "reference C"))
            design.entries.append(entry)
            if not design.instructions:
                design.facts = described.get(name, design.facts)
    designs = list(found.values())
    _name_variants(designs, results)
    designs.sort(key=lambda d: (min(2, *(severity(e.check) for e in d.entries)), not d.facts, d.name))
    for index, design in enumerate(designs, 1):
        design.anchor = f"ise-{index}"
    return designs
