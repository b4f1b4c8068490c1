"""Brings the Sail's multipliers into the shape of the unit's, which no solver would match by itself."""

import shutil
from pathlib import Path

from isecheck.backends.formal import sby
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


def prepare(folder: Path, shape: str | None) -> None:
    """Add to a proof's folder what its multipliers need."""
    if shape:
        shutil.copyfile(_FILES / "uniform.v", folder / "uniform.v")
    if shape == "halves":
        for name in ("product.v", "apart.v", "lemma.sv", "lemma.sby"):
            shutil.copyfile(_FILES / name, folder / name)


def prove_lemma(folder: Path, shape: str | None, seconds: float) -> None:
    """Raise unless the decomposition that this shape needs, if any, is itself proved."""
    if shape == "halves":
        result = sby.run(folder / "lemma.sby", ["lemma"], seconds)["lemma"].concluded(seconds)
        if result.status != "PASS":
            raise ToolError(f"the lemma that takes the multiplier apart ended with {result.status}")
