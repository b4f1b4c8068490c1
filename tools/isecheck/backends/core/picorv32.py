"""PicoRV32, with a unit on PCPI. It has a formal harness and no simulator."""

import importlib.util
from pathlib import Path

from isecheck.backends.core.hosting import CannotAttach, Configuration, refuse_unusual_registers
from isecheck.errors import SetupError
from isecheck.records.instruction import InstructionSet
from isecheck.records.ise import Unit
from isecheck.resources import ROOT

__all__ = ["formal_latency", "formal_sources"]


def formal_latency(unit: Unit, table: InstructionSet) -> int:
    if third := next((i for i in table.instructions if "rs3" in i.sources), None):
        raise CannotAttach(f"{third.mnemonic} has a third source, which PCPI lacks")
    refuse_unusual_registers(table, "PCPI")
    return int(unit.clocked)


def formal_sources(configuration: Configuration) -> dict[str, str]:
    found = importlib.util.find_spec("pythondata_cpu_picorv32")
    if found is None or found.origin is None:
        raise SetupError("the Python package pythondata-cpu-picorv32, which holds PicoRV32, is missing")
    original = (Path(found.origin).parent / "verilog" / "picorv32.v").read_text(encoding="utf-8")
    # Its RVFI port blanks the registers of the custom-0 words that its interrupt instructions use,
    # even where it is built without them.
    blanking = "casez (dbg_insn_opcode)"
    if original.count(blanking) != 1:
        raise SetupError("pythondata-cpu-picorv32 is not the version that isecheck pins")
    files = ROOT / "rtl/pcpi/isecheck_pcpi_adapter.sv", ROOT / "rtl/picorv32/formal/picorv32_rvfi.sv"
    return {
        "picorv32.v": original.replace(blanking, f"if (ENABLE_IRQ) {blanking}"),
        **{file.name: file.read_text() for file in files},
    }
