"""Proves a unit equal to its Sail."""

from isecheck.stages.prove.job import ProveJob

__all__ = ["ProveJob"]
