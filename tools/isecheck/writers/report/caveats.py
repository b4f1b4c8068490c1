"""For each design, all that was assumed, waived, sampled, bounded, skipped or not run."""

import collections
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markupsafe import Markup

from isecheck.records.check import Check, Status
from isecheck.records.results import Results
from isecheck.records.words import number_ranges
from isecheck.resources import ROOT
from isecheck.writers.report.benchmarks import is_in_matrix
from isecheck.writers.report.designs import ReportedDesign, severity
from isecheck.writers.report.matrix import is_constant_time, matrix_of

__all__ = ["Caveat", "caveats_of", "standing_limits"]

_KINDS = (
    "assumed", "waived", "stale waiver", "bounded", "sampled", "skipped", "no verdict", "not run",
    "left free", "never used", "not covered",
)  # fmt: skip
_WAIVED = "waived: "
# A kind, a text, and the check that it is about, if it is not about the whole design.
_Found = tuple[str, str, str]


@dataclass(frozen=True)
class Caveat:
    kind: str
    text: str
    checks: Sequence[str]


def _subject(check: Check) -> str:
    if check.stage == "bench" and is_in_matrix(check):
        # One reason skips many cells of a matrix.
        return f"bench {check.algorithm}, in cells of the matrix"
    name = f"in {check.core}" if check.core else check.name
    return " ".join(dict.fromkeys(filter(None, [check.stage, check.algorithm, name])))


def _of_status(check: Check) -> Iterator[tuple[str, str]]:
    data = check.data
    if check.status is Status.BOUNDED:
        if "depth" in data:
            yield (
                "bounded",
                "; ".join(filter(None, [f"to depth {data['depth']}, and not proved", check.summary])),
            )
        elif data.get("lengths"):
            yield "bounded", f"to messages of {number_ranges(data['lengths'])} bytes"
        else:
            yield "bounded", check.summary or "to a bound that is not recorded"
    elif check.status is Status.SKIPPED:
        yield "skipped", check.summary or "no reason is recorded"
    elif data.get("not_run"):
        yield "not run", check.summary or "the time was up"
    elif severity(check) == 1:
        yield "no verdict", ": ".join(filter(None, [check.status, check.summary]))
    if "words" in data:
        yield "not covered", check.summary
    yield from (("not covered", part) for part in data.get("not_covered", ()))
    if unreached := data.get("unreached"):
        yield "not covered", f"{len(unreached)} coverage bins, for which no state was found"
    if unread := data.get("unread"):
        yield "not covered", f"the state {', '.join(unread)}, which no test reads back"


def _of_samples(check: Check) -> Iterator[tuple[str, str]]:
    data = check.data
    if total := data.get("sampled_from"):
        yield "sampled", f"{data.get('cases', 0):,} of {total:,} records"
    if unfit := data.get("skipped"):
        yield "skipped", f"{unfit:,} records of the file cannot be run: {check.details.get('skipped', '')}"
    if data.get("sampled"):
        yield "sampled", "constant time is tested on sampled secrets"
    elif check.stage == "fuzz" and check.passed and "seed" in data and not is_constant_time(check):
        yield "sampled", "fuzzing runs chosen and random inputs"
    if mutants := data.get("mutants"):
        yield "sampled", f"{mutants:,} of the faults that can be planted in the unit"
    if data.get("killed_by_simulation"):
        yield "sampled", f"{data['killed_by_simulation']:,} planted faults met only simulation, not the proof"


def _of_check(check: Check) -> Iterator[_Found]:
    subject, data = _subject(check), check.data
    for kind, text in (*_of_status(check), *_of_samples(check)):
        yield kind, text, subject
    stage = f"prove in {check.core}" if check.core else check.stage
    for text in check.assumptions:
        yield "waived" if text.startswith(_WAIVED) else "assumed", text.removeprefix(_WAIVED), stage
    for finding in data.get("stale_waivers", ()):
        yield "stale waiver", f"{finding}: it no longer matches anything", ""
    if data.get("translation_rows"):
        yield "sampled", "Sail's SystemVerilog is compared with its C model on samples", stage
    for place in data.get("undefined", ()):
        yield "left free", place, stage
    for module in data.get("above_top", ()):
        yield "not covered", f"the module {module}, which is above the top module", ""
    if overlap := data.get("overlap"):
        yield "not covered", f"words that two instructions share: {overlap}", ""
    if unused := data.get("never_used"):
        yield "never used", f"by the kernels of {check.algorithm}: {'; '.join(unused)}", ""


def _not_run(design: ReportedDesign) -> Iterator[_Found]:
    checks = [entry.check for entry in design.entries]
    for _, lacking in matrix_of([design]).absent:
        yield "not run", lacking.removeprefix("not run: "), ""
    if not design.facts:
        return
    mnemonics = [instruction["mnemonic"] for instruction in design.instructions]
    for stage, others in (("prove", ["decode", *design.facts.get("properties", ())]), ("archtest", [])):
        made = {check.name for check in checks if check.stage == stage and not check.core}
        for name in (name for name in (*mnemonics, *others) if name not in made):
            if made or name in design.facts.get("properties", ()):
                yield "not run", "the results have no such check", f"{stage} {name}"
    if not any(check.stage == "equiv" for check in checks):
        yield "not run", "the proof that its kernels equal the reference C and take constant time", ""
    if not any(check.core for check in checks):
        yield "not run", "the formal check of a whole core with the unit in it", ""


def _of_design(design: ReportedDesign, results: Results) -> Iterator[_Found]:
    found = [one for entry in design.entries for one in _of_check(entry.check)]
    yield from (("assumed", text, "") for text in design.facts.get("assumptions", ()))
    yield from found
    for waiver in design.facts.get("waivers", ()):
        if not any(waiver["finding"] in text and waiver["reason"] in text for _, text, _ in found):
            where = f" ({waiver['instruction']})" if "instruction" in waiver else ""
            yield "waived", f"{waiver['finding']}{where}, because {waiver['reason']}", ""
    yield from _not_run(design)
    # Nothing tells whose checks these cost.
    lost = [*results.gaps, *(entry.check.summary for entry in results.entries if entry.is_early_end)]
    yield from (("not run", f"the results are incomplete: {cause}", "") for cause in lost)
    if design.facts.get("state"):
        yield "not covered", "saving and restoring its state at a context switch", ""
    if design.facts.get("memory"):
        yield "not covered", "faults, address translation and other harts in its memory accesses", ""


def caveats_of(design: ReportedDesign, results: Results) -> list[Caveat]:
    """One that several checks share stands once."""
    grouped: dict[tuple[str, str], dict[str, None]] = collections.defaultdict(dict)
    for kind, text, subject in _of_design(design, results):
        grouped[kind, text][subject] = None
    caveats = [Caveat(*key, list(filter(None, subjects))) for key, subjects in grouped.items()]
    return sorted(caveats, key=lambda caveat: _KINDS.index(caveat.kind))


def standing_limits() -> Markup:
    """The manual's page of limits, less its title. Its links would lead nowhere from here."""
    markdown = MarkdownIt("commonmark", {"html": False})
    for rule in ("link_open", "link_close"):
        markdown.add_render_rule(rule, lambda *_: "")
    text = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8")
    return Markup(markdown.render(text.partition("\n")[2]))
