"""Kernels and whole algorithms on the core, against the reference C and for constant time."""

from isecheck.backends.software.tag_sweep import is_swept
from isecheck.readers.algorithm import implementations_for
from isecheck.records.algorithm import Target
from isecheck.records.ise import Ise
from isecheck.runtime.jobs import Job
from isecheck.stages.fuzz.job import DEFAULT_SEED, FuzzJob

__all__ = ["DEFAULT_SEED", "FuzzJob", "jobs_for"]


def jobs_for(
    ise: Ise, seed: int = DEFAULT_SEED, cases: int | None = None, *, rivals: bool = False
) -> list[Job]:
    """One job for each implementation that runs on the ISE's unit. There may be none."""
    implementations = implementations_for(ise, rivals=rivals)
    return [FuzzJob(Target(one, ise), seed, cases, sweep=is_swept(one, ise)) for one in implementations]
