"""The proof of a unit, with the further properties that its manifest asks for."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass

from isecheck.records.check import Check, Status
from isecheck.records.ise import Ise
from isecheck.runtime.jobs import Job, Settings
from isecheck.stages.properties import MaskJob, NoOverwriteJob, RoundTripJob
from isecheck.stages.prove import ProveJob

__all__ = ["jobs_for"]


@dataclass(frozen=True)
class _MaskedJob(Job):
    """That the unit masks what it sends to memory follows from its own proof, and from that of the mask."""

    ise: Ise
    first: tuple[Job, ...]
    then: NoOverwriteJob
    # What became of `first`, which is then empty.
    checks: tuple[Check, ...] = ()
    stage = "prove"

    def expected_checks(self) -> list[Check]:
        return [*self.checks, *(check for job in (*self.first, self.then) for check in job.expected_checks())]

    def cost(self) -> float:
        return sum(job.cost() for job in (*self.first, self.then))

    def needs(self) -> Sequence[Job]:
        return self.first

    def given(self, results: Sequence[Sequence[Check]]) -> Job:
        return dataclasses.replace(self, first=(), checks=tuple(c for checks in results for c in checks))

    def run(self, settings: Settings) -> Sequence[Check | Job]:
        assert not self.first
        unproved = tuple(c.name for c in self.checks if not c.passed and c.status is not Status.SKIPPED)
        return [*self.checks, dataclasses.replace(self.then, unproved=unproved)]


def jobs_for(ise: Ise) -> list[Job]:
    trip, promise = ise.properties.round_trip, ise.properties.no_overwrite
    jobs: list[Job] = [ProveJob(ise)]
    if promise and promise.masked and trip:
        jobs = [_MaskedJob(ise, (*jobs, MaskJob(ise, trip)), NoOverwriteJob(ise, promise))]
    elif promise:
        jobs.append(NoOverwriteJob(ise, promise))
    return [*jobs, RoundTripJob(ise, trip)] if trip else jobs
