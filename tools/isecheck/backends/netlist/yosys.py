"""Runs Yosys and the ABC that comes with it."""

import json
import shutil
from pathlib import Path

from isecheck.resources import ROOT
from isecheck.runtime import cache, process, toolchain

__all__ = ["FORMAL", "SLANG_OPTIONS", "abc", "multiplier_widths", "run_script", "slang_errors"]

FORMAL = ROOT / "formal"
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


def multiplier_widths(netlist: Path) -> list[int]:
    """For each multiplier of two variables, the bits of its narrower factor."""
    if b"cell $mul " not in netlist.read_bytes():
        return []
    with cache.scratch() as folder:
        shutil.copy(netlist, folder / "design.il")
        run_script("read_rtlil design.il\nwreduce\njson -o multipliers.json t:$mul", folder)
        modules = json.loads((folder / "multipliers.json").read_text(errors="replace"))["modules"]
    cells = [cell["connections"] for module in modules.values() for cell in module["cells"].values()]
    # A constant bit is a string, a net a number.
    widths = [min(len({bit for bit in pins[pin] if isinstance(bit, int)}) for pin in "AB") for pins in cells]
    return [width for width in widths if width]
