"""Proves a unit with a clock. docs/reference/clocked-proofs.md explains how the parts add up."""

from isecheck.stages.prove.clocked.verdicts import prove_clocked

__all__ = ["prove_clocked"]
