"""Proves a unit with state or memory. docs/reference/stateful-proofs.md explains how the parts add up."""

from isecheck.stages.prove.stateful.verdicts import prove_stateful

__all__ = ["prove_stateful"]
