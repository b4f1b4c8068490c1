"""The netlist of an ISE's Sail, as the proofs use it."""

import shutil
from dataclasses import dataclass, field
from pathlib import Path

from isecheck import cache, toolchain
from isecheck.backends import aig, sail, yosys
from isecheck.backends.unit.frontend import slang_errors
from isecheck.errors import ToolError
from isecheck.records.ise import Ise

__all__ = ["SpecNetlist", "spec_netlist"]


@dataclass(frozen=True)
class SpecNetlist:
    digest: str
    # RTLIL of the module `isecheck_spec`, and the same as and-inverter gates.
    netlist: Path = field(compare=False)
    gates: Path = field(compare=False)


def spec_netlist(ise: Ise, *, allow_state: bool = False) -> SpecNetlist:
    """A caller that left the ports for state and memory open would check too little, so it must ask."""
    if not allow_state and sail.table(ise).stateful:
        raise ToolError(f"this check takes each instruction alone, but {ise.name} has state or memory")
    verilog = sail.verilog(ise)

    # As its proof does, so that the comparison with the C model covers that too.
    export = aig.export_quickly if sail.table(ise).stateful else aig.export

    def fill(entry: Path) -> None:
        with cache.scratch() as folder:
            shutil.copy(verilog, folder / "spec.sv")
            read = "read_slang --threads 1 --diag-json diagnostics.json --top isecheck_spec spec.sv"
            script = f"{read}\nscript formal/prepare_spec.ys\nwrite_rtlil spec.il\n{export('spec')}"
            finished = yosys.run_script(script, folder, check=False)
            if finished.status:
                cause = next((message for _, message in slang_errors(folder)), finished.tail(3))
                raise ToolError(f"Yosys cannot read the SystemVerilog that Sail generates\n{cause}")
            for name in ("spec.il", "spec.aig", "spec.map"):
                if (folder / name).exists():
                    shutil.move(folder / name, entry)

    scripts = [
        yosys.FORMAL / name
        for name in ("prepare_spec.ys", "to_gates.ys", "quick_gates.ys", "buffer_map.v", "multiplier/gates.v")
    ]
    key = cache.digest(verilog, scripts, export("spec"), Path(__file__), toolchain.require("yosys"))
    entry = cache.build("spec-netlist", key, fill)
    return SpecNetlist(key, entry / "spec.il", entry / "spec.aig")
