"""The jobs of a night, in the order in which a short budget is best spent."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from isecheck.flows import bench, prove, prove_core
from isecheck.flows.mutate import MutateJob
from isecheck.flows.nightly.apart import Apart
from isecheck.flows.nightly.corpus import saved_jobs
from isecheck.readers.algorithm import implementations_for
from isecheck.records.ise import Ise
from isecheck.runtime.jobs import Job
from isecheck.stages import archtest, equiv, fuzz, kat
from isecheck.stages.cosimulation import CosimulationJob
from isecheck.stages.kat.sampling import CycleBudget
from isecheck.stages.prove.rocc import AdapterJob

__all__ = ["nightly_jobs"]

# Zbkb's unit alone serves over sixty base implementations, and a hash's file has half a megabyte of messages.
_BORROWED = CycleBudget(whole=25_000_000, sample=5_000_000)


def _known_answers(ise: Ise, on: str) -> list[Job]:
    """`on` is "ref", "own" for the implementations that are written for the ISE, or "borrowed"."""

    def where(job: kat.KatJob) -> str:
        if job.target is None:
            return "ref"
        one = job.target.implementation
        return "own" if one.ise and not {ise.name, *ise.builtin_names} & set(one.also_needs) else "borrowed"

    jobs = [job for job in kat.jobs_for(ise, rivals=True) if isinstance(job, kat.KatJob)]
    return [replace(job, sample=_BORROWED if on == "borrowed" else None) for job in jobs if where(job) == on]


def _in_cores(ise: Ise) -> list[Job]:
    return [
        Apart(job, f"in-{core}", core_only=True)
        for core in prove_core.FORMAL_CORES
        for job in prove_core.jobs_for(ise, core)
    ]


def _bench(ise: Ise) -> Sequence[Job]:
    has_kernels = any(one.ise for one in implementations_for(ise))
    jobs = bench.bench_jobs([], ise.argument, every=True) if has_kernels else []
    # Its parts have their own turn.
    return [job for job in jobs if job.target.ise_name == ise.name]


def _in_turns(of_each_ise: Sequence[Sequence[Job]]) -> list[Job]:
    """The ISEs take turns, since two jobs of one would wait for the same builds.

    The cheapest come first, so that the most verdicts are in when the time is up.
    """
    turns = [turn for jobs in of_each_ise for turn in enumerate(sorted(jobs, key=lambda job: job.cost()))]
    return [job for _, job in sorted(turns, key=lambda turn: (turn[0], turn[1].cost()))]


def nightly_jobs(ises: Sequence[Ise], seed: int, corpus: Path) -> list[Job]:
    tiers: list[Callable[[Ise], Sequence[Job]]] = [
        prove.jobs_for,
        lambda ise: saved_jobs(ise, corpus),
        lambda ise: _known_answers(ise, "ref"),
        lambda ise: [CosimulationJob(ise), *archtest.jobs_for(ise)],
        lambda ise: fuzz.jobs_for(ise, seed, rivals=True),
        equiv.jobs_for,
        _bench,
        lambda ise: [Apart(MutateJob(ise, seed=seed), "mutation")],
        lambda ise: [AdapterJob(ise)],
        _in_cores,
        lambda ise: _known_answers(ise, "own"),
        lambda ise: [Apart(job, f"long-{job.works[0]}") for job in bench.long_jobs(ise)],
        equiv.baseline_jobs,
        lambda ise: _known_answers(ise, "borrowed"),
    ]
    return [job for tier in tiers for job in _in_turns([tier(ise) for ise in ises])]
