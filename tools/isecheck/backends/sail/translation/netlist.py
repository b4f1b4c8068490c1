"""The netlist of an ISE's Sail, as the proofs use it."""

import shutil
from dataclasses import dataclass, field, replace
from pathlib import Path

from isecheck.backends import sail
from isecheck.backends.formal import sby
from isecheck.backends.netlist import aig, yosys
from isecheck.backends.sail.translation import obligations
from isecheck.backends.sail.translation.obligations import TooFewRounds, TooNarrow, prove_obligations
from isecheck.backends.sail.translation.systemverilog import Room
from isecheck.errors import ToolError
from isecheck.records.ise import Ise
from isecheck.runtime import cache

__all__ = ["SpecNetlist", "spec_netlist"]

_MORE_BITS = 512


@dataclass(frozen=True)
class SpecNetlist:
    digest: str
    # RTLIL of the module `isecheck_spec`, and the same as and-inverter gates.
    netlist: Path = field(compare=False)
    gates: Path = field(compare=False)


def _write_netlist(verilog: Path, export: str, folder: Path) -> None:
    shutil.copy(verilog, folder / "spec.sv")
    read = "read_slang --threads 1 --diag-json diagnostics.json --top isecheck_spec spec.sv"
    script = f"{read}\nscript formal/prepare_spec.ys\nwrite_rtlil spec.il\n{export}"
    finished = yosys.run_script(script, folder, check=False)
    if finished.status:
        cause = next((message for _, message in yosys.slang_errors(folder)), finished.tail(3))
        raise ToolError(f"Yosys cannot read the SystemVerilog that Sail generates\n{cause}")


def spec_netlist(
    ise: Ise, *, allow_state: bool = False, seconds: float = 300, workers: int = 1
) -> SpecNetlist:
    """Raises InputError if the Sail can stop, as at a failed assertion, so that no proof rests on it.

    A caller that left the ports for state and memory open would check too little, so it must ask.
    Each proof of the Sail's assertions gets `seconds`.
    """
    if not allow_state and sail.table(ise).stateful:
        raise ToolError(f"this check takes each instruction alone, but {ise.name} has state or memory")
    export = aig.export_quickly("spec")

    def fill(entry: Path) -> None:
        room = Room()
        while True:
            with cache.scratch() as folder:
                _write_netlist(sail.verilog(ise, room, workers), export, folder)
                try:
                    prove_obligations(ise, folder, seconds)
                except TooFewRounds:
                    room = replace(room, few_rounds=False)
                    continue
                except TooNarrow:
                    if room.bits == _MORE_BITS:
                        raise
                    room = replace(room, bits=_MORE_BITS)
                    continue
                for name in ("spec.il", "spec.aig"):
                    shutil.move(folder / name, entry)
                return

    names = ("prepare_spec.ys", "quick_gates.ys", "multiplier/gates.v", "sail")
    own = [*(yosys.FORMAL / name for name in names), Path(__file__), Path(obligations.__file__)]
    # The SystemVerilog lacks the state after reset, on which the obligations rest.
    key = cache.digest(
        sail.verilog(ise, Room(), workers), sail.table(ise).reset_state, own, export, sby.tools()
    )
    entry = cache.build("spec-netlist", key, fill)
    return SpecNetlist(key, entry / "spec.il", entry / "spec.aig")
