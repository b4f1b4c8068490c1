"""Makes the netlist of a unit, and shows that every tool's reading of the RTL gives that circuit."""

import dataclasses
import json
import re
import shutil
from pathlib import Path
from typing import Any

from isecheck.backends.netlist import yosys
from isecheck.backends.unit.equivalence import refines
from isecheck.backends.unit.frontend.design import Design, read
from isecheck.backends.unit.frontend.parsing import DoesNotCompile
from isecheck.backends.unit.frontend.readings import Reading, readings
from isecheck.backends.unit.pins import wrap_pins
from isecheck.backends.unit.sources import RtlSources
from isecheck.backends.unit.structure import Locator, cell_places, check_cells, check_drivers, check_loops
from isecheck.backends.unit.wrapper import Wrapper, wrap
from isecheck.errors import InputError, ToolError
from isecheck.records.instruction import InstructionSet
from isecheck.records.interface import NATIVE_NAME
from isecheck.records.ise import Ise
from isecheck.runtime import cache

__all__ = ["write_netlist"]

_MAX_CELLS = 200_000


def _module(design: Design, wrapper: Wrapper, folder: Path, timeout: float) -> Any:
    """Leaves unit.il in the folder, and gives the same as Yosys's JSON."""
    (folder / "design.sv").write_text(str(design.text))
    (folder / "isecheck_unit.sv").write_text(wrapper.text)
    files = "--diag-json diagnostics.json design.sv isecheck_unit.sv --top isecheck_unit"
    script = f"read_slang {yosys.SLANG_OPTIONS} {files}\nscript formal/prepare_unit.ys"
    finished = yosys.run_script(script, folder, timeout, check=False)
    locator = Locator(design.top, design.text.places)
    for place, message in yosys.slang_errors(folder)[:1]:
        if found := locator.place(place or ""):
            raise InputError(f"{found}: {message}")
        raise InputError(f"{design.top} cannot be instantiated as the manifest says: {message}")
    if (folder / "nets.txt").exists():
        check_drivers((folder / "nets.txt").read_text(errors="replace"), locator)
    for place in re.findall(r"^Source line (\S+)", finished.text, re.MULTILINE)[:1]:
        raise locator.refusal(place, "Yosys cannot read a construct on this line; write it in a plainer way")
    if finished.status:
        raise (InputError if finished.refused() else ToolError)(
            f"Yosys cannot elaborate {design.top}\n{finished.tail(3)}"
        )
    module = json.loads((folder / "cells.json").read_text(errors="replace"))["modules"]["isecheck_unit"]
    if len(module["cells"]) > _MAX_CELLS:
        raise InputError(f"{design.top} has more than the limit of {_MAX_CELLS} cells")
    check_cells(module, locator)
    check_loops((folder / "loops.txt").read_text(errors="replace"), locator)
    return module


def _difference(one: Design, other: Design) -> str:
    """The first line of live code that only one of them reads, or else that they read differently."""
    live = {
        place
        for design in (one, other)
        for place, line in zip(design.text.places, design.text.lines, strict=True)
        if line.strip("; ")
    }
    differing = {place for place, _ in one.lines ^ other.lines}
    return str(min(differing & live or differing, default=one.top))


def _check_reading(
    sources: RtlSources,
    reading: Reading,
    proved: Design,
    wrapper: Wrapper,
    module: Any,
    seen: set[str],
    timeout: float,
) -> None:
    try:
        design = read(sources, reading, proved.outline)
        if str(design.text) in seen:
            return
        seen.add(str(design.text))
        with cache.scratch() as folder:
            same = refines(_module(design, wrapper, folder, timeout), module, folder, timeout)
    except InputError as error:
        if reading.optional and isinstance(error, DoesNotCompile):
            return
        raise InputError(
            f"{error}\nthat is how {reading.tool} reads the RTL, because of {reading.cause}"
        ) from error
    if not same:
        raise InputError(
            f"{_difference(proved, design)}: from here on, {reading.tool} reads another circuit than "
            f"the one that would be proved, because of {reading.cause}"
        )


def write_netlist(
    ise: Ise, table: InstructionSet, sources: RtlSources, entry: Path, timeout: float
) -> dict[str, Any]:
    """Writes unit.il, isecheck_unit.sv and places.json. Gives what else is known of the unit, for JSON."""
    first, *others = readings(sources.snapshot.files.values())
    design = read(sources, first)
    wrapper = (wrap if ise.rtl.interface == NATIVE_NAME else wrap_pins)(ise, table, design)
    with cache.scratch() as folder:
        module = _module(design, wrapper, folder, timeout)
        for name in ("unit.il", "isecheck_unit.sv"):
            shutil.copyfile(folder / name, entry / name)
    seen = {str(design.text)}
    for reading in others:
        _check_reading(sources, reading, design, wrapper, module, seen, timeout)
    (entry / "places.json").write_text(
        json.dumps(cell_places(module, Locator(design.top, design.text.places)))
    )
    facts = dataclasses.asdict(wrapper) | {"top": design.top, "verilog_2005": design.verilog_2005}
    facts |= {"libraries": design.libraries, "shadowed": design.shadowed, "rewritten": design.rewritten}
    return facts | {"above": design.above, "choices": design.choices}
