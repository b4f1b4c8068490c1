"""Runs one check's cases until they are used up or one fails."""

import itertools
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from isecheck.backends.software.scoreboard import Scoreboard, ScoredCalls
from isecheck.records.call import CallFault
from isecheck.records.case import FuzzCase
from isecheck.stages.fuzz.cases import FuzzPlan
from isecheck.stages.fuzz.shrink import shrink

__all__ = ["SearchResult", "search"]

_BATCH = 250
# What the driver adds to each call, roughly.
_DRIVER_CYCLES, _DRIVER_CYCLES_PER_BYTE = 900, 4


@dataclass(frozen=True)
class SearchResult:
    cases_run: int
    fault: CallFault | None = None
    calls: tuple[FuzzCase, ...] = ()
    compared_with: tuple[FuzzCase, ...] = ()
    # How many cases of the tag sweep ran, and how many it has.
    swept: tuple[int, int] = (0, 0)


def _affordable(plan: FuzzPlan, trial: ScoredCalls) -> Iterator[FuzzCase]:
    """The further cases that fit the budget, to judge by what the essential ones cost."""
    sizes = [case.call.size for case in plan.essential]
    costs = [
        t.cycles + _DRIVER_CYCLES + _DRIVER_CYCLES_PER_BYTE * n
        for t, n in zip(trial.timings, sizes, strict=True)
    ]
    per_byte, fixed = 0.0, statistics.fmean(costs)
    if len(set(sizes)) > 1:
        per_byte, fixed = statistics.linear_regression(sizes, costs)
    left = float(plan.cycles - sum(costs))
    for case in itertools.islice(plan.further, _BATCH):
        cost = max(fixed + per_byte * case.call.size, _DRIVER_CYCLES)
        if cost <= min(left, plan.cycles / 5):
            left -= cost
            yield case


def _finding(judge: Scoreboard, before: int, cases: Sequence[FuzzCase], trial: ScoredCalls) -> SearchResult:
    if trial.fault is None:
        return SearchResult(before + len(trial.answers))
    ran = len(trial.answers) + 1
    calls, fault = shrink(judge, cases[:ran], trial.fault)
    return SearchResult(before + ran, fault, calls)


def search(
    judge: Scoreboard, plan: FuzzPlan, count: int | None, sweep: Sequence[FuzzCase] = ()
) -> SearchResult:
    """Exactly `count` cases; or else the essential ones, the sweep, and what the plan's cycles allow."""
    trial = judge.run(plan.essential[:count])
    finding = _finding(judge, 0, plan.essential, trial)
    if finding.fault:
        return finding
    rest: Iterator[FuzzCase]
    if count is None:
        rest = itertools.chain(sweep, _affordable(plan, trial))
    else:
        rest = itertools.islice(itertools.chain(sweep, plan.further), count - finding.cases_run)
    before = finding.cases_run
    while not finding.fault and (batch := list(itertools.islice(rest, _BATCH))):
        finding = _finding(judge, finding.cases_run, batch, judge.run(batch))
    return replace(finding, swept=(min(finding.cases_run - before, len(sweep)), len(sweep)))
