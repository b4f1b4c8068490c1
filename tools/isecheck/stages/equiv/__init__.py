"""Proofs that code for the core equals the reference C, and takes the same time for all secrets."""

from isecheck.backends.software.tag_sweep import is_swept
from isecheck.readers.algorithm import implementations_for
from isecheck.records.algorithm import Target
from isecheck.records.ise import Ise
from isecheck.runtime.jobs import Job
from isecheck.stages.equiv.job import EquivJob

__all__ = ["EquivJob", "baseline_jobs", "jobs_for"]


def jobs_for(ise: Ise) -> list[Job]:
    """One for each of the ISE's implementations, but for built-in ones that only borrow its unit."""
    return [EquivJob(Target(one, ise)) for one in implementations_for(ise) if is_swept(one, ise)]


def baseline_jobs(ise: Ise) -> list[Job]:
    """One for each of those, and for each of their rivals."""
    return [
        EquivJob(Target(one, ise)) for one in implementations_for(ise, rivals=True) if not is_swept(one, ise)
    ]
