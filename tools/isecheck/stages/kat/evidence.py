"""Runs the records forwards, and holds the outputs against a file, a SHA-256 or the reference C."""

import collections
import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from isecheck.backends.software import reference
from isecheck.records.algorithm import Algorithm
from isecheck.records.call import Call
from isecheck.records.check import Status
from isecheck.records.known_answer import AnswerFile, KnownAnswer, Unfit
from isecheck.resources import shown
from isecheck.stages.kat import layout
from isecheck.stages.kat.sampling import CycleBudget, spread, within
from isecheck.stages.kat.trials import Session, as_stated

__all__ = ["Evidence", "from_file", "generated"]


@dataclass(frozen=True)
class Evidence:
    """The verdict, unless the session has findings."""

    status: Status
    summary: str
    # With their outputs, for decryption to start from.
    records: Sequence[KnownAnswer] = ()
    # Where the expected outputs come from.
    source: str = "the reference C"
    details: Mapping[str, str] = field(default_factory=dict)
    on_failure: Mapping[str, str] = field(default_factory=dict)
    data: Mapping[str, Any] = field(default_factory=dict)
    # The generated file, which is kept on a failure.
    text: str = ""


def _reasons(unfit: Sequence[Unfit]) -> str:
    counts = collections.Counter(record.reason for record in unfit)
    first = {record.reason: record.name for record in reversed(unfit)}
    return "\n".join(f"{count}, from {first[reason]}: {reason}" for reason, count in counts.items())


def _counted(session: Session, outputs: Sequence[bytes]) -> int:
    """The records that ran, one that ended the run among them."""
    return len(outputs) + any(finding.fault for finding in session.findings)


def from_file(session: Session, path: Path, file: AnswerFile, sample: int | CycleBudget | None) -> Evidence:
    total = len(file.records)
    records = [file.records[i] for i in spread(total, sample if isinstance(sample, int) else total)]
    outputs = session.attempt(as_stated(session.last_calls(records)))
    invalid = sum(record.output is None for record in records)
    summary = f"{len(records)} record{'s' * (len(records) != 1)} of {path}"
    summary = (
        summary if len(records) == total else f"a sample of {len(records)} of the {total} records of {path}"
    )
    summary += f", {invalid} of them invalid and rejected" if invalid else ""
    if truncated := sum(record.truncated for record in records):
        summary += f", {truncated} with a truncated tag and so only encrypted"
    summary += f"; {len(file.unfit)} more skipped" if file.unfit else ""
    return Evidence(
        Status.PASS if records else Status.SKIPPED,
        summary if records else f"none of the {len(file.unfit)} records of {path} can be run",
        records,
        source="the file",
        details={"skipped": _reasons(file.unfit)} if file.unfit else {},
        on_failure={"file is for": file.claims} if file.claims else {},
        data={
            "cases": _counted(session, outputs),
            "skipped": len(file.unfit) or None,
            "sampled_from": total if len(records) < total else None,
        },
    )


def _records(calls: Sequence[Call], outputs: Sequence[bytes]) -> list[KnownAnswer]:
    pairs = zip(calls, outputs, strict=False)
    return [KnownAnswer(f"Count {count}", call, output) for count, (call, output) in enumerate(pairs, 1)]


def _produce(session: Session, calls: Sequence[Call]) -> list[bytes]:
    return session.attempt(as_stated(_records(calls, [b""] * len(calls))), compare=False)


def _against_pin(algorithm: Algorithm, calls: Sequence[Call], outputs: list[bytes], cases: int) -> Evidence:
    pin = algorithm.known_answers
    if len(outputs) < len(calls):
        return Evidence(Status.FAIL, "the run ended early", data={"cases": cases})
    records, text = _records(calls, outputs), layout.file_text(algorithm, calls, outputs)
    actual = layout.sha256(text)
    if pin is None:
        summary = f"{shown(algorithm.manifest)} has no known_answers.sha256 to compare with; give --file"
        return Evidence(Status.SKIPPED, summary, records, data={"sha256": actual})
    data = {"cases": cases, "sha256": actual}
    if actual == pin.sha256:
        summary = f"{cases} records give the pinned SHA-256" + (f" ({pin.source})" if pin.source else "")
        return Evidence(Status.PASS, summary, records, source="the known answers", data=data)
    hashes = {"SHA-256": actual, "pinned": f"{pin.sha256}  {shown(algorithm.manifest)}"}
    summary = "the SHA-256 of the generated file is not the pinned one"
    return Evidence(Status.FAIL, summary, on_failure=hashes, data=data, text=text)


def generated(
    session: Session, algorithm: Algorithm, sample: int | CycleBudget | None, is_reference: bool
) -> Evidence:
    calls = layout.inputs(algorithm)
    host = session if is_reference else Session(reference.build(algorithm), session.seconds)
    outputs = _produce(host, calls)
    standard = _against_pin(algorithm, calls, outputs, _counted(host, outputs))
    if is_reference:
        return standard

    if isinstance(sample, CycleBudget):
        chosen = within(sample, calls, session.run)
    else:
        chosen = spread(len(calls), sample or len(calls))
    whole, pinned = len(chosen) == len(calls), algorithm.known_answers is not None
    if standard.status is Status.FAIL or host.findings:
        if not (whole and pinned):
            cause = host.findings[0].cause if host.findings else standard.summary
            return Evidence(Status.ERROR, f"the reference C is no standard to compare with: {cause}")
        outputs = _produce(session, calls)
        own = _against_pin(algorithm, calls, outputs, _counted(session, outputs))
        return dataclasses.replace(own, details={"reference": "does not give the pinned SHA-256"})

    records = [standard.records[index] for index in chosen]
    outputs = session.attempt(as_stated(records))
    cases = _counted(session, outputs)
    if whole and pinned:
        return _against_pin(algorithm, calls, outputs, cases)
    summary = f"{cases} records" if whole else f"a sample of {cases} of the {len(calls)} records"
    standing = "whose whole file gives the pinned SHA-256" if pinned else "as no SHA-256 is pinned"
    return Evidence(
        Status.PASS,
        f"{summary} match the reference C, {standing}",
        records,
        details={} if whole else {"sample": f"spread evenly over Count 1..{chosen[-1] + 1}"},
        data={"cases": cases, "sampled_from": None if whole else len(calls)},
    )
