"""Netlists of whole cores with an RVFI port, for SymbiYosys. The unit's ports are left open."""

import importlib.util
import re
from collections.abc import Mapping
from pathlib import Path

from isecheck.backends.core import rocket
from isecheck.backends.netlist import yosys
from isecheck.errors import SetupError, ToolError
from isecheck.resources import ROOT
from isecheck.runtime import cache, toolchain

__all__ = ["HARNESS", "core_netlist", "picorv32_sources", "rocket_sources"]

HARNESS = yosys.FORMAL / "core"


def rocket_sources(xlen: int) -> dict[str, str]:
    """By file name, the Verilog and glue that are simulated, less the divider and the DPI imports."""
    generated = rocket.verilog(xlen).read_text()
    glue = {
        name: (rocket.SOURCES / "glue" / name).read_text()
        for name in ("isecheck_dpi_pkg.sv", "isecheck_pipeline.sv", "isecheck_third_operand.sv")
    }
    glue["isecheck_dpi_pkg.sv"] = re.sub(r'import "DPI-C"[^;]*;', "", glue["isecheck_dpi_pkg.sv"])
    defines = {"XLEN": xlen, f"RV{xlen}": 1}
    return {
        "defines.svh": "".join(f"`define {name} {value}\n" for name, value in defines.items()),
        **glue,
        "rocket.v": re.sub(r"(?ms)^module MulDiv\(.*?^endmodule", "", generated),
        **{name: (HARNESS / name).read_text() for name in ("rocket_models.sv", "rocket_rvfi.sv")},
    }


def picorv32_sources() -> dict[str, str]:
    found = importlib.util.find_spec("pythondata_cpu_picorv32")
    if found is None or found.origin is None:
        raise SetupError("the Python package pythondata-cpu-picorv32, which holds PicoRV32, is missing")
    original = (Path(found.origin).parent / "verilog" / "picorv32.v").read_text(encoding="utf-8")
    # Its RVFI port blanks the registers of the custom-0 words that its interrupt instructions use,
    # even where it is built without them.
    blanking = "casez (dbg_insn_opcode)"
    if original.count(blanking) != 1:
        raise SetupError("pythondata-cpu-picorv32 is not the version that isecheck pins")
    files = ROOT / "rtl" / "pcpi" / "isecheck_pcpi_adapter.sv", HARNESS / "picorv32_rvfi.sv"
    return {
        "picorv32.v": original.replace(blanking, f"if (ENABLE_IRQ) {blanking}"),
        **{file.name: file.read_text() for file in files},
    }


def core_netlist(sources: Mapping[str, str], cuts: str, xlen: int, latency: int) -> Path:
    """Flat RTLIL of `isecheck_core`. `cuts` names the script that frees what is left out of it."""

    def fill(entry: Path) -> None:
        with cache.scratch() as folder:
            for name, text in sources.items():
                (folder / name).write_text(text, encoding="utf-8")
            read = (
                "read_slang --single-unit --threads 1 --timescale 1ns/1ps --allow-use-before-declare "
                "--ignore-assertions -Wno-everything -DRISCV_FORMAL -I formal/core --top isecheck_core "
                f"-G XLEN={xlen} -G LATENCY={latency} formal/core/any.sv {' '.join(sources)}"
            )
            script = f"{read}\nscript formal/core/{cuts}\nscript formal/core/prepare.ys"
            finished = yosys.run_script(script, folder, check=False)
            if finished.status:
                log = (folder / "yosys.log").read_text(errors="replace").splitlines()
                errors = [line for line in log if "error" in line.lower()]
                raise ToolError("Yosys cannot read the core\n" + "\n".join(errors[:8]))
            (folder / "core.il").rename(entry / "core.il")

    shipped = [HARNESS, yosys.FORMAL / "free_unknowns.ys", yosys.FORMAL / "unknowns_map.v", Path(__file__)]
    key = cache.digest(sources, cuts, xlen, latency, shipped, toolchain.require("yosys"))
    return cache.build("core-netlist", key, fill) / "core.il"
