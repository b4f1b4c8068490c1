"""Each instruction as a C function that needs no library, from the Sail's netlist."""

import json
import shutil
from pathlib import Path

from isecheck.backends import sail
from isecheck.backends.netlist import straight_c, yosys
from isecheck.backends.sail.translation.netlist import spec_netlist
from isecheck.records.ise import Ise
from isecheck.runtime import cache
from isecheck.runtime.templates import render

__all__ = ["function_bodies"]

_TEMPLATE = yosys.FORMAL / "one_instruction.sv.j2"


def function_bodies(ise: Ise) -> list[list[str]]:
    """For each instruction of the table, statements that return rd from insn, rs1, rs2 and rs3.

    Only the immediates of `insn` are read.
    """
    table, spec = sail.table(ise), spec_netlist(ise)
    wrappers = render(_TEMPLATE, table=table)
    others = " ".join(["t:*", *(f"t:{kind} %d" for kind in straight_c.CELL_TYPES)])
    script = [
        "read_rtlil spec.il", "setattr -mod -unset top", "read_verilog -sv instructions.sv",
        "flatten", "delete isecheck_spec",
        "opt -fine", "pmuxtree", "wreduce", "opt_clean", f"techmap {others}", "opt -purge",
        "write_json instructions.json",
    ]  # fmt: skip

    def fill(entry: Path) -> None:
        with cache.scratch() as folder:
            shutil.copy(spec.netlist, folder / "spec.il")
            (folder / "instructions.sv").write_text(wrappers)
            yosys.run_script("\n".join(script), folder)
            modules = json.loads((folder / "instructions.json").read_bytes())["modules"]
        bodies = [
            straight_c.statements(modules[f"isecheck_instruction_{index}"], "rd")
            for index in range(len(table.instructions))
        ]
        (entry / "bodies.json").write_text(json.dumps(bodies))

    key = cache.digest(spec, wrappers, script, Path(straight_c.__file__))
    bodies: list[list[str]] = json.loads((cache.build("portable-c", key, fill) / "bodies.json").read_bytes())
    return bodies
