"""Splits a run's jobs between machines that do not talk to each other."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass

from isecheck.runtime import cache
from isecheck.runtime.jobs.bundle import user_paths
from isecheck.runtime.jobs.installation import installation
from isecheck.runtime.jobs.job import Job
from isecheck.runtime.jobs.user_files import gather

__all__ = ["Shard", "plan_digest"]


@dataclass(frozen=True)
class Shard:
    # From 1.
    index: int
    count: int

    def share(self, jobs: Sequence[Job]) -> set[int]:
        """The indices of this shard's jobs. Each, from the longest down, goes to the least loaded shard."""
        costs = [job.cost() for job in jobs]
        loads = [(0.0, 0, index) for index in range(1, min(self.count, len(jobs)) + 1)]
        mine = set()
        for place in sorted(range(len(jobs)), key=lambda place: -costs[place]):
            load, taken, index = loads[0]
            heapq.heapreplace(loads, (load + costs[place], taken + 1, index))
            if index == self.index:
                mine.add(place)
        return mine


def plan_digest(jobs: Sequence[Job]) -> str:
    """Differs between runs with other jobs, files or isecheck, but not for being in other folders."""
    files = gather((path for job in jobs for path in user_paths(job)), nearby=False).contents
    contents = sorted(cache.digest(content) for content in files.values())
    return cache.digest(installation(), [(type(job).__qualname__, job) for job in jobs], contents)
