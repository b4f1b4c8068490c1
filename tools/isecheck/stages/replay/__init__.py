"""Checks a vector file on the Sail, on the unit's RTL or on the core."""

from isecheck.stages.replay.job import TARGETS, ReplayJob

__all__ = ["TARGETS", "ReplayJob"]
