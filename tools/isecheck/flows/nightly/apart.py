"""Lets jobs share a run although they would write the same folders or name the same checks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from isecheck.records.check import Check
from isecheck.runtime.jobs import Job, Settings
from isecheck.runtime.jobs.verdicts import execute

__all__ = ["Apart"]


@dataclass(frozen=True)
class Apart(Job):
    job: Job
    # Takes the place of the output folder, and lies under it.
    subfolder: str
    name_prefix: str = ""
    # Leaves out the proof of the unit, which another job reports.
    core_only: bool = False
    # Its checks go to a job in the same subfolder, and are renamed only when that job reports them.
    is_needed: bool = False
    stage = "nightly"

    def _own(self, check: Check) -> Check:
        if self.is_needed:
            return check
        files = {label: f"{self.subfolder}/{path}" for label, path in check.files.items()}
        details = dict(check.details)
        for label, path in check.files.items():
            details = {key: text.replace(f" {path}", f" {files[label]}") for key, text in details.items()}
        return replace(check, name=self.name_prefix + check.name, files=files, details=details)

    def expected_checks(self) -> list[Check]:
        return [self._own(check) for check in self.job.expected_checks()]

    def cost(self) -> float:
        return self.job.cost()

    def needs(self) -> list[Job]:
        return [Apart(job, self.subfolder, is_needed=True) for job in self.job.needs()]

    def given(self, results: Sequence[Sequence[Check]]) -> Job:
        return replace(self, job=self.job.given(results))

    def run(self, settings: Settings) -> Sequence[Check | Job]:
        results = execute(self.job, replace(settings, out=settings.out / self.subfolder))
        return [
            replace(self, job=result) if isinstance(result, Job) else self._own(result)
            for result in results
            if isinstance(result, Job) or result.core or not self.core_only
        ]
