"""Proves a unit whose interface is not the native one. docs/reference/interfaces.md explains the parts."""

from isecheck.stages.prove.protocol.verdicts import prove_protocol

__all__ = ["prove_protocol"]
