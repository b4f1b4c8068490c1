"""Netlists of whole cores with an RVFI port, for SymbiYosys. The unit's ports are left open."""

import shutil
from collections.abc import Mapping
from pathlib import Path

from isecheck.backends.netlist import yosys
from isecheck.errors import ToolError
from isecheck.runtime import cache, toolchain

__all__ = ["HARNESS", "core_netlist"]

HARNESS = yosys.FORMAL / "core"


def core_netlist(sources: Mapping[str, str], cuts: Path, xlen: int, latency: int) -> Path:
    """Flat RTLIL of `isecheck_core`. `cuts` is the script that frees what is left out of it."""

    def fill(entry: Path) -> None:
        with cache.scratch() as folder:
            for name, text in sources.items():
                (folder / name).write_text(text, encoding="utf-8")
            shutil.copyfile(cuts, folder / "cuts.ys")
            read = (
                "read_slang --single-unit --threads 1 --timescale 1ns/1ps --allow-use-before-declare "
                "--ignore-assertions -Wno-everything -DRISCV_FORMAL -I . -I formal/core --top isecheck_core "
                f"-G XLEN={xlen} -G LATENCY={latency} formal/core/any.sv {' '.join(sources)}"
            )
            script = f"{read}\nscript cuts.ys\nscript formal/core/prepare.ys"
            finished = yosys.run_script(script, folder, check=False)
            if finished.status:
                log = (folder / "yosys.log").read_text(errors="replace").splitlines()
                errors = [line for line in log if "error" in line.lower()]
                raise ToolError("Yosys cannot read the core\n" + "\n".join(errors[:8]))
            (folder / "core.il").rename(entry / "core.il")

    shipped = [HARNESS, yosys.FORMAL / "free_unknowns.ys", yosys.FORMAL / "unknowns_map.v", Path(__file__)]
    key = cache.digest(sources, cuts, xlen, latency, shipped, toolchain.require("yosys"))
    return cache.build("core-netlist", key, fill) / "core.il"
