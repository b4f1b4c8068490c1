"""Runs jobs on the workers of a Dask scheduler."""

import itertools
import pickle
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from isecheck.errors import InputError, SetupError, ToolError, ToolKilled
from isecheck.records.check import Check, Status
from isecheck.runtime import process, progress
from isecheck.runtime.jobs import worker
from isecheck.runtime.jobs.bundle import pack
from isecheck.runtime.jobs.evidence import MARKER, claim
from isecheck.runtime.jobs.job import Job, Settings
from isecheck.runtime.jobs.verdicts import title, unanswered

__all__ = ["JOBS_IN_FLIGHT", "Cluster", "connect"]

# Each is a waiting thread here. How many run at once is up to the cluster.
JOBS_IN_FLIGHT = 256
_CONNECT_SECONDS = 10
_POLL_SECONDS = 1
# A batch system may take this long to start or replace a worker.
_NO_WORKER_SECONDS = 600.0
# The files of a job's snapshots.
_FilesOf = Callable[[Job], Sequence[Path]]


class Cluster:
    def __init__(self, client: Any, files_of: _FilesOf) -> None:
        self._client, self._files_of = client, files_of
        self._lock = threading.Lock()
        self._order = itertools.count()
        self._versions: dict[str, set[str]] = {}
        self._last_look = self._last_worker = time.monotonic()
        self._told = False

    def tool_versions(self) -> dict[str, str]:
        """Where workers differ, all of their versions."""
        return {name: ", ".join(sorted(versions)) for name, versions in self._versions.items()}

    def _require_workers(self, patience: float) -> None:
        with self._lock:
            if self._client.status != "running":
                raise ToolError("the connection to the Dask scheduler was lost")
            if time.monotonic() - self._last_look >= _POLL_SECONDS:
                self._last_look = time.monotonic()
                if self._client.nthreads():
                    self._last_worker = self._last_look
                elif not self._told:
                    self._told = True
                    progress.note(f"waiting up to {patience:g} s for a Dask worker")
            if self._last_look - self._last_worker > patience:
                raise ToolError(f"the Dask scheduler has had no worker for {patience:g} s")

    def _ask(self, job: Job, settings: Settings) -> worker.WorkerReply:
        from distributed import KilledWorker

        priority = -next(self._order)
        asked = worker.request(pack(job, self._files_of(job)), settings)
        task = self._client.submit(worker.serve, asked, pure=False, priority=priority, fifo_timeout="1 day")
        done = threading.Event()
        task.add_done_callback(lambda _: done.set())
        try:
            while not done.wait(_POLL_SECONDS):
                if process.is_stopping():
                    raise ToolKilled("the run was stopped")
                self._require_workers(settings.seconds(_NO_WORKER_SECONDS))
            reply: worker.WorkerReply = pickle.loads(task.result())
        except KilledWorker as error:
            raise ToolError("each Dask worker that took this job died") from error
        except CancelledError as error:
            raise ToolError("the Dask scheduler dropped this job") from error
        finally:
            task.release()
        return reply

    def _unload(self, reply: worker.WorkerReply, settings: Settings) -> None:
        out = settings.out
        for name in reply.evidence:
            if Path(name).is_absolute() or ".." in Path(name).parts:
                raise ToolError(f"a Dask worker sent {name}, which is outside the output folder")
        with self._lock:
            for name, version in reply.tools.items():
                self._versions.setdefault(name, set()).add(version)
            for name in reply.evidence:
                if Path(name).name == MARKER:
                    claim((out / name).parent, settings)
            for name, content in reply.evidence.items():
                (out / name).parent.mkdir(parents=True, exist_ok=True)
                (out / name).write_bytes(content)

    def execute(self, job: Job, settings: Settings) -> Sequence[Check]:
        """The checks of the job and of all its descendants."""
        try:
            with progress.doing(title(job)):
                reply = self._ask(job, settings)
            if reply.refusal:
                raise reply.refusal
            self._unload(reply, settings)
            return reply.checks
        except (InputError, SetupError) as error:
            if not settings.keep_going:
                raise
            message = str(error)
        except (ToolError, OSError) as error:
            message = str(error)
        except Exception as error:
            message = f"Dask could not run the job; do the workers have this isecheck?\n{error!r}"
        return unanswered(job, Status.ERROR, message)


@contextmanager
def connect(address: str, settings: Settings, files_of: _FilesOf = lambda job: ()) -> Iterator[Cluster]:
    try:
        from distributed import Client
    except ImportError as error:
        raise SetupError('--scheduler needs Dask: pip install "isecheck[dask]"') from error
    # Given no address, Dask would start a cluster of its own.
    if not address.strip():
        raise InputError("--scheduler: wants an address such as tcp://HOST:8786")
    seconds = min(settings.seconds(_CONNECT_SECONDS), _CONNECT_SECONDS)
    try:
        client = Client(address, timeout=seconds, set_as_default=False)  # type: ignore[no-untyped-call]
    except (ValueError, TypeError) as error:
        raise InputError(f'--scheduler: "{address}" is no address like tcp://HOST:8786: {error}') from error
    except (OSError, RuntimeError) as error:
        raise SetupError(f"--scheduler: cannot reach a Dask scheduler at {address}: {error}") from error
    try:
        yield Cluster(client, files_of)
    finally:
        with suppress(OSError):
            client.close()  # type: ignore[no-untyped-call]
