"""Proves a unit equal to its Sail."""

from isecheck.stages.prove.job import jobs_for

__all__ = ["jobs_for"]
