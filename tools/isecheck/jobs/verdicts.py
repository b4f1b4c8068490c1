"""Runs one job: from the cache if it can, and never letting a fault look like a verdict."""

import dataclasses
import functools
import json
import shutil
import time
from collections.abc import Sequence
from pathlib import Path

from isecheck import cache
from isecheck.errors import InputError, SetupError, ToolError, ToolTimeout
from isecheck.jobs.job import Job, Settings
from isecheck.records.check import Check, Status
from isecheck.resources import PACKAGE, ROOT

__all__ = ["execute"]


@functools.cache
def _own_code() -> str:
    code = [path for path in cache.files_under(PACKAGE) if not path.is_relative_to(PACKAGE / "data")]
    return cache.digest(code, ROOT / "formal")


def _restore(entry: Path, folder: Path | None) -> list[Check]:
    if folder and (entry / "files").is_dir():
        shutil.copytree(entry / "files", folder, dirs_exist_ok=True)
    stored = json.loads((entry / "checks.json").read_bytes())
    return [dataclasses.replace(Check.from_json(check), cached=True) for check in stored]


def _store(checks: Sequence[Check], folder: Path | None, entry: Path) -> None:
    (entry / "checks.json").write_text(json.dumps([check.to_json() for check in checks]))
    if folder and folder.is_dir():
        shutil.copytree(folder, entry / "files")


def _run_or_restore(job: Job, settings: Settings) -> Sequence[Check | Job]:
    folder = settings.out / name if (name := job.folder()) else None
    if folder:
        shutil.rmtree(folder, ignore_errors=True)
    inputs = job.inputs()
    key = None if inputs is None else cache.digest(_own_code(), type(job).__qualname__, job.owed(), inputs)
    if key and settings.use_cache and (entry := cache.find("verdicts", key)):
        return _restore(entry, folder)

    start = time.monotonic()
    results = job.run(settings)
    share = (time.monotonic() - start) / max(len(results), 1)
    results = [
        dataclasses.replace(r, seconds=share) if isinstance(r, Check) and not r.seconds else r
        for r in results
    ]
    # Only good news is kept. A failure is found again, with files and commands that fit the new run.
    passed = [r for r in results if isinstance(r, Check) and (r.passed or r.status is Status.SKIPPED)]
    # A file that was edited while the job ran may not be the one that it read.
    if key and passed and len(passed) == len(results):
        unchanged = key == cache.digest(_own_code(), type(job).__qualname__, job.owed(), job.inputs())
        if unchanged:
            cache.build("verdicts", key, functools.partial(_store, passed, folder))
    return results


def execute(job: Job, settings: Settings) -> Sequence[Check | Job]:
    start = time.monotonic()
    try:
        return _run_or_restore(job, settings)
    except (InputError, SetupError):
        raise
    except ToolTimeout as error:
        status, message = Status.TIMEOUT, str(error)
    except (ToolError, OSError) as error:
        status, message = Status.ERROR, str(error)
    except Exception as error:
        status, message = Status.ERROR, f"internal error: {error!r}"
    summary, _, output = message.partition("\n")
    details = {"output": output} if output else {}
    seconds = time.monotonic() - start
    return [check.verdict(status, summary, details=details, seconds=seconds) for check in job.owed()]
