"""Joins the verdict on a single request with the one on all that a clock adds."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass

from isecheck.backends.formal import Bounded, ProofDir, TaskOutcome
from isecheck.backends.netlist import transition
from isecheck.records.check import Check, Status
from isecheck.records.ise import Ise, Unit
from isecheck.runtime.jobs import Job, Settings
from isecheck.stages.prove.clocked.failures import with_cycles
from isecheck.stages.prove.combinational import prove_combinational

__all__ = ["concluded", "with_result", "with_single_request"]


def concluded(checks: Sequence[Check], outcomes: Sequence[TaskOutcome], proof: ProofDir) -> list[Check]:
    """The verdicts that rest on these outcomes, none of which refutes them."""
    for outcome in outcomes:
        checks = [proof.attach(check, outcome.config.stem, outcome.config) for check in checks]
    bounds = sorted((o.depth, o.reason) for o in outcomes if isinstance(o, Bounded))
    if not bounds:
        return [check.verdict(Status.PROVED) for check in checks]
    depth, reason = bounds[0]
    summary = f"no fault within {depth} cycles of reset, but no proof: {reason}"
    return [check.verdict(Status.BOUNDED, summary, data={**check.data, "depth": depth}) for check in checks]


def with_result(failure: Check, alone: Check, traffic: str = "a single request") -> Check:
    """A broken rule says nothing of the datapath, so the verdict on that is told too."""
    lines = [f"{alone.status} for {traffic} with no stall" + f": {alone.summary}" * bool(alone.summary)]
    data = {**failure.data, "single_request": str(alone.status)}
    if alone.status is Status.FAIL:
        lines += [f"{label:<11}  {text}" for label, text in alone.details.items() if label != "cycles"]
        data["single_request_counterexample"] = alone.data.get("counterexample")
    details = {**failure.details, "result": "\n".join(lines)}
    return dataclasses.replace(failure, details=details, data=data)


def _joined(alone: Check, clocked: Check, *, is_result: bool) -> Check:
    if clocked.status is Status.PROVED:
        return dataclasses.replace(
            alone, files={**clocked.files, **alone.files}, data={**clocked.data, **alone.data}
        )
    if clocked.status is Status.FAIL and is_result:
        clocked = with_result(clocked, alone)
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
        is_shown = self.cycles and alone.status is Status.FAIL and self.clocked.status is not Status.FAIL
        if self.cycles and is_shown and "counterexample" in alone.data:
            alone = with_cycles(alone, self.ise, transition.step_of(self.unit), self.cycles, settings)
        return _joined(alone, self.clocked, is_result=self.cycles is not None)

    def run(self, settings: Settings) -> list[Check | Job]:
        return [self._join(result, settings) for result in self.alone.run(settings)]


def with_single_request(
    ise: Ise,
    unit: Unit,
    cycles: int | None,
    checks: Sequence[tuple[Check, Check]],
    folder: str,
    settings: Settings,
) -> tuple[Sequence[Check | Job], Check | Job]:
    """`checks` has each check beside its verdict with a clock, and the decoder's last.

    `cycles` is None if a single request is not answered, and then no result can be checked.
    """
    *instructions, (decode, clocked_decode) = checks

    def join(alone: Check | Job, verdict: Check, cycles: int | None) -> Check | Job:
        if isinstance(alone, Check):
            return _joined(alone, verdict, is_result=cycles is not None)
        return _JoinedJob(alone, verdict, ise, unit, cycles)

    unrolled = transition.single_request(unit, cycles or 1)
    single, single_decode = prove_combinational(
        ise, unrolled, [check for check, _ in instructions], decode, folder, settings
    )
    joined = [
        join(alone, verdict, cycles) if cycles else verdict
        for alone, (_, verdict) in zip(single, instructions, strict=True)
    ]
    return joined, join(single_decode, clocked_decode, None)
