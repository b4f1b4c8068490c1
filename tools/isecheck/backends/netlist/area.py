"""A unit's size and depth on a Xilinx 7-series FPGA, from Yosys."""

import json
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from isecheck.backends.netlist.yosys import run_script
from isecheck.errors import ToolError
from isecheck.records.ise import Unit
from isecheck.resources import ROOT
from isecheck.runtime import cache
from isecheck.runtime.toolchain import installing, require

__all__ = ["Area", "synthesize"]

_SCRIPT = ROOT / "rtl" / "area.ys"
# ABC would check its own mapping, which changes no count and can take far longer than to make it.
_UNVERIFIED = "scratchpad -set abc9.verify 0"


@dataclass(frozen=True)
class Area:
    luts: int
    flip_flops: int
    # The cells, LUTs and carry blocks alike, on the longest path without a flip-flop.
    logic_depth: int


def synthesize(unit: Unit) -> Area:
    def fill(entry: Path) -> None:
        with cache.scratch() as folder, installing(f"synthesizing {unit.name}"):
            shutil.copy(unit.own_netlist, folder / "unit.il")
            run_script(f"{_UNVERIFIED}\n{_SCRIPT.read_text()}", folder)
            for name in ("cells.json", "depth.txt"):
                shutil.move(folder / name, entry)

    folder = cache.build("area", cache.digest(unit.own_netlist, _SCRIPT, require("yosys")), fill)
    cells = json.loads((folder / "cells.json").read_bytes())["design"]["num_cells_by_type"]
    depth = re.search(r"length=(\d+)", (folder / "depth.txt").read_text(errors="replace"))
    if depth is None:
        raise ToolError(f"Yosys found no longest path in {unit.name}")

    def count(*prefixes: str) -> int:
        return sum(number for name, number in cells.items() if name.startswith(prefixes))

    return Area(count("LUT", "INV", "SRL"), count("FD"), int(depth[1]))
