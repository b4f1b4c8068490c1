"""Known-answer tests of the reference C and of the implementations on the core."""

from isecheck.stages.kat.job import KatJob
from isecheck.stages.kat.plan import jobs_for, stimulus

__all__ = ["KatJob", "jobs_for", "stimulus"]
