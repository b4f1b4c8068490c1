"""Chooses the rows of a benchmark."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from isecheck.errors import InputError, suggestion
from isecheck.flows.bench.gate import GatedBenchJob
from isecheck.readers.algorithm import (
    NoImplementation,
    all_implementations,
    implementations_for,
    is_builtin,
    select,
)
from isecheck.readers.manifest import builtin_names, load_ise
from isecheck.readers.published import Published, load_published
from isecheck.records.algorithm import BASE, Implementation, Target
from isecheck.records.bench_settings import CACHE_STATES, ICACHE_KIB, Build
from isecheck.records.core import Platform
from isecheck.records.ise import Ise
from isecheck.resources import shown
from isecheck.stages.bench.job import BenchJob
from isecheck.stages.bench.memo import Memo
from isecheck.stages.bench.works import headline_works, sized, usual_works

__all__ = ["BenchMatrix", "bench_jobs", "long_jobs"]


@dataclass(frozen=True)
class BenchMatrix:
    builds: tuple[Build, ...] = (Build(),)
    caches: tuple[str, ...] = CACHE_STATES[:1]
    icaches: tuple[int, ...] = ICACHE_KIB[:1]
    # Whether a base implementation has rows of its own even where an ISE is set beside it.
    baselines: bool = False
    # Whether to synthesize the units. None does unless works are named.
    area: bool | None = None


def _bases(target: Target, dropped_in: Sequence[Implementation]) -> dict[str, Target]:
    """The base implementations of the target's algorithm, on the target's core."""
    own = target.implementation
    platform = replace(target.platform, host=target.ise.core if target.ise else Platform.host)
    return {
        other.name: Target(other, platform=platform)
        for other in [*all_implementations(target.ise), *dropped_in]
        if other.algorithm == own.algorithm and other.ise is None and other.xlen == own.xlen
    }


def _sides(target: Target, bases: dict[str, Target]) -> dict[str, Target]:
    own = target.implementation
    if own.ise is None:
        return {"base": target}
    if own.baseline in bases:
        return {"base": bases[own.baseline], "ise": target}
    if own.baseline != BASE:
        raise InputError(
            f'{shown(own.manifest)}: "baseline" names "{own.baseline}", which is no base implementation '
            f"of {own.algorithm.name}{suggestion(own.baseline, bases)}"
        )
    return {"ise": target}


def _rivals(own: Implementation, bases: dict[str, Target]) -> tuple[Target, ...]:
    paired = bases[own.baseline].implementation if own.baseline in bases else own
    protection = own.protection or paired.protection
    return tuple(base for base in bases.values() if own.ise and base.implementation.protection == protection)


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


def _unpublished(target: Target, published: Published) -> bool:
    """Whether it is for a built-in ISE of which no row at all is published."""
    own = target.implementation
    return is_builtin(own) and own.ise in builtin_names() and all(own.ise != ise for _, ise in published.rows)


def _one_for_each_ise(targets: Sequence[Target]) -> list[Target]:
    """Of an ISE's implementations of an algorithm, the one that bears its name, or else the first."""
    chosen: dict[tuple[str, str], Target] = {}
    for target in targets:
        key, own = (target.algorithm.name, target.ise_name), target.implementation
        if key not in chosen or own.name == own.ise:
            chosen[key] = target
    return list(chosen.values())


def _targets(names: Sequence[str], ise: str | None, published: Published, baselines: bool) -> list[Target]:
    if ise:
        targets = select(names, ise)
    elif names:
        targets = _one_for_each_ise(select(names, None))
    else:
        everything = _one_for_each_ise(select([], None))
        by_row = {(target.algorithm.name, target.ise_name): target for target in everything}
        targets = [by_row[row] for row in published.rows]
        targets += [target for target in everything if _unpublished(target, published)]
        targets += [target for target in everything if baselines and not target.implementation.ise]
    paired = [target for target in targets if target.implementation.ise]
    if not baselines:
        algorithms = [target.algorithm for target in paired]
        return [target for target in targets if target in paired or target.algorithm not in algorithms]
    bases = [replace(base, platform=Platform()) for target in paired for base in _bases(target, ()).values()]
    alone = [target for target in targets if target not in paired]
    return [*paired, *{(t.algorithm.name, t.implementation.name): t for t in [*alone, *bases]}.values()]


def _job(
    target: Target, published: Published, works: Sequence[str], every: bool, brief: bool
) -> tuple[BenchJob, list[str]]:
    """The job, which may have no works, and the works that it could have been asked for."""
    algorithm, own = target.algorithm, target.implementation
    key = (algorithm.name, own.ise or "")
    as_published = is_builtin(own) and own.name == own.ise
    main, further = (
        table.get(key, {}) if as_published else {} for table in (published.rows, published.further)
    )
    rows = {**main, **further}
    kernels = () if own.dropped_in else algorithm.kernels
    usual = list(rows if every else main) or usual_works(algorithm, kernels)
    known = [*usual, *further, *(k.name for k in kernels if not (main and k.optional))]
    usual = headline_works(algorithm) if brief and _unpublished(target, published) else usual
    usual = [work for work in usual if not any(k.name == work and k.on_request for k in kernels)]
    chosen = tuple(work for work in dict.fromkeys(works or usual) if work in known or sized(algorithm, work))
    luts = published.luts.get(own.ise or "") if is_builtin(own) else None
    return GatedBenchJob({}, chosen, rows, luts, with_area=not works, incidental=tuple(further)), known


def bench_jobs(
    names: Sequence[str],
    ise: str | None,
    works: Sequence[str] = (),
    platform: Platform | None = None,
    every: bool = False,
    matrix: BenchMatrix | None = None,
    dropped_in: Sequence[Implementation] = (),
) -> list[BenchJob]:
    """With neither names nor an ISE, the published rows, and two for each other built-in ISE's algorithm.

    With `works`, only those, and no area. `every` adds the further published rows, but for those that run
    only when named.
    """
    published, matrix, memo = load_published(), matrix or BenchMatrix(), Memo()
    try:
        targets = _targets(names, ise, published, matrix.baselines)
    except NoImplementation:
        if not dropped_in:
            raise
        targets = []
    targets += map(Target, dropped_in)
    jobs, offered = [], dict[str, None]()
    for size in matrix.icaches:
        for target in targets:
            job, known = _job(target, published, works, every, brief=not ise and not every)
            offered |= dict.fromkeys(known)
            if not job.works:
                continue
            placed = replace(target, platform=replace(platform or Platform(), icache_kib=size))
            form, bases = _form(placed), _bases(placed, dropped_in)
            job = replace(job, sides=_sides(form or placed, bases), asked=placed if form else None)
            job = job if matrix.area is None else replace(job, with_area=matrix.area)
            rivals = _rivals(target.implementation, bases)
            jobs.append(replace(job, builds=matrix.builds, caches=matrix.caches, rivals=rivals, memo=memo))
    for work in works:
        if not any(work in job.works for job in jobs):
            hint = suggestion(work, offered) or f"; there are {', '.join(offered)}"
            raise InputError(f'--work: nothing that was named has the work "{work}"{hint}')
    return [replace(job, with_own_rows=_with_own_rows(job, jobs)) for job in jobs]


def _with_own_rows(job: BenchJob, jobs: Sequence[BenchJob]) -> tuple[str, ...]:
    alone = [
        (other.target.implementation, other.target.platform) for other in jobs if "ise" not in other.sides
    ]
    return tuple(r.implementation.name for r in job.rivals if (r.implementation, r.platform) in alone)


def long_jobs(ise: Ise) -> list[BenchJob]:
    """A job for each work of the ISE's own implementations that runs only when named.

    The baselines are left out: they say nothing of the ISE, and would take most of the time.
    """
    own = [one.algorithm for one in implementations_for(ise) if one.ise]
    works = {(algorithm.name, k.name): None for algorithm in own for k in algorithm.kernels if k.on_request}
    jobs = [job for name, work in works for job in bench_jobs([name], ise.argument, [work])]
    return [replace(job, sides={"ise": job.sides["ise"]}, rivals=()) for job in jobs if "ise" in job.sides]
