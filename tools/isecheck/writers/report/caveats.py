"""What was assumed, waived, bounded, sampled or left out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markupsafe import Markup

from isecheck.records.check import Check, Status
from isecheck.resources import ROOT
from isecheck.writers.report.benchmarks import is_in_matrix
from isecheck.writers.report.designs import ReportedDesign

__all__ = ["Caveat", "caveats_of", "standing_limits"]

_KINDS = ("assumed", "waived", "stale waiver", "bounded", "sampled", "skipped", "never used", "not covered")


@dataclass(frozen=True)
class Caveat:
    kind: str
    design: ReportedDesign
    text: str


def _of_check(check: Check) -> Iterator[tuple[str, str]]:
    subject = " ".join(filter(None, [check.stage, check.algorithm, check.name]))
    if check.stage == "bench" and is_in_matrix(check):
        # One reason skips many cells of a matrix.
        subject = f"bench {check.algorithm}, in cells of the matrix"
    for text in check.assumptions:
        yield ("waived", text.removeprefix("waived: ")) if text.startswith("waived: ") else ("assumed", text)
    for finding in check.data.get("stale_waivers", ()):
        yield "stale waiver", f"{finding}: it no longer matches anything"
    if check.status is Status.BOUNDED:
        yield "bounded", f"{subject}: to depth {check.data.get('depth', 'unknown')}, and not proved"
    if check.status is Status.SKIPPED:
        yield "skipped", f"{subject}: {check.summary}"
    if total := check.data.get("sampled_from"):
        yield "sampled", f"{subject}: {check.data.get('cases', 0):,} of {total:,} records"
    if check.data.get("sampled"):
        yield "sampled", "constant time is tested on sampled secrets, and not proved"
    if "words" in check.data:
        yield "not covered", f"{subject}: {check.summary}"
    for module in check.data.get("above_top", ()):
        yield "not covered", f"the module {module}, which is above the top module"
    if unused := check.data.get("never_used"):
        yield "never used", f"by the kernels of {check.algorithm}: {'; '.join(unused)}"


def _of_design(design: ReportedDesign) -> list[tuple[str, str]]:
    found = [("assumed", text) for text in design.facts.get("assumptions", ())]
    found += [pair for entry in design.entries for pair in _of_check(entry.check)]
    if design.facts.get("state"):
        found.append(("not covered", "saving and restoring its state at a context switch"))
    if design.facts.get("memory"):
        found.append(("not covered", "faults, address translation and other harts in its memory accesses"))
    for waiver in design.facts.get("waivers", ()):
        if not any(waiver["finding"] in text and waiver["reason"] in text for _, text in found):
            where = f" ({waiver['instruction']})" if "instruction" in waiver else ""
            found.append(("waived", f"{waiver['finding']}{where}, because {waiver['reason']}"))
    return list(dict.fromkeys(found))


def caveats_of(designs: Sequence[ReportedDesign]) -> list[Caveat]:
    found = [Caveat(kind, design, text) for design in designs for kind, text in _of_design(design)]
    return sorted(found, key=lambda caveat: _KINDS.index(caveat.kind))


def standing_limits() -> Markup:
    """The manual's page of limits, less its title. Its links would lead nowhere from here."""
    markdown = MarkdownIt("commonmark", {"html": False})
    for rule in ("link_open", "link_close"):
        markdown.add_render_rule(rule, lambda *_: "")
    text = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8")
    return Markup(markdown.render(text.partition("\n")[2]))
