"""Chooses the rows of a benchmark."""

from collections.abc import Sequence

from isecheck.errors import InputError, suggestion
from isecheck.readers.algorithm import all_implementations, is_builtin, select
from isecheck.readers.published import load_published
from isecheck.records.algorithm import BASE, Target
from isecheck.resources import shown
from isecheck.stages.bench.job import BenchJob
from isecheck.stages.bench.works import sized, usual_works

__all__ = ["bench_jobs"]


def _sides(target: Target) -> dict[str, Target]:
    own = target.implementation
    if own.ise is None:
        return {"base": target}
    bases = {
        other.name: other
        for other in all_implementations(target.ise)
        if other.algorithm == own.algorithm and other.ise is None and other.xlen == own.xlen
    }
    if own.baseline in bases:
        return {"base": Target(bases[own.baseline]), "ise": target}
    if own.baseline != BASE:
        raise InputError(
            f'{shown(own.manifest)}: "baseline" names "{own.baseline}", which is no base implementation '
            f"of {own.algorithm.name}{suggestion(own.baseline, bases)}"
        )
    return {"ise": target}


def bench_jobs(names: Sequence[str], ise: str | None, works: Sequence[str] = ()) -> list[BenchJob]:
    """With neither names nor an ISE, the published rows. With `works`, only those, and no area."""
    published = load_published()
    if names or ise:
        targets = select(names, ise)
    else:
        targets = [target for row in published.rows for target in select([row[0]], row[1])]
    # A base implementation has rows of its own only where none is set beside it.
    paired = [target.algorithm for target in targets if target.implementation.ise]
    targets = [t for t in targets if t.implementation.ise or t.algorithm not in paired]
    jobs = []
    offered: dict[str, None] = {}
    for target in targets:
        algorithm, own = target.algorithm, target.implementation
        key = (algorithm.name, own.ise or "")
        rows = published.rows.get(key, {}) if is_builtin(own) and own.name == own.ise else {}
        usual = list(rows) or usual_works(algorithm, algorithm.kernels)
        offered |= dict.fromkeys(usual)
        if chosen := [
            work for work in dict.fromkeys(works or usual) if work in usual or sized(algorithm, work)
        ]:
            luts = published.luts.get(own.ise or "") if is_builtin(own) else None
            jobs.append(BenchJob(_sides(target), tuple(chosen), rows, luts, with_area=not works))
    for work in works:
        if not any(work in job.works for job in jobs):
            hint = suggestion(work, offered) or f"; there are {', '.join(offered)}"
            raise InputError(f'--work: nothing that was named has the work "{work}"{hint}')
    return jobs
