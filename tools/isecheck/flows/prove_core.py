"""Proves a unit, and then checks it inside a core."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass

from isecheck.backends.core import CannotAttach
from isecheck.flows import prove
from isecheck.readers.cores import CORES
from isecheck.records.check import Check, RunStatus, Status, outcome
from isecheck.records.ise import Ise
from isecheck.runtime.jobs import Job, Settings
from isecheck.stages.prove_core.job import CoreJob

__all__ = ["FORMAL_CORES", "jobs_for"]

FORMAL_CORES = [name for name, core in CORES.items() if core.formal]


@dataclass(frozen=True)
class UnitThenCoreJob(Job):
    """The unit's own proof comes first, since the check of the core leans on it if it passes."""

    core: CoreJob
    # The jobs of that proof, once the core is known to take the unit, and then their checks.
    first: tuple[Job, ...] = ()
    proofs: tuple[Check, ...] | None = None

    def expected_checks(self) -> list[Check]:
        return self.core.expected_checks()

    def cost(self) -> float:
        return self.core.cost()

    def needs(self) -> Sequence[Job]:
        return self.first

    def given(self, results: Sequence[Sequence[Check]]) -> Job:
        return UnitThenCoreJob(self.core, proofs=tuple(check for checks in results for check in checks))

    def run(self, settings: Settings) -> Sequence[Check | Job]:
        try:
            self.core.latency()
        except CannotAttach as obstacle:
            return [
                check.verdict(Status.SKIPPED, str(obstacle), assumptions=())
                for check in self.expected_checks()
            ]
        if self.proofs is None:
            return [dataclasses.replace(self, first=tuple(prove.jobs_for(self.core.ise)))]
        return [*self.proofs, dataclasses.replace(self.core, abstract=outcome(self.proofs) is RunStatus.PASS)]


def jobs_for(ise: Ise, core: str, depth: int | None = None) -> list[Job]:
    """The unit's proof, and the check named after the core. That is `skipped` if the core cannot host it."""
    return [UnitThenCoreJob(CoreJob(ise, core, depth))]
