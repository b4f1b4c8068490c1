"""Puts the jobs of the properties after the proof of the unit."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass

from isecheck.records.check import Check, Status
from isecheck.records.ise import Ise
from isecheck.runtime.jobs import Job, Settings, run_jobs
from isecheck.stages.properties.no_overwrite import NoOverwriteJob
from isecheck.stages.properties.round_trip import MaskJob, RoundTripJob

__all__ = ["with_properties"]


@dataclass(frozen=True)
class _MaskedJob(Job):
    """That the unit masks what it sends to memory follows from its own proof, and from that of the mask."""

    ise: Ise
    first: tuple[Job, ...]
    then: NoOverwriteJob

    def expected_checks(self) -> list[Check]:
        return [check for job in (*self.first, self.then) for check in job.expected_checks()]

    def cost(self) -> float:
        return sum(job.cost() for job in (*self.first, self.then))

    def run(self, settings: Settings) -> Sequence[Check | Job]:
        checks = run_jobs(self.first, dataclasses.replace(settings, workers=1))
        unproved = tuple(
            check.name for check in checks if not check.passed and check.status is not Status.SKIPPED
        )
        return [*checks, dataclasses.replace(self.then, unproved=unproved)]


def with_properties(ise: Ise, unit_proof: Job) -> list[Job]:
    trip, promise = ise.properties.round_trip, ise.properties.no_overwrite
    jobs = [unit_proof]
    if promise and promise.masked and trip:
        jobs = [_MaskedJob(ise, (unit_proof, MaskJob(ise, trip)), NoOverwriteJob(ise, promise))]
    elif promise:
        jobs.append(NoOverwriteJob(ise, promise))
    return [*jobs, RoundTripJob(ise, trip)] if trip else jobs
