"""The folder of fuzz cases that once failed, each of which runs again every night."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from isecheck.errors import InputError
from isecheck.flows.nightly.apart import Apart
from isecheck.readers.algorithm import implementations_for
from isecheck.readers.case import read_case, saved_names
from isecheck.records.algorithm import Target
from isecheck.records.check import Check, Status
from isecheck.records.ise import Ise
from isecheck.resources import shown
from isecheck.runtime import cache
from isecheck.runtime.jobs import Job, Settings
from isecheck.stages.fuzz import FuzzJob

__all__ = ["keep_cases", "saved_jobs"]

_NAME_DIGITS = 12
_SAVING = ("fuzz", "equiv")


@dataclass(frozen=True)
class _UnusableCaseJob(Job):
    """One bad file must not cost the night's other results."""

    check: Check

    def expected_checks(self) -> list[Check]:
        return [self.check]

    def run(self, settings: Settings) -> list[Check]:
        return [self.check]


def _job(ise: Ise, targets: Sequence[Target], file: Path) -> Job:
    check = Check("fuzz", f"saved/{file.stem}", ise.name, data={"cases": 0})
    try:
        algorithm, name = saved_names(file)
        for target in targets:
            if (target.algorithm.name, target.implementation.name) == (algorithm, name):
                job = FuzzJob(target, saved=(read_case(file, target.algorithm), file))
                return Apart(job, f"saved-cases/{file.stem}", name_prefix=f"{check.name}/")
    except InputError as error:
        return _UnusableCaseJob(check.verdict(Status.ERROR, str(error)))
    reason = f'{shown(file)} is for "{name}" of {algorithm}, which this ISE no longer has'
    return _UnusableCaseJob(check.verdict(Status.SKIPPED, reason))


def saved_jobs(ise: Ise, corpus: Path) -> list[Job]:
    targets = [Target(one, ise) for one in implementations_for(ise)]
    return [_job(ise, targets, file) for file in sorted((corpus / ise.name).glob("*.json"))]


def keep_cases(checks: Sequence[Check], out: Path, corpus: Path) -> None:
    """Add the case of each failed check of `fuzz` or `equiv`, named by its content."""
    for check in checks:
        if check.stage in _SAVING and check.status is Status.FAIL and check.ise and "case" in check.files:
            case = out / check.files["case"]
            stem, content = cache.file_digest(case)[:_NAME_DIGITS], case.read_bytes()
            kept = corpus / check.ise / f"{stem}.json"
            # The user may have edited an earlier copy.
            while os.path.lexists(kept) and not (kept.is_file() and kept.read_bytes() == content):
                kept = kept.with_stem(f"{kept.stem}-again")
            kept.parent.mkdir(parents=True, exist_ok=True)
            partial = kept.with_suffix(f".{os.getpid()}.partial")
            partial.write_bytes(content)
            partial.replace(kept)
