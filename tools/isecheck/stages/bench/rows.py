"""Chooses the rows of a benchmark."""

from collections.abc import Sequence
from dataclasses import replace

from isecheck.errors import InputError, suggestion
from isecheck.readers.algorithm import all_implementations, implementations_for, is_builtin, select
from isecheck.readers.manifest import load_ise
from isecheck.readers.published import load_published
from isecheck.records.algorithm import BASE, Target
from isecheck.records.ise import Ise
from isecheck.records.platform import Platform
from isecheck.resources import shown
from isecheck.stages.bench.job import BenchJob
from isecheck.stages.bench.works import sized, usual_works

__all__ = ["bench_jobs", "long_jobs"]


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
        return {"base": Target(bases[own.baseline], platform=target.platform), "ise": target}
    if own.baseline != BASE:
        raise InputError(
            f'{shown(own.manifest)}: "baseline" names "{own.baseline}", which is no base implementation '
            f"of {own.algorithm.name}{suggestion(own.baseline, bases)}"
        )
    return {"ise": target}


def _form(target: Target) -> Target | None:
    """The target on the unit that its ISE's manifest names for benchmarks. A simulator has its own."""
    ise = target.ise
    if not (ise and ise.bench_form and target.implementation.ise) or target.platform.simulator:
        return None
    form = load_ise(ise.bench_form)
    if (form.sail, form.xlen) != (ise.sail, ise.xlen):
        raise InputError(
            f'{shown(ise.manifest)}: "bench.form" names {form.name}, which has another specification'
        )
    return replace(target, ise=replace(form, kernels=ise.kernels, algorithms=ise.algorithms))


def bench_jobs(
    names: Sequence[str],
    ise: str | None,
    works: Sequence[str] = (),
    platform: Platform | None = None,
    every: bool = False,
) -> list[BenchJob]:
    """With neither names nor an ISE, the published rows. With `works`, only those, and no area.

    `every` adds the further published rows, but for those that run only when named.
    """
    published = load_published()
    if names or ise:
        targets = select(names, ise)
    else:
        targets = [target for row in published.rows for target in select([row[0]], row[1])]
    targets = [replace(target, platform=platform or Platform()) for target in targets]
    # A base implementation has rows of its own only where none is set beside it.
    paired = [target.algorithm for target in targets if target.implementation.ise]
    targets = [t for t in targets if t.implementation.ise or t.algorithm not in paired]
    jobs = []
    offered: dict[str, None] = {}
    for target in targets:
        algorithm, own = target.algorithm, target.implementation
        key = (algorithm.name, own.ise or "")
        as_published = is_builtin(own) and own.name == own.ise
        main, further = (
            table.get(key, {}) if as_published else {} for table in (published.rows, published.further)
        )
        rows = {**main, **further}
        usual = list(rows if every else main) or usual_works(algorithm, algorithm.kernels)
        usual = [
            work for work in usual if not any(k.name == work and k.on_request for k in algorithm.kernels)
        ]
        known = [*usual, *further, *(k.name for k in algorithm.kernels if not (main and k.optional))]
        offered |= dict.fromkeys(known)
        if chosen := [
            work for work in dict.fromkeys(works or usual) if work in known or sized(algorithm, work)
        ]:
            luts = published.luts.get(own.ise or "") if is_builtin(own) else None
            form = _form(target)
            job = BenchJob(_sides(form or target), tuple(chosen), rows, luts, with_area=not works)
            jobs.append(replace(job, asked=target if form else None, incidental=tuple(further)))
    for work in works:
        if not any(work in job.works for job in jobs):
            hint = suggestion(work, offered) or f"; there are {', '.join(offered)}"
            raise InputError(f'--work: nothing that was named has the work "{work}"{hint}')
    return jobs


def long_jobs(ise: Ise) -> list[BenchJob]:
    """A job for each work of the ISE's own implementations that runs only when named."""
    own = [one.algorithm for one in implementations_for(ise) if one.ise]
    works = {(algorithm.name, k.name): None for algorithm in own for k in algorithm.kernels if k.on_request}
    return [job for name, work in works for job in bench_jobs([name], ise.argument, [work])]
