"""Brings the Sail's multipliers into the shape of the unit's, which no solver would match by itself."""

from pathlib import Path

from isecheck.backends.formal import ProofDir, Proved, Task
from isecheck.backends.netlist import yosys
from isecheck.errors import ToolError

__all__ = ["prepare", "prove_lemma", "shape_of"]

_FILES = yosys.FORMAL / "multiplier"


def shape_of(spec: Path, unit: Path) -> str | None:
    """None if the Sail's netlist multiplies no two variables; otherwise how the unit's does it."""
    in_spec = yosys.multiplier_widths(spec)
    if not in_spec:
        return None
    in_unit = yosys.multiplier_widths(unit)
    return "halves" if in_unit and max(in_unit) <= 32 < max(in_spec) else "whole"


def prepare(proof: ProofDir, shape: str | None) -> None:
    """Add to a proof's folder what its multipliers need."""
    if shape:
        proof.copy(_FILES / "uniform.v")
    if shape == "halves":
        proof.copy(*(_FILES / name for name in ("product.v", "apart.v", "lemma.sv", "lemma.sby")))


def prove_lemma(proof: ProofDir, shape: str | None) -> None:
    """Raise unless the decomposition that this shape needs, if any, is itself proved."""
    if shape == "halves" and not isinstance(proof.solve(Task("lemma", "lemma", exhaustive=True)), Proved):
        raise ToolError("the lemma that takes the multiplier apart does not hold")
