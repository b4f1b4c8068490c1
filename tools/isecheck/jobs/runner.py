"""Executes jobs, longest first, and returns their checks in the order of the jobs."""

import heapq
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait

from isecheck import process
from isecheck.jobs.job import Job, Settings
from isecheck.jobs.verdicts import execute
from isecheck.records.check import Check

__all__ = ["run_jobs"]

# A job's index, then its index among the results of each job that it came from.
_Place = tuple[int, ...]


def run_jobs(
    jobs: Iterable[Job],
    settings: Settings,
    on_check: Callable[[Check], None] = lambda check: None,
    executor: Executor | None = None,
) -> list[Check]:
    waiting: list[tuple[float, _Place, Job]] = []
    running: dict[Future[Sequence[Check | Job]], _Place] = {}
    finished: dict[_Place, Check] = {}

    def take(parent: _Place, results: Iterable[Check | Job]) -> None:
        for index, result in enumerate(results):
            if isinstance(result, Job):
                heapq.heappush(waiting, (-result.cost(), (*parent, index), result))
            else:
                finished[(*parent, index)] = result
                on_check(result)

    take((), jobs)
    # Threads are enough here: the time goes into child processes.
    with executor or ThreadPoolExecutor(settings.workers) as pool:
        try:
            while waiting or running:
                while waiting and len(running) < settings.workers:
                    _, place, job = heapq.heappop(waiting)
                    running[pool.submit(execute, job, settings)] = place
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    take(running.pop(future), future.result())
        except BaseException:
            with process.stopped():
                pool.shutdown(cancel_futures=True)
            raise
    return [finished[place] for place in sorted(finished)]
