"""The plain way: one default SymbiYosys task for each instruction."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from isecheck.backends import sail
from isecheck.backends.formal import sby
from isecheck.backends.netlist.yosys import FORMAL
from isecheck.backends.unit import elaborate
from isecheck.errors import ToolError
from isecheck.records.ise import Ise
from isecheck.runtime.templates import render
from isecheck.stages.prove.combinational import write_proof

__all__ = ["finishes", "write_tasks"]


def write_tasks(ises: Sequence[Ise], folder: Path) -> list[tuple[Path, str]]:
    """Each task's configuration file and name. The unit is given to them already elaborated."""
    tasks = []
    for ise in ises:
        config = write_proof(ise, elaborate(ise), (), folder / ise.name).with_name("plain.sby")
        shutil.copy(sail.verilog(ise), config.parent)
        count = len(sail.table(ise).instructions)
        config.write_text(render(FORMAL / "speed" / "plain.sby.j2", instructions=count))
        tasks += [(config, task) for task in ("cover", "decode", *(f"i{n}" for n in range(count)))]
    return tasks


def finishes(config: Path, task: str, seconds: float) -> bool:
    """Whether the task passes in time. Any other end spoils the comparison."""
    status = sby.run(config, [task], seconds)[task].status
    if status not in ("PASS", "TIMEOUT"):
        raise ToolError(f"the plain task {task} of {config.parent.name} ended with {status}")
    return status == "PASS"
