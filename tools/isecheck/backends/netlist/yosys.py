"""Runs Yosys and the ABC that comes with it."""

import json
import re
import shutil
from collections.abc import Sequence
from pathlib import Path

from isecheck.resources import ROOT
from isecheck.runtime import cache, process, toolchain

__all__ = [
    "FORMAL",
    "SLANG_OPTIONS",
    "abc",
    "has_long_sum",
    "has_wide_arithmetic",
    "run_script",
    "slang_errors",
]

FORMAL = ROOT / "formal"
_WIDE = 12
_LONG_SUM = 4
# How `read_slang` reads a unit.
SLANG_OPTIONS = (
    "--single-unit --threads 1 --timescale 1ns/1ps --unroll-limit 100000 "
    # Other tools accept these two, so RTL has them.
    "--allow-use-before-declare --relax-enum-conversions "
    # The wrapper asks for the width of a register that a manifest names.
    "--allow-hierarchical-const "
    # A unit's own assumptions must not narrow a proof.
    "--ignore-assertions --ignore-timing "
    # Out of range, an array gives x; a memory would wrap around.
    "--no-implicit-memories"
)


def run_script(
    script: str, folder: Path, timeout: float = process.BUILD_SECONDS, *, check: bool = True
) -> process.Finished:
    """Run a script in a scratch folder, in which `formal/` leads to the shipped scripts.

    The log is left there as yosys.log. Scripts name only such short paths, which need no quoting.
    """
    yosys = toolchain.require("yosys")
    if not (folder / "formal").exists():
        (folder / "formal").symlink_to(FORMAL)
    (folder / "script.ys").write_text(script + "\n")
    command: list[str | Path] = [yosys.path, "-q", "-l", "yosys.log", "-s", "script.ys"]
    return process.run(command, cwd=folder, env=yosys.env, timeout=timeout, check=check)


def slang_errors(folder: Path) -> list[tuple[str | None, str]]:
    """The place and the message of each error that `--diag-json diagnostics.json` has left there."""
    try:
        diagnostics = json.loads((folder / "diagnostics.json").read_text(errors="replace"))
    except (OSError, ValueError):
        return []
    return [(d.get("location"), d["message"]) for d in diagnostics if d["severity"] in ("error", "fatal")]


def abc(commands: str, folder: Path, timeout: float = process.BUILD_SECONDS) -> str:
    program = toolchain.require("yosys").sibling("yosys-abc")
    return process.run([program, "-s", "-q", commands], cwd=folder, timeout=timeout).text


def _pins(netlist: Path, kinds: Sequence[str], at_least: int = 1) -> list[dict[str, list[int | str]]]:
    """Of each cell of these kinds, unless there are too few. A constant bit is a string, a net a number."""
    if len(re.findall(rf"cell \$({'|'.join(kinds)}) ".encode(), netlist.read_bytes())) < at_least:
        return []
    with cache.scratch() as folder:
        shutil.copy(netlist, folder / "design.il")
        selection = " ".join(f"t:${kind}" for kind in kinds)
        # This also turns what is a shift into one.
        run_script(f"read_rtlil design.il\nopt_expr\nwreduce\njson -o cells.json {selection}", folder)
        modules = json.loads((folder / "cells.json").read_text(errors="replace"))["modules"]
    return [cell["connections"] for module in modules.values() for cell in module["cells"].values()]


def _nets(bits: Sequence[int | str]) -> set[int]:
    return {bit for bit in bits if isinstance(bit, int)}


def has_wide_arithmetic(netlist: Path, kinds: Sequence[str] = ("mul", "div", "mod")) -> bool:
    """Whether it has a product, a quotient or a remainder that would stall a solver as gates."""
    return any(len(_nets(pins["A"] + pins["B"])) >= _WIDE for pins in _pins(netlist, kinds))


def has_long_sum(netlist: Path) -> bool:
    """Whether it adds up so many words that gates which add them in another order would stall a solver."""
    cells = _pins(netlist, ("add", "sub"), _LONG_SUM - 1)
    adders = {pins["Y"][0]: pins for pins in cells if _nets(pins["A"]) and _nets(pins["B"])}

    def terms(bit: int | str, depth: int) -> int:
        return sum(terms(adders[bit][pin][0], depth - 1) for pin in "AB") if depth and bit in adders else 1

    return any(terms(bit, _LONG_SUM) >= _LONG_SUM for bit in adders)
