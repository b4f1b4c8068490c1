"""What `verify` runs after the proofs."""

from dataclasses import dataclass

from isecheck.records.check import Check, Status
from isecheck.records.ise import Ise
from isecheck.runtime.jobs import Job, Settings
from isecheck.stages import archtest, fuzz, kat
from isecheck.stages.cosimulation import CosimulationJob

__all__ = ["jobs_on_the_core"]


@dataclass(frozen=True)
class _NoKernelsJob(Job):
    """Keeps a stage that has nothing to run from passing unnoticed."""

    stage: str
    ise: str

    def expected_checks(self) -> list[Check]:
        return [Check(self.stage, "algorithms", self.ise)]

    def run(self, settings: Settings) -> list[Check]:
        reason = "no kernel uses this ISE"
        return [check.verdict(Status.SKIPPED, reason, data={"cases": 0}) for check in self.expected_checks()]


def jobs_on_the_core(ise: Ise) -> list[Job]:
    return [
        CosimulationJob(ise),
        *archtest.jobs_for(ise),
        *(kat.jobs_for(ise) or [_NoKernelsJob("kat", ise.name)]),
        *(fuzz.jobs_for(ise) or [_NoKernelsJob("fuzz", ise.name)]),
    ]
