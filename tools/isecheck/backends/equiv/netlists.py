"""The Sail of the base ISA and of units, as the engine reads it: AND gates between arithmetic cells."""

import json
import os
import re
import shutil
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from isecheck.backends.netlist import aig, yosys
from isecheck.backends.sail.solver import run_sail
from isecheck.backends.sail.translation.netlist import spec_netlist
from isecheck.errors import ToolError
from isecheck.records.ise import Ise
from isecheck.resources import ROOT, tools_folder
from isecheck.runtime import cache, process
from isecheck.runtime.templates import render
from isecheck.runtime.toolchain import installing, require

__all__ = ["base_netlist", "counted", "unit_netlist"]

_FORMAL = yosys.FORMAL / "equiv"
_BASE_FILES = ("hart", "base", "mext", "zicond", "end", "compressed", "step")
_SV_OPTIONS = (
    "--sv", "--sv-comb", "--sv-no-strings", "--sv-nomem", "--sv-no-unions", "--sv-toplevel", "step",
    "--sv-int-size", "160", "--sv-bits-size", "512",
)  # fmt: skip
_FOR_SIMULATORS = re.compile(r"^.*(`include|_writes\b|\$finish).*\n", re.MULTILINE)
# `CellType` of cxx/execute/arithmetic.h.
_CELL_TYPES = ("$add", "$sub", "$mul", "$div", "$mod", "$lt", "$le", "$gt", "$ge")
# The engine would drop any other result.
_KNOWN_OUTPUTS = re.compile(
    r"(claim|fault|rd|writes_rd|state|accesses|access_write|access_addr|access_wdata)_o"
)


def counted(items: Sequence[object]) -> str:
    """A list, as the engine reads one."""
    return " ".join(map(str, [len(items), *items]))


def _lines(folder: Path) -> Iterator[str]:
    circuit = aig.read(folder / "gates.aig")
    ports = {name: list(bits) for name, bits in circuit.outputs.items()}
    for number, (name, _) in sorted(enumerate(circuit.inputs, 1), key=lambda item: item[1]):
        ports.setdefault(name, []).append(2 * number)
    cells = []
    for module in json.loads((folder / "cells.json").read_bytes())["modules"].values():
        for name, cell in module["cells"].items():
            signed = all(int(cell["parameters"][f"{pin}_SIGNED"], 2) for pin in "AB")
            pins = " ".join(counted(ports.pop(f"{name}.{pin}")) for pin in "ABY")
            cells.append(f"{_CELL_TYPES.index(cell['type'])} {signed:d} {pins}")
    yield str(len(circuit.inputs))
    yield counted([literal for gate in circuit.gates for literal in gate])
    yield counted([f"{name} {counted(bits)}" for name, bits in ports.items() if name])
    yield counted(cells)


def _converted(inputs: object, read: Callable[[Path], str], home: Path | None = None) -> Path:
    """`read` puts the design in a folder, and gives the Yosys commands that read it."""

    def fill(entry: Path) -> None:
        with cache.scratch() as folder:
            script = [read(folder), "script formal/equiv/cut_arithmetic.ys", aig.export_quickly("gates")]
            yosys.run_script("\n".join(script), folder)
            (entry / "netlist.txt").write_text("\n".join(_lines(folder)) + "\n")

    scripts = [_FORMAL, yosys.FORMAL / "quick_gates.ys", Path(__file__)]
    key = cache.digest(inputs, scripts, require("yosys"))
    return cache.build("equiv-netlist", key, fill, home) / "netlist.txt"


def base_netlist(xlen: int) -> Path:
    """It depends on nothing of the user's, so it is kept with the tools."""
    files = [ROOT / "specs" / "prelude" / f"rv{xlen}.sail"]
    files += [ROOT / "specs" / "base-isa" / f"{name}.sail" for name in _BASE_FILES]

    def read(folder: Path) -> str:
        with installing(f"translating the Sail of RV{xlen}"):
            finished = run_sail([*_SV_OPTIONS, "-o", "step", *files], folder, process.BUILD_SECONDS)
        if finished.status:
            raise ToolError(f"Sail cannot translate the base ISA\n{finished.tail(10)}")
        text = _FOR_SIMULATORS.sub("", (folder / "step.sv").read_text())
        text = text.replace("typedef enum [", "typedef enum logic [")
        (folder / "base.sv").write_text(render(_FORMAL / "base.sv.j2", xlen=xlen, generated=text))
        return "read_slang --threads 1 --top isecheck_base base.sv\nscript formal/equiv/prepare_base.ys"

    return _converted([files, require("sail"), _SV_OPTIONS], read, tools_folder())


def unit_netlist(ise: Ise) -> Path:
    spec = spec_netlist(ise, allow_state=True)

    def read(folder: Path) -> str:
        shutil.copy(spec.netlist, folder / "spec.il")
        outputs = re.findall(rb"^ *wire .*output \d+ .*?\\(\w+)$", spec.netlist.read_bytes(), re.MULTILINE)
        for name in (name for name in map(os.fsdecode, outputs) if not _KNOWN_OUTPUTS.fullmatch(name)):
            raise ToolError(f"equiv cannot run {ise.name}, whose instructions have the result {name}")
        return "read_rtlil spec.il"

    return _converted(spec, read)
