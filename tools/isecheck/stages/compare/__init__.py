"""Proves two specifications equal, or gives a word and operands on which they differ."""

from isecheck.stages.compare.job import CompareJob

__all__ = ["CompareJob"]
