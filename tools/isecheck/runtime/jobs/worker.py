"""The side of a Dask worker: one job and all its descendants, in a process of their own.

That process has its own working folder, can be ended alone, and ends its tools if the worker dies.
"""

import dataclasses
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from isecheck.errors import InputError, SetupError
from isecheck.records.check import Check
from isecheck.resources import cache_folder, tools_folder
from isecheck.runtime import cache, process, toolchain
from isecheck.runtime.jobs.bundle import JobBundle
from isecheck.runtime.jobs.installation import installation
from isecheck.runtime.jobs.job import Settings
from isecheck.runtime.jobs.runner import run_jobs

__all__ = ["WorkerReply", "main", "request", "serve"]

# Each tool that the job starts has a limit of its own.
_NO_LIMIT = 1e9


@dataclass
class WorkerReply:
    checks: list[Check] = field(default_factory=list)
    # By path under the output folder.
    evidence: dict[str, bytes] = field(default_factory=dict)
    tools: dict[str, str] = field(default_factory=dict)
    # What would have ended a local run.
    refusal: InputError | SetupError | None = None


def request(parcel: JobBundle, settings: Settings) -> bytes:
    """The digest comes first, since another isecheck may not be able to read the rest."""
    plain = dataclasses.replace(settings, on_claim=None)
    return installation().encode() + b"\n" + pickle.dumps((parcel, plain))


def _renamed(value: Any, names: Mapping[str, str]) -> Any:
    if type(value) is str:
        for here, there in names.items():
            value = value.replace(here, there)
    elif isinstance(value, Mapping):
        return {key: _renamed(item, names) for key, item in value.items()}
    elif type(value) in (list, tuple):
        return type(value)(_renamed(item, names) for item in value)
    return value


def _answer(asked: bytes, out: Path) -> WorkerReply:
    wanted, _, packed = asked.partition(b"\n")
    if wanted != installation().encode():
        cause = "a Dask worker's isecheck differs from this one in its code or built-in files"
        return WorkerReply(refusal=SetupError(f"{cause}; install the same one on all workers"))
    parcel, settings = pickle.loads(packed)
    reply, names = WorkerReply(), {str(out): str(settings.out)}

    try:
        job, folder_names = parcel.open()
        names |= folder_names
        here = dataclasses.replace(settings, out=out, workers=1, on_claim=lambda folder: None)
        for check in run_jobs([job], here):
            fields = {f.name: getattr(check, f.name) for f in dataclasses.fields(check)}
            reply.checks.append(Check(**_renamed(fields, names)))
    except (InputError, SetupError) as error:
        kind = InputError if isinstance(error, InputError) else SetupError
        return WorkerReply(refusal=kind(_renamed(str(error), names)))
    reply.evidence = {str(path.relative_to(out)): path.read_bytes() for path in cache.files_under(out)}
    reply.tools = toolchain.used_versions()
    return reply


def main() -> None:
    """The job's process. Its arguments are the folder of the request and the worker's process id."""
    folder, worker = Path(sys.argv[1]), int(sys.argv[2])

    def end_with_the_worker() -> None:
        while os.getppid() == worker:
            time.sleep(0.5)
        os.kill(os.getpid(), signal.SIGTERM)

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    threading.Thread(target=end_with_the_worker, daemon=True).start()
    (folder / "reply").write_bytes(pickle.dumps(_answer((folder / "request").read_bytes(), folder / "out")))


def serve(asked: bytes) -> bytes:
    """The Dask task: from a request to a pickled Reply."""
    from distributed import get_worker

    worker = get_worker()
    key = worker.get_current_task()

    def abandoned() -> bool:
        # Dask does not interrupt a running task that nobody wants any more.
        task = worker.state.tasks.get(key)
        return task is None or task.state == "cancelled"

    with cache.scratch() as folder:
        (folder / "request").write_bytes(asked)
        (folder / "out").mkdir()
        places = {"ISECHECK_CACHE": cache_folder(), "ISECHECK_TOOLS": tools_folder(), "TMPDIR": folder}
        process.run(
            [sys.executable, "-P", "-m", __name__, folder, str(os.getpid())],
            env={name: str(place) for name, place in places.items()},
            timeout=_NO_LIMIT,
            abandoned=abandoned,
        )
        return (folder / "reply").read_bytes()


if __name__ == "__main__":
    # Under its own name, so that the reply's class can be unpickled elsewhere.
    from isecheck.runtime.jobs import worker as module

    module.main()
