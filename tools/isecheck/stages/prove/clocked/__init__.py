"""Proves a unit with a clock. docs/clocked-units.md explains how the parts add up."""

from isecheck.stages.prove.clocked.verdicts import prove_clocked

__all__ = ["prove_clocked"]
