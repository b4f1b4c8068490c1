"""Executes jobs, longest first but after those that they need, and returns their checks in order."""

import dataclasses
import heapq
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, field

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


@dataclass
class _Results:
    """The checks of some jobs and of all that came from them."""

    on_check: Callable[[Check], None] = lambda check: None
    by_place: dict[_Place, Check] = field(default_factory=dict)
    open_jobs: int = 0

    def checks(self) -> list[Check]:
        return [self.by_place[place] for place in sorted(self.by_place)]


@dataclass(order=True)
class _Task:
    urgency: float
    place: _Place
    job: Job = field(compare=False)
    results: _Results = field(compare=False)
    needed: list[_Results] = field(compare=False)


class _Queue:
    def __init__(self, in_order: bool) -> None:
        self._in_order = in_order
        self.ready: list[_Task] = []
        self.blocked: list[_Task] = []
        # By id, since equal jobs may differ in fields that do not compare. The job keeps its id taken.
        self._needed: dict[int, tuple[Job, _Results]] = {}

    def _need(self, job: Job, place: _Place) -> _Results:
        if id(job) not in self._needed:
            self._needed[id(job)] = job, (results := _Results())
            self.add(results, place, [job])
        return self._needed[id(job)][1]

    def add(self, results: _Results, parent: _Place, items: Iterable[Check | Job]) -> None:
        for index, item in enumerate(items):
            place = (*parent, index)
            if isinstance(item, Check):
                results.by_place[place] = item
                results.on_check(item)
                continue
            results.open_jobs += 1
            needed = [self._need(job, (*place, number)) for number, job in enumerate(item.needs())]
            task = _Task(0 if self._in_order else -item.cost(), place, item, results, needed)
            if needed:
                self.blocked.append(task)
            else:
                heapq.heappush(self.ready, task)

    def end(self, task: _Task, items: Iterable[Check | Job]) -> None:
        self.add(task.results, task.place, items)
        task.results.open_jobs -= 1

    def release(self) -> None:
        while task := next((t for t in self.blocked if not any(n.open_jobs for n in t.needed)), None):
            self.blocked = [other for other in self.blocked if other is not task]
            self.end(task, [task.job.given([needed.checks() for needed in task.needed])])


def _run(
    jobs: Iterable[Job], settings: Settings, on_check: Callable[[Check], None], execute: Execute
) -> list[Check]:
    queue, reported = _Queue(settings.in_order), _Results(on_check)
    running: dict[Future[Sequence[Check | Job]], _Task] = {}

    def seconds_left() -> float | None:
        return None if settings.deadline is None else max(settings.deadline - time.monotonic(), 0)

    queue.add(reported, (), jobs)
    # A Dask worker has a runner of its own, but only this one keeps the time.
    untimed = dataclasses.replace(settings, deadline=None)
    # Threads are enough here: the time goes into child processes.
    pool = ThreadPoolExecutor(settings.workers)
    try:
        while (queue.ready or running) and seconds_left() != 0:
            while queue.ready and len(running) < settings.workers:
                task = heapq.heappop(queue.ready)
                running[pool.submit(execute, task.job, untimed)] = task
            for future in wait(running, seconds_left(), FIRST_COMPLETED).done:
                queue.end(running.pop(future), future.result())
            queue.release()
    except BaseException:
        with process.stopped():
            _wind_down(pool)
        raise
    if reported.open_jobs:
        # Whatever a job makes of its tools being killed is no verdict, and naming its checks builds nothing.
        with process.stopped():
            _wind_down(pool)
            for task in running.values():
                queue.end(task, _cut_off(task.job, "not run to its end: the time budget ran out"))
            for task in sorted([*queue.ready, *queue.blocked]):
                queue.end(task, _cut_off(task.job, "not run: the time budget ran out"))
    pool.shutdown()
    return reported.checks()
