"""Joins the three proofs of a unit with a clock into one verdict for each check."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass

from isecheck.backends import sail
from isecheck.backends.formal import Bounded, ProofDir, Refuted, TaskOutcome
from isecheck.backends.netlist import transition
from isecheck.errors import ToolError, ToolTimeout
from isecheck.records.check import Check, Status
from isecheck.records.ise import Ise, Unit
from isecheck.runtime.jobs import Job, Settings
from isecheck.stages.prove.clocked.answers import prove_answers
from isecheck.stages.prove.clocked.design import ClockedDesign
from isecheck.stages.prove.clocked.failures import failed, with_cycles
from isecheck.stages.prove.clocked.handshake import prove_claim, prove_handshake
from isecheck.stages.prove.clocked.survey import MAX_LATENCY, LatencySurvey, survey
from isecheck.stages.prove.combinational import DEFAULT_SECONDS, prove_combinational
from isecheck.stages.prove.unproved import undecided

__all__ = ["prove_clocked"]


def _joined(alone: Check, clocked: Check) -> Check:
    """`alone` is the verdict on a single request, and `clocked` the one on all that a clock adds."""
    if clocked.status is Status.PROVED:
        return dataclasses.replace(alone, files={**clocked.files, **alone.files})
    if clocked.status is Status.FAIL or alone.passed:
        return dataclasses.replace(clocked, assumptions=alone.assumptions)
    return alone


@dataclass(frozen=True)
class _JoinedJob(Job):
    """A part of the proof of a single request, whose verdict is not yet the whole."""

    alone: Job
    clocked: Check
    ise: Ise
    unit: Unit
    # Of an instruction, whose wrong answer is shown with a clock: the cycles that it takes.
    cycles: int | None

    def expected_checks(self) -> Sequence[Check]:
        return self.alone.expected_checks()

    def _join(self, alone: Check | Job, settings: Settings) -> Check | Job:
        if isinstance(alone, Job):
            return dataclasses.replace(self, alone=alone)
        if self.cycles and alone.status is Status.FAIL and "counterexample" in alone.data:
            alone = with_cycles(alone, self.ise, transition.step_of(self.unit), self.cycles, settings)
        return _joined(alone, self.clocked)

    def run(self, settings: Settings) -> list[Check | Job]:
        return [self._join(result, settings) for result in self.alone.run(settings)]


def _verdicts(
    checks: Sequence[Check],
    ise: Ise,
    design: ClockedDesign,
    outcomes: Sequence[TaskOutcome],
    settings: Settings,
) -> list[Check]:
    for outcome in outcomes:
        if isinstance(outcome, Refuted):
            return failed(checks, ise, design, outcome)
    files = {o.config.stem: str(o.config.relative_to(settings.out)) for o in outcomes}
    bounds = sorted((o.depth, o.reason) for o in outcomes if isinstance(o, Bounded))
    if not bounds:
        return [check.verdict(Status.PROVED, files=files) for check in checks]
    depth, reason = bounds[0]
    summary = f"no fault within {depth} cycles of reset, but no proof: {reason}"
    return [c.verdict(Status.BOUNDED, summary, files=files, data={**c.data, "depth": depth}) for c in checks]


def _outcomes(design: ClockedDesign, surveyed: LatencySurvey, ise: Ise) -> list[TaskOutcome]:
    handshake = prove_handshake(design, surveyed)
    if isinstance(handshake, Refuted):
        return [handshake]
    if not surveyed.partitions:
        return [handshake, Bounded(config=handshake.config, reason="it claims none of the sampled words")]
    if surveyed.cycles is None:
        raise ToolError(f"a request takes more than the limit of {MAX_LATENCY} cycles")
    return [handshake, prove_answers(design, surveyed, sail.table(ise))]


def prove_clocked(
    ise: Ise, unit: Unit, checks: Sequence[Check], decode: Check, folder: str, settings: Settings
) -> tuple[Sequence[Check | Job], Check | Job]:
    step = transition.step_of(unit)
    surveyed = survey(step, sail.table(ise))
    cycles = surveyed.cycles or 1
    proof = ProofDir(settings.out / folder / "clocked", settings.seconds(DEFAULT_SECONDS), settings.out)
    design = ClockedDesign(step, cycles, proof)

    claim = prove_claim(design, surveyed)
    if isinstance(claim, Refuted):
        decode, *others = failed([decode, *checks], ise, design, claim, blamed=decode.name)
        return others, decode
    try:
        clocked = _verdicts(checks, ise, design, [claim, *_outcomes(design, surveyed, ise)], settings)
    except (ToolError, ToolTimeout) as error:
        # The decoder may yet be proved, and the answer to a single request refuted.
        clocked = [undecided(check, error) for check in checks]
    (clocked_decode,) = _verdicts([decode], ise, design, [claim], settings)

    def join(alone: Check | Job, verdict: Check, cycles: int | None) -> Check | Job:
        if isinstance(alone, Check):
            return _joined(alone, verdict)
        return _JoinedJob(alone, verdict, ise, unit, cycles)

    unrolled = transition.single_request(unit, cycles)
    single, single_decode = prove_combinational(ise, unrolled, checks, decode, folder, settings)
    instructions = [
        verdict if verdict.status is Status.FAIL or surveyed.cycles is None else join(alone, verdict, cycles)
        for alone, verdict in zip(single, clocked, strict=True)
    ]
    return instructions, join(single_decode, clocked_decode, None)
