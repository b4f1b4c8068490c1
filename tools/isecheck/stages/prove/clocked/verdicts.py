"""Joins the three proofs of a unit with a clock into one verdict for each check."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass

from isecheck.backends import sail
from isecheck.backends.netlist import transition
from isecheck.errors import ToolError, ToolTimeout
from isecheck.records.check import Check, Status
from isecheck.records.ise import Ise, Unit
from isecheck.runtime.jobs import Job, Settings
from isecheck.stages.prove.clocked.answers import prove_answers
from isecheck.stages.prove.clocked.failures import failed, with_cycles
from isecheck.stages.prove.clocked.handshake import prove_claim, prove_handshake
from isecheck.stages.prove.clocked.survey import MAX_LATENCY, LatencySurvey, survey
from isecheck.stages.prove.clocked.tasks import Finding, Workbench
from isecheck.stages.prove.combinational import DEFAULT_SECONDS, prove_combinational

__all__ = ["prove_clocked"]


def _joined(alone: Check, clocked: Check) -> Check:
    """`alone` is the verdict on a lone request, and `clocked` the one on all that a clock adds."""
    if clocked.status is Status.PROVED:
        return dataclasses.replace(alone, files={**clocked.files, **alone.files})
    if clocked.status is Status.FAIL or alone.passed:
        return dataclasses.replace(clocked, assumptions=alone.assumptions)
    return alone


@dataclass(frozen=True)
class _JoinedJob(Job):
    """A part of the proof of a lone request, whose verdict is not yet the whole."""

    alone: Job
    clocked: Check
    ise: Ise
    unit: Unit
    cycles: int

    def expected_checks(self) -> Sequence[Check]:
        return self.alone.expected_checks()

    def _join(self, alone: Check | Job, settings: Settings) -> Check | Job:
        if isinstance(alone, Job):
            return dataclasses.replace(self, alone=alone)
        if alone.status is Status.FAIL and alone.name != "decode" and "counterexample" in alone.data:
            alone = with_cycles(
                alone, sail.table(self.ise), transition.step_of(self.unit), self.cycles, settings
            )
        return _joined(alone, self.clocked)

    def run(self, settings: Settings) -> list[Check | Job]:
        return [self._join(result, settings) for result in self.alone.run(settings)]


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


def _findings(bench: Workbench, surveyed: LatencySurvey, ise: Ise) -> list[Finding]:
    handshake = prove_handshake(bench, surveyed)
    if handshake.refutation:
        return [handshake]
    if not surveyed.partitions:
        return [handshake, Finding(handshake.config, depth=0, reason="it claims none of the sampled words")]
    if surveyed.cycles is None:
        raise ToolError(f"a request takes more than the limit of {MAX_LATENCY} cycles")
    return [handshake, prove_answers(bench, surveyed, sail.table(ise))]


def prove_clocked(
    ise: Ise, unit: Unit, checks: Sequence[Check], folder: str, settings: Settings
) -> list[Check | Job]:
    """`checks` has a check for each instruction, then that of the decoder."""
    step = transition.step_of(unit)
    surveyed = survey(step, sail.table(ise))
    cycles = surveyed.cycles or 1
    bench = Workbench(step, cycles, settings.out / folder / "clocked", settings.seconds(DEFAULT_SECONDS))

    claim = prove_claim(bench, surveyed)
    if claim.refutation:
        return [*failed(checks, ise, claim, settings)]
    try:
        clocked = _verdicts(checks[:-1], ise, [claim, *_findings(bench, surveyed, ise)], settings)
    except (ToolError, ToolTimeout) as error:
        # The decoder may yet be proved, and a lone answer refuted.
        status = Status.TIMEOUT if isinstance(error, ToolTimeout) else Status.ERROR
        summary, _, output = str(error).partition("\n")
        clocked = [
            c.verdict(status, summary, details={"output": output} if output else {}) for c in checks[:-1]
        ]
    clocked += _verdicts(checks[-1:], ise, [claim], settings)

    def join(alone: Check | Job, verdict: Check) -> Check | Job:
        if verdict.status is Status.FAIL or (surveyed.cycles is None and verdict.name != "decode"):
            return verdict
        return (
            _joined(alone, verdict)
            if isinstance(alone, Check)
            else _JoinedJob(alone, verdict, ise, unit, cycles)
        )

    lone = prove_combinational(ise, transition.lone_run(unit, cycles), checks, folder, settings)
    return [join(*pair) for pair in zip(lone, clocked, strict=True)]
