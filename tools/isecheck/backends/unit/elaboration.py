"""Reads the RTL, wraps it, checks its structure, and frees every x."""

import json
from pathlib import Path

from isecheck import cache, process, toolchain
from isecheck.backends import sail, yosys
from isecheck.backends.unit.frontend import Frontend
from isecheck.backends.unit.structure import cell_places, check_cells, check_drivers, check_loops
from isecheck.backends.unit.wrapper import wrap
from isecheck.errors import InputError, ToolError
from isecheck.records.instruction import Table
from isecheck.records.ise import Ise, Unit

__all__ = ["elaborate"]

_MAX_CELLS = 200_000
_SCRIPTS = ("isecheck_unit.sv.j2", "prepare_unit.ys", "free_unknowns.ys", "unknowns_map.v")


def _build(ise: Ise, table: Table, entry: Path, folder: Path, timeout: float) -> list[Path]:
    frontend = Frontend(ise.rtl, folder, timeout)
    design = frontend.read()
    wrapper = wrap(ise, table, design)
    for place in (folder, entry):
        (place / "isecheck_unit.sv").write_text(wrapper.text)
    (entry / "defines.svh").write_text(frontend.defines)

    read = f"{frontend.command(design.verilog_2005)} isecheck_unit.sv --top isecheck_unit"
    finished = yosys.run_script(f"{read}\nscript formal/prepare_unit.ys", folder, timeout, check=False)
    if errors := frontend.errors():
        causes = [error.partition(": ")[2] if "isecheck_unit.sv" in error else error for error in errors]
        raise InputError(f"{design.top} cannot be instantiated as the manifest says: {causes[0]}")
    if (folder / "nets.txt").exists():
        check_drivers((folder / "nets.txt").read_text(errors="replace"), design.top, folder)
    if finished.status:
        raise ToolError(f"Yosys cannot elaborate {design.top}\n{finished.tail()}")
    module = json.loads((folder / "cells.json").read_text(errors="replace"))["modules"]["isecheck_unit"]
    if len(module["cells"]) > _MAX_CELLS:
        raise InputError(f"{design.top} has more than the limit of {_MAX_CELLS} cells")
    check_cells(module, design.top, folder)
    check_loops((folder / "loops.txt").read_text(errors="replace"), design.top, folder)
    (entry / "unit.il").write_bytes((folder / "unit.il").read_bytes())
    (entry / "places.json").write_text(json.dumps(cell_places(module, folder)))

    about = {
        "clocked": wrapper.clocked,
        "clears_rd": wrapper.clears_rd,
        "verilog_2005": design.verilog_2005,
        "libraries": [str(file) for file in design.libraries],
        "files": [str(file) for file in design.files],
        "digest": cache.digest(_own_inputs(), ise.rtl, design.files, wrapper.text),
    }
    (entry / "unit.json").write_text(json.dumps(about))
    return list(design.files)


def _own_inputs() -> object:
    return toolchain.require("yosys"), Path(__file__).parent, [yosys.FORMAL / name for name in _SCRIPTS]


def _listing(folder: Path) -> list[str]:
    """A new file here could take the place of one that was found in a later folder."""
    return sorted(
        path.name for path in folder.iterdir() if path.suffix in (".v", ".sv", ".vh", ".svh", ".h", ".inc")
    )


def elaborate(ise: Ise, timeout: float = process.BUILD_SECONDS) -> Unit:
    table, rtl = sail.table(ise), ise.rtl
    include_dirs = Frontend(rtl, Path(), timeout).include_dirs
    searched = [(str(folder), _listing(folder)) for folder in (*include_dirs, *rtl.library_dirs)]
    paths = [str(source) for source in rtl.sources]
    ports = ise.xlen, table.state, [(i.sources, i.writes_rd, i.has_memory) for i in table.instructions]
    key = cache.digest(_own_inputs(), rtl, paths, searched, ise.decoder, table.patterns, ports)

    def fill(entry: Path) -> list[Path]:
        with cache.scratch() as folder:
            return _build(ise, table, entry, folder, timeout)

    entry = cache.build_tracked("unit", key, fill)
    about = json.loads((entry / "unit.json").read_bytes())
    return Unit(
        name=ise.name,
        xlen=ise.xlen,
        has_rs3=table.has_rs3,
        clocked=about["clocked"],
        digest=about["digest"],
        sources=(
            entry / "defines.svh",
            *rtl.sources,
            *map(Path, about["libraries"]),
            entry / "isecheck_unit.sv",
        ),
        include_dirs=tuple(include_dirs),
        netlist=entry / "unit.il",
        verilog_2005=about["verilog_2005"],
        files=tuple(map(Path, about["files"])),
        places=entry / "places.json",
        state_bits=table.state_bits,
        has_memory=table.has_memory,
        clears_rd=about["clears_rd"],
    )
