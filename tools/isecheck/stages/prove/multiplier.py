"""Brings the Sail's multipliers into the shape of the unit's, which no solver would match by itself."""

import shutil
from pathlib import Path

from isecheck.backends import sby, yosys
from isecheck.errors import ToolError

__all__ = ["is_in", "prepare", "prove_lemma"]

_FILES = yosys.FORMAL / "multiplier"


def _shape(spec: Path, unit: Path) -> str | None:
    """None if the Sail multiplies no two variables; otherwise how the unit does it."""
    in_spec = yosys.multiplier_widths(spec)
    if not in_spec:
        return None
    in_unit = yosys.multiplier_widths(unit)
    return "halves" if in_unit and max(in_unit) <= 32 < max(in_spec) else "whole"


def prepare(folder: Path) -> str | None:
    """Add to a proof's folder what its multipliers need, and return their shape."""
    shape = _shape(folder / "spec.il", folder / "unit.il")
    if shape:
        shutil.copyfile(_FILES / "uniform.v", folder / "uniform.v")
    if shape == "halves":
        for name in ("product.v", "apart.v", "lemma.sv", "lemma.sby"):
            shutil.copyfile(_FILES / name, folder / name)
    return shape


def is_in(folder: Path) -> bool:
    """Whether the proof in this folder has a multiplier."""
    return (folder / "uniform.v").exists()


def prove_lemma(folder: Path, seconds: float) -> None:
    """Raise unless the decomposition that the folder's proof uses, if any, is itself proved."""
    if (folder / "lemma.sby").exists():
        result = sby.run(folder / "lemma.sby", ["lemma"], seconds)["lemma"].concluded(seconds)
        if result.status != "PASS":
            raise ToolError(f"the lemma that takes the multiplier apart ended with {result.status}")
