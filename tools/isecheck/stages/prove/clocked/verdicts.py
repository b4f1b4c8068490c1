"""Joins the three proofs of a unit with a clock into one verdict for each check."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from isecheck.backends import sail, transition
from isecheck.jobs import Job, Settings
from isecheck.records.check import Check, Status
from isecheck.records.ise import Ise, Unit
from isecheck.stages.prove.clocked.answers import prove_answers
from isecheck.stages.prove.clocked.failures import failed
from isecheck.stages.prove.clocked.handshake import prove_handshake
from isecheck.stages.prove.clocked.survey import MAX_LATENCY, survey
from isecheck.stages.prove.clocked.tasks import Finding, Workbench
from isecheck.stages.prove.combinational import DEFAULT_SECONDS, prove_combinational

__all__ = ["prove_clocked"]


def _joined(alone: Check, clocked: Check) -> Check:
    """`alone` is the verdict on a lone request, and `clocked` the one on all that a clock adds."""
    if clocked.status is Status.PROVED:
        return dataclasses.replace(alone, files={**alone.files, **clocked.files})
    if clocked.status is Status.FAIL or alone.passed:
        return dataclasses.replace(clocked, assumptions=alone.assumptions, seconds=alone.seconds)
    return alone


@dataclass(frozen=True)
class _JoinedJob(Job):
    """A part of the proof of a lone request, whose verdict is not yet the whole."""

    alone: Job
    clocked: Check

    def owed(self) -> Sequence[Check]:
        return self.alone.owed()

    def run(self, settings: Settings) -> list[Check | Job]:
        return [_join(result, self.clocked) for result in self.alone.run(settings)]


def _join(alone: Check | Job, clocked: Check) -> Check | Job:
    if isinstance(alone, Check):
        return _joined(alone, clocked)
    return clocked if clocked.status is Status.FAIL else _JoinedJob(alone, clocked)


def _verdicts(
    checks: Sequence[Check], ise: Ise, findings: Sequence[Finding], settings: Settings
) -> list[Check]:
    for finding in findings:
        if finding.refutation:
            return failed(checks, ise, finding, settings)
    files = {f.config.stem: str(f.config.relative_to(settings.out)) for f in findings}
    bounds = sorted((f.depth, f.reason) for f in findings if f.depth is not None)
    if not bounds:
        return [check.verdict(Status.PROVED, files=files) for check in checks]
    depth, reason = bounds[0]
    summary = f"no fault within {depth} cycles of reset, but no proof: {reason}"
    return [c.verdict(Status.BOUNDED, summary, files=files, data={**c.data, "depth": depth}) for c in checks]


def prove_clocked(
    ise: Ise, unit: Unit, owed: Sequence[Check], folder: str, settings: Settings
) -> list[Check | Job]:
    """`owed` has a check for each instruction, then that of the decoder."""
    table, step = sail.table(ise), transition.step_of(unit)
    surveyed = survey(step, table)
    cycles = surveyed.cycles or 1
    bench = Workbench(step, cycles, settings.out / Path(folder, "clocked"), settings.seconds(DEFAULT_SECONDS))

    claim, handshake = prove_handshake(bench, surveyed)
    findings = [claim, handshake]
    if not handshake.refutation:
        if surveyed.cycles is None:
            reason = f"a request takes more than the limit of {MAX_LATENCY} cycles"
            findings.append(Finding(handshake.config, depth=0, reason=reason))
        elif surveyed.partitions:
            findings.append(prove_answers(bench, surveyed, table))

    *instructions, decode = owed
    if claim.refutation:
        return [*failed(owed, ise, claim, settings)]
    clocked = [
        *_verdicts(instructions, ise, findings, settings),
        *_verdicts([decode], ise, [claim], settings),
    ]
    has_answers = surveyed.cycles is not None and not handshake.refutation
    alone = prove_combinational(
        ise, transition.lone_run(unit, cycles if has_answers else 1), owed, folder, settings
    )
    if not has_answers:
        return [*clocked[:-1], _join(alone[-1], clocked[-1])]
    return [_join(*pair) for pair in zip(alone, clocked, strict=True)]
