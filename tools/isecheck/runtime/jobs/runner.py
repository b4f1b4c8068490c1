"""Executes jobs, longest first, and returns their checks in the order of the jobs."""

import dataclasses
import heapq
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress

from isecheck.errors import InputError
from isecheck.records.check import Check, Status
from isecheck.runtime import cache, process
from isecheck.runtime.jobs import verdicts
from isecheck.runtime.jobs.evidence import PrivateOutput
from isecheck.runtime.jobs.job import Job, Settings

__all__ = ["Execute", "run_jobs"]

Execute = Callable[[Job, Settings], Sequence[Check | Job]]
# A job's index, then its index among the results of each job that it came from.
_Place = tuple[int, ...]


def _wind_down(pool: ThreadPoolExecutor) -> None:
    while True:
        # Another Ctrl-C must not let the threads start tools again.
        with suppress(KeyboardInterrupt):
            return pool.shutdown(cancel_futures=True)


def _cut_off(job: Job, summary: str) -> list[Check]:
    checks = verdicts.unanswered(job, Status.TIMEOUT, summary)
    return [dataclasses.replace(check, data={**check.data, "not_run": True}) for check in checks]


def run_jobs(
    jobs: Iterable[Job],
    settings: Settings,
    on_check: Callable[[Check], None] = lambda check: None,
    execute: Execute = verdicts.execute,
) -> list[Check]:
    if settings.on_claim:
        return _run(jobs, settings, on_check, execute)
    with cache.scratch() as private:
        workspace = PrivateOutput(private, settings.out)

        def deliver() -> list[Check]:
            try:
                workspace.deliver()
            except (OSError, InputError) as error:
                return [Check("evidence", "files", summary=f"cannot write to {settings.out}: {error}")]
            return []

        def publish(check: Check) -> None:
            # The user may open a failure's files as soon as they are named.
            if check.files and not check.passed:
                deliver()
            on_check(workspace.published(check))

        try:
            own = dataclasses.replace(settings, out=private, on_claim=workspace.clear)
            checks = _run(jobs, own, publish, execute)
        finally:
            undelivered = deliver()
    for check in undelivered:
        on_check(check)
    return [*map(workspace.published, checks), *undelivered]


def _run(
    jobs: Iterable[Job], settings: Settings, on_check: Callable[[Check], None], execute: Execute
) -> list[Check]:
    waiting: list[tuple[float, _Place, Job]] = []
    running: dict[Future[Sequence[Check | Job]], tuple[_Place, Job]] = {}
    finished: dict[_Place, Check] = {}

    def take(parent: _Place, results: Iterable[Check | Job]) -> None:
        for index, result in enumerate(results):
            if isinstance(result, Job):
                urgency = 0 if settings.in_order else -result.cost()
                heapq.heappush(waiting, (urgency, (*parent, index), result))
            else:
                finished[(*parent, index)] = result
                on_check(result)

    def seconds_left() -> float | None:
        return None if settings.deadline is None else max(settings.deadline - time.monotonic(), 0)

    take((), jobs)
    # A job may run jobs of its own, but only this runner keeps the time.
    untimed = dataclasses.replace(settings, deadline=None)
    # Threads are enough here: the time goes into child processes.
    pool = ThreadPoolExecutor(settings.workers)
    try:
        while (waiting or running) and seconds_left() != 0:
            while waiting and len(running) < settings.workers:
                _, place, job = heapq.heappop(waiting)
                running[pool.submit(execute, job, untimed)] = place, job
            for future in wait(running, seconds_left(), FIRST_COMPLETED).done:
                take(running.pop(future)[0], future.result())
    except BaseException:
        with process.stopped():
            _wind_down(pool)
        raise
    if waiting or running:
        # Whatever a job makes of its tools being killed is no verdict, and naming its checks builds nothing.
        with process.stopped():
            _wind_down(pool)
            for place, job in running.values():
                take(place, _cut_off(job, "not run to its end: the time budget ran out"))
            for _, place, job in sorted(waiting):
                take(place, _cut_off(job, "not run: the time budget ran out"))
    pool.shutdown()
    return [finished[place] for place in sorted(finished)]
