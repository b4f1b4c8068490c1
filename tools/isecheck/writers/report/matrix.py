"""The matrix of ISEs against kinds of evidence."""

import collections
from collections.abc import Sequence
from dataclasses import dataclass

from isecheck.records.case import CONSTANT_TIME
from isecheck.records.check import Check, Status
from isecheck.writers.report.designs import ReportedDesign, severity

__all__ = ["EvidenceCell", "EvidenceMatrix", "column_of", "is_constant_time", "matrix_of", "tone"]

_PROOF, _MUTATION, _ARCHTEST = "Proof", "Mutation score", "Architectural tests"
_KAT, _FUZZ, _TIMING = "Known answers", "Fuzzing", "Constant time"
_ALWAYS = (_PROOF, _MUTATION, _ARCHTEST, _KAT, _FUZZ, _TIMING)
_EQUIV, _CORE, _VECTORS, _BENCH, _OTHER = "Code proofs", "Whole core", "Vectors", "Benchmarks", "Other"
_IF_RUN = (_EQUIV, _CORE, _VECTORS, _BENCH, _OTHER)
_BY_STAGE = {
    **{"prove": _PROOF, "mutate": _MUTATION, "archtest": _ARCHTEST, "kat": _KAT, "fuzz": _FUZZ},
    **{"equiv": _EQUIV, "replay": _VECTORS, "bench": _BENCH},
}


@dataclass(frozen=True)
class EvidenceCell:
    # "fail", "open", "pass", "partial", "absent" or "void"; each has a sign of its own.
    tone: str
    word: str
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class EvidenceMatrix:
    columns: list[str]
    rows: list[tuple[ReportedDesign, list[EvidenceCell]]]

    @property
    def absent(self) -> list[tuple[ReportedDesign, str]]:
        """For each design, the usual evidence that it lacks in whole or in part."""
        lacking = []
        for design, cells in self.rows:
            by_word = collections.defaultdict(list)
            for column, cell in zip(_ALWAYS, cells, strict=False):
                if cell.tone in ("absent", "partial"):
                    by_word[cell.word].append(column.lower())
            if by_word:
                lacking.append(
                    (design, "; ".join(f"{word}: {', '.join(of)}" for word, of in by_word.items()))
                )
        return lacking


def tone(check: Check) -> str:
    return ("fail", "open", "pass", "absent")[severity(check)]


def is_constant_time(check: Check) -> bool:
    return bool(check.algorithm) and check.name.partition(" [")[0].rpartition("/")[2] == CONSTANT_TIME


def column_of(check: Check) -> str:
    if check.core:
        return _CORE
    if is_constant_time(check):
        return _TIMING
    return _BY_STAGE.get(check.stage, _OTHER)


def _total(checks: Sequence[Check], key: str) -> int:
    return sum(check.data.get(key, 0) for check in checks)


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _amount(column: str, passed: Sequence[Check]) -> list[str]:
    """How much evidence the passing checks are."""
    if column == _KAT:
        on_core = [check for check in passed if check.data.get("on") == "core"]
        sampled = ["sampled"] * any("sampled_from" in check.data for check in on_core)
        return [", ".join([_counted(_total(on_core or passed, "cases"), "record"), *sampled])]
    if column == _VECTORS:
        return [_counted(_total(passed, "cases"), "row")]
    if depths := [check.data["depth"] for check in passed if "depth" in check.data]:
        return [f"depth {min(depths)}"]
    key, noun = {_ARCHTEST: ("tests", "test"), _TIMING: ("cases", "trial")}.get(column, ("cases", "case"))
    return [_counted(_total(passed, key), noun) if _total(passed, key) else _counted(len(passed), "check")]


def _lacking(column: str, design: ReportedDesign, passed: Sequence[Check]) -> EvidenceCell | None:
    """Why passing checks are not yet the evidence that the column stands for."""
    targets = {check.data.get("on") for check in passed}
    if targets == {"sail"} or (targets == {"ref"} and not design.is_reference):
        return EvidenceCell("partial", "Sail only" if "sail" in targets else "reference only")
    names = {check.name for check in passed}
    owed = {instruction["mnemonic"] for instruction in design.instructions}
    owed |= {"decode", *design.facts.get("properties", ())} if column == _PROOF else set()
    if column in (_PROOF, _ARCHTEST) and owed - names:
        return EvidenceCell("partial", "partial", [f"{_counted(len(owed - names), 'check')} not run"])
    return None


def _score(checks: Sequence[Check]) -> list[str]:
    mutants, equivalent = _total(checks, "mutants"), _total(checks, "equivalent")
    if not mutants:
        return []
    # A stored result may give only the sum, and its kills are then credited to neither.
    kills = {"by proof": "killed_by_proof", "by simulation only": "killed_by_simulation"}
    split = [f"{_total(checks, key)} {how}" for how, key in kills.items() if _total(checks, key)]
    if unstated := _total(checks, "killed") - sum(_total(checks, key) for key in kills.values()):
        split.append(f"{unstated} by proof or simulation")
    return [f"{_total(checks, 'killed')} of {mutants - equivalent} killed", *split]


def _cell(column: str, design: ReportedDesign) -> EvidenceCell:
    checks = [entry.check for entry in design.entries if column_of(entry.check) == column]
    if not checks:
        applicable = (_KAT,) if design.is_reference else (_KAT, _FUZZ, _TIMING)
        is_void = design.has_no_unit and column not in applicable
        return EvidenceCell("void", "n/a") if is_void else EvidenceCell("absent", "not run")
    ran = [check for check in checks if check.status is not Status.SKIPPED]
    if not ran:
        return EvidenceCell("absent", "skipped")
    skips = [f"{len(checks) - len(ran)} skipped"] * (len(ran) < len(checks))
    worst = min(ran, key=severity)
    if not worst.passed:
        alike = collections.Counter(c.status for c in ran if severity(c) == severity(worst))
        share = _score(ran) or [f"{alike.total()} of {_counted(len(ran), 'check')}"]
        return EvidenceCell(tone(worst), worst.status if len(alike) == 1 else "no verdict", [*share, *skips])
    if lacking := _lacking(column, design, ran):
        return lacking
    # Where the code has both, a proof of its timing says more than the samples beside it.
    proofs = {(c.algorithm, c.name) for c in ran if c.stage == "equiv"} if column == _TIMING else set()
    statuses = {c.status for c in ran if c.stage == "equiv" or (c.algorithm, c.name) not in proofs}
    statuses = {Status.PASS} if proofs and Status.PASS in statuses else statuses
    word = Status.BOUNDED if Status.BOUNDED in statuses else min(statuses)
    waived = any(text.startswith("waived") for check in ran for text in check.assumptions)
    assumed = ["with waivers" if waived else "with assumptions"] * any(check.assumptions for check in ran)
    return EvidenceCell("pass", word, [*(_score(ran) or _amount(column, ran)), *assumed, *skips])


def matrix_of(designs: Sequence[ReportedDesign]) -> EvidenceMatrix:
    present = {column_of(entry.check) for design in designs for entry in design.entries}
    columns = [*_ALWAYS, *(column for column in _IF_RUN if column in present)]
    return EvidenceMatrix(
        columns, [(design, [_cell(column, design) for column in columns]) for design in designs]
    )
