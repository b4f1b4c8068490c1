"""What `verify` runs after the proofs."""

from dataclasses import dataclass

from isecheck.records.check import Check, Status
from isecheck.records.ise import Ise
from isecheck.runtime.jobs import Job, Settings
from isecheck.stages import archtest, equiv, fuzz, kat
from isecheck.stages.cosimulation import CosimulationJob

__all__ = ["jobs_on_the_core"]


@dataclass(frozen=True)
class _NoKernelsJob(Job):
    """Keeps a stage that has nothing to run from passing unnoticed."""

    check: Check

    def expected_checks(self) -> list[Check]:
        return [self.check]

    def run(self, settings: Settings) -> list[Check]:
        return [self.check.verdict(Status.SKIPPED, "no kernel uses this ISE", data={"cases": 0})]


def jobs_on_the_core(ise: Ise) -> list[Job]:
    return [
        CosimulationJob(ise),
        *archtest.jobs_for(ise),
        *(kat.jobs_for(ise) or [_NoKernelsJob(Check("kat", "algorithms", ise.name))]),
        *(fuzz.jobs_for(ise) or [_NoKernelsJob(Check("fuzz", "algorithms", ise.name))]),
        *equiv.jobs_for(ise),
    ]
