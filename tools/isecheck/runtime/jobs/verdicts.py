"""Runs one job: from the cache if it can, and never letting a fault look like a verdict."""

import dataclasses
import functools
import json
import shutil
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from isecheck.errors import InputError, SetupError, ToolError, ToolTimeout
from isecheck.records.check import Check, Status
from isecheck.runtime import cache, progress
from isecheck.runtime.jobs.evidence import claim
from isecheck.runtime.jobs.installation import verdict_code
from isecheck.runtime.jobs.job import Job, Settings

__all__ = ["execute", "title", "unanswered"]

_KIND = "verdicts"
_gathering = threading.Lock()


@dataclass(eq=False)
class _Gathered:
    """The results of a job that has split. Without them, each run would repeat its work up to the split."""

    job: Job
    key: str
    folder: Path | None
    results: list[Check | Job]

    def settle(self, ended: Job, results: Sequence[Check | Job]) -> None:
        """Put a follow-up's results in its place, and keep the whole once no job is left."""
        with _gathering:
            self.results = [new for one in self.results for new in (results if one is ended else [one])]
            is_whole = all(isinstance(result, Check) for result in self.results)
        if is_whole:
            _keep(self.job, self.key, self.results, self.folder)


@dataclass(frozen=True)
class _FollowUp(Job):
    """It may work on files that its parent wrote before an input was edited, so it has both keys."""

    job: Job
    parent_key: str
    gathered: _Gathered | None = dataclasses.field(default=None, compare=False)

    def expected_checks(self) -> Sequence[Check]:
        return self.job.expected_checks()

    def run(self, settings: Settings) -> Sequence[Check | Job]:
        return self.job.run(settings)

    def needs(self) -> Sequence[Job]:
        return self.job.needs()

    def given(self, results: Sequence[Sequence[Check]]) -> Job:
        follow_up = dataclasses.replace(self, job=self.job.given(results))
        if self.gathered:
            self.gathered.settle(self, [follow_up])
        return follow_up

    def inputs(self) -> object | None:
        inputs = self.job.inputs()
        return None if inputs is None else (self.parent_key, type(self.job).__qualname__, inputs)

    def folder(self) -> str | None:
        return self.job.folder()

    def cost(self) -> float:
        return self.job.cost()


def _key(job: Job) -> str | None:
    inputs = job.inputs()
    if inputs is None:
        return None
    return cache.digest(verdict_code(), type(job).__qualname__, job.expected_checks(), inputs)


def _restore(entry: Path, folder: Path | None) -> list[Check]:
    if folder and (entry / "files").is_dir():
        shutil.copytree(entry / "files", folder, dirs_exist_ok=True)
    stored = json.loads((entry / "checks.json").read_bytes())
    return [dataclasses.replace(Check.from_json(check), cached=True) for check in stored]


def _store(checks: Sequence[Check], folder: Path | None, entry: Path) -> None:
    (entry / "checks.json").write_text(json.dumps([check.to_json() for check in checks]))
    if folder and folder.is_dir():
        shutil.copytree(folder, entry / "files")


@functools.cache
def _warn_once(cause: str) -> None:
    progress.note(f"verdicts are not being cached: {cause}")


def _keep(job: Job, key: str, results: Sequence[Check | Job], folder: Path | None) -> None:
    """Only good news is kept. A failure is found again, with files and commands that fit the new run."""
    checks = [result for result in results if isinstance(result, Check)]
    if any(check.status is Status.FAIL for check in checks):
        cache.withdraw(_KIND, key)
    passed = [check for check in checks if check.passed or check.status is Status.SKIPPED]
    if not passed or len(passed) != len(results):
        return
    try:
        # A file that was edited while the job ran may not be the one that it read.
        if key == _key(job):
            cache.build(_KIND, key, functools.partial(_store, passed, folder))
    except (InputError, SetupError, ToolError, OSError) as error:
        _warn_once(str(error).partition("\n")[0])


def _run_or_restore(job: Job, settings: Settings) -> Sequence[Check | Job]:
    if job.needs():
        raise RuntimeError("a job was started before the jobs that it needs")
    folder = settings.out / name if (name := job.folder()) else None
    if folder:
        claim(folder, settings)
    key = _key(job)
    results = _results(job, key, folder, settings)
    if isinstance(job, _FollowUp) and (gathered := job.gathered):
        results = _followed(results, key or job.parent_key, gathered)
        gathered.settle(job, results)
    elif key and any(isinstance(result, Job) for result in results):
        gathered = _Gathered(job, key, folder, []) if job.covers_follow_ups else None
        results = _followed(results, key, gathered)
        if gathered:
            gathered.results = list(results)
    return results


def _followed(results: Sequence[Check | Job], key: str, gathered: _Gathered | None) -> list[Check | Job]:
    return [_FollowUp(result, key, gathered) if isinstance(result, Job) else result for result in results]


def _results(job: Job, key: str | None, folder: Path | None, settings: Settings) -> Sequence[Check | Job]:
    if key and settings.use_cache and (entry := cache.find(_KIND, key)):
        with suppress(FileNotFoundError):
            return _restore(entry, folder)

    start = time.monotonic()
    results = job.run(settings)
    share = (time.monotonic() - start) / max(len(results), 1)
    results = [
        dataclasses.replace(r, seconds=share) if isinstance(r, Check) and not r.seconds else r
        for r in results
    ]
    if key:
        _keep(job, key, results, folder)
    return results


def unanswered(job: Job, status: Status, message: str, seconds: float = 0.0) -> list[Check]:
    """The job's checks with no verdict. There is always one, so that the run cannot pass without it."""
    checks: Sequence[Check] = ()
    with suppress(Exception):
        checks = job.expected_checks()
    if not checks:
        checks = [Check(job.stage, "all", getattr(getattr(job, "ise", None), "name", None))]
    return [dataclasses.replace(check.with_error(status, message), seconds=seconds) for check in checks]


def title(job: Job) -> str:
    """The folder comes first, since naming the checks of a job that has one may need a build."""
    if folder := job.folder():
        return folder.replace("/", " ")
    checks = job.expected_checks()
    if len(checks) == 1:
        return checks[0].title
    return " ".join(dict.fromkeys(word for check in checks for word in (check.ise, check.stage) if word))


def execute(job: Job, settings: Settings) -> Sequence[Check | Job]:
    start = time.monotonic()
    try:
        with progress.doing(title(job)):
            return _run_or_restore(job, settings)
    except (InputError, SetupError) as error:
        if not settings.keep_going:
            raise
        status, message = Status.ERROR, str(error)
    except ToolTimeout as error:
        status, message = Status.TIMEOUT, str(error)
    except (ToolError, OSError) as error:
        status, message = Status.ERROR, str(error)
    except MemoryError:
        status, message = Status.ERROR, "isecheck ran out of memory"
    except Exception as error:
        status, message = Status.ERROR, f"internal error: {error!r}"
    return unanswered(job, status, message, time.monotonic() - start)
