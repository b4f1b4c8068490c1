"""Checks a whole core, with the unit in it, over RVFI."""

from isecheck.stages.prove_core.hosts import HOSTS
from isecheck.stages.prove_core.job import MAX_DEPTH, jobs_for

__all__ = ["HOSTS", "MAX_DEPTH", "jobs_for"]
