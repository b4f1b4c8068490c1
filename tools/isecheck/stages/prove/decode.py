"""Adds a unit's decode findings and waivers to its decode check, and skips one that is all assumed."""

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from isecheck.backends import sail
from isecheck.backends.unit.decode_findings import Review, waived_words
from isecheck.records.check import Check, Status
from isecheck.records.instruction import Instruction
from isecheck.records.ise import Ise, Unit
from isecheck.records.words import WordPattern, intersect, subtract
from isecheck.runtime.jobs import Job, Settings

__all__ = ["unless_assumed", "waiver_lines", "with_findings"]


def _named(finding: Mapping[str, object]) -> str:
    instructions = finding["instructions"]
    where = f" ({', '.join(instructions)})" if isinstance(instructions, list) and instructions else ""
    return f"{finding['cause']}{where}"


def waiver_lines(review: Review, instruction: Instruction | None = None) -> tuple[str, ...]:
    """One for each waived cause; or for those that take words from this instruction."""
    if instruction:
        own = tuple(finding for finding in review.findings if intersect(finding.words, instruction.patterns))
        review = dataclasses.replace(review, findings=own)
    return tuple(f"waived: {_named(f)}, because {f['waived']}" for f in review.to_json() if "waived" in f)


def with_findings(check: Check, review: Review) -> Check:
    findings, waived = review.to_json(), waiver_lines(review)
    stale = [waiver.finding for waiver in review.stale]
    details = {
        "findings": "\n".join(f"{_named(f)}, as in {f['example']}" for f in findings if "waived" not in f),
        "warning": "\n".join(f'the waiver "{s}" no longer matches anything' for s in stale),
    }
    check = dataclasses.replace(
        check,
        details={**{label: text for label, text in details.items() if text}, **check.details},
        assumptions=(*check.assumptions, *waived),
        data={**check.data, "findings": findings or None, "stale_waivers": stale or None},
    )
    # With words left out, the claim is no longer the one that "proved" stands for.
    if waived and check.status is Status.PROVED:
        return check.verdict(Status.PASS, "holds on every word that is not waived")
    return check


def _why_assumed(ise: Ise) -> str | None:
    """Why no illegal word is left for the unit to refuse, if none is."""
    if not ise.decoder and not ise.waivers:
        return None
    legal = sail.table(ise).patterns
    passes = (ise.decoder.passes or legal) if ise.decoder else [WordPattern(0, 0)]
    if not (illegal := subtract(passes, legal)):
        return "the core's decoder is assumed to stop every illegal word"
    if not subtract(illegal, waived_words(ise)):
        return "every illegal word that reaches the unit is waived"
    return None


def _skipped(result: Check | Job, reason: str) -> Check | Job:
    if isinstance(result, Job):
        return _AssumedJob(result, reason)
    summary = f"{reason}; the unit is only shown to claim the legal ones"
    summary += " that are not waived" if result.status is Status.PASS else ""
    return result.verdict(Status.SKIPPED, summary) if result.passed else result


@dataclass(frozen=True)
class _AssumedJob(Job):
    """The proof of a decoder, which can still fail by missing a legal word."""

    proof: Job
    reason: str

    def expected_checks(self) -> Sequence[Check]:
        return self.proof.expected_checks()

    def run(self, settings: Settings) -> list[Check | Job]:
        return [_skipped(result, self.reason) for result in self.proof.run(settings)]


def unless_assumed(decode: Check | Job, ise: Ise, unit: Unit) -> Check | Job:
    """The decode check, which is `skipped` in place of passing if the unit has nothing to refuse."""
    host = unit.attachment.interface.host if unit.attachment else None
    reason = "the core decodes for the unit" if host and host.decodes else _why_assumed(ise)
    return _skipped(decode, reason) if reason else decode
