"""The netlist of an ISE's Sail, as the proofs use it."""

import json
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from isecheck import cache, toolchain
from isecheck.backends import aig, sail, yosys
from isecheck.errors import ToolError
from isecheck.records.ise import Ise

__all__ = ["SpecNetlist", "spec_netlist"]


@dataclass(frozen=True)
class SpecNetlist:
    digest: str
    # RTLIL of the module `isecheck_spec`, and the same as and-inverter gates.
    netlist: Path = field(compare=False)
    gates: Path = field(compare=False)


def _front_end_error(folder: Path) -> str:
    try:
        diagnostics = json.loads((folder / "diagnostics.json").read_text(errors="replace"))
    except (OSError, ValueError):
        return ""
    return next((d["message"] for d in diagnostics if d["severity"] == "error"), "")


def spec_netlist(ise: Ise) -> SpecNetlist:
    verilog = sail.verilog(ise)

    def fill(entry: Path) -> None:
        with cache.scratch() as folder:
            shutil.copy(verilog, folder / "spec.sv")
            read = "read_slang --threads 1 --diag-json diagnostics.json --top isecheck_spec spec.sv"
            script = f"{read}\nscript formal/prepare_spec.ys\nwrite_rtlil spec.il\n{aig.export('spec')}"
            finished = yosys.run_script(script, folder, check=False)
            if finished.status:
                cause = _front_end_error(folder) or finished.tail(3)
                raise ToolError(f"Yosys cannot read the SystemVerilog that Sail generates\n{cause}")
            for name in ("spec.il", "spec.aig", "spec.map"):
                shutil.move(folder / name, entry)

    scripts = [
        yosys.FORMAL / name
        for name in ("prepare_spec.ys", "to_gates.ys", "buffer_map.v", "multiplier/gates.v")
    ]
    key = cache.digest(verilog, scripts, Path(__file__), toolchain.require("yosys"))
    entry = cache.build("spec-netlist", key, fill)
    return SpecNetlist(key, entry / "spec.il", entry / "spec.aig")
