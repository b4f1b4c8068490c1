"""Proofs that code for the core equals the reference C, and takes the same time for all secrets."""

from isecheck.backends.software.tag_sweep import is_swept
from isecheck.readers.algorithm import implementations_for
from isecheck.records.algorithm import Target
from isecheck.records.ise import Ise
from isecheck.runtime.jobs import Job
from isecheck.stages.equiv.job import EquivJob

__all__ = ["EquivJob", "jobs_for"]


def jobs_for(ise: Ise, *, borrowers: bool = False) -> list[Job]:
    """One for each of the ISE's implementations. `borrowers` are built-in ones that only use its unit."""
    implementations = implementations_for(ise, rivals=borrowers)
    return [EquivJob(Target(one, ise)) for one in implementations if borrowers or is_swept(one, ise)]
