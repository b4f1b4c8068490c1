"""Builds a unit's RTL into a shared library, for the core and for the drivers that run it alone."""

import dataclasses
import re
import shutil
from pathlib import Path

from isecheck.backends.interfaces import NATIVE
from isecheck.backends.netlist import yosys
from isecheck.backends.unit.host_cxx import LIBRARY, UNIT_SOURCES, compile_cxx, included, runtime
from isecheck.errors import ToolError
from isecheck.records.interface import UnitRule
from isecheck.records.ise import Unit
from isecheck.resources import ROOT
from isecheck.runtime import cache, process
from isecheck.runtime.toolchain import require

__all__ = ["ROCC_ADAPTER", "build_unit", "netlist_as_source"]

ROCC_ADAPTER = ROOT / "rtl" / "rocc" / "isecheck_rocc_adapter.sv"
_MODULES = (NATIVE.monitor, UNIT_SOURCES / "isecheck_unit_rules.sv", UNIT_SOURCES / "isecheck_unit_top.sv")
_HARNESS = [UNIT_SOURCES / name for name in ("library.cpp", "unit_abi.h", "fatal.h", "runtime.h")]
_RULES = (
    *(rule for rule in NATIVE.rules if not rule.is_limit),
    UnitRule("AnswerIsHeld", "changes an answer before it is taken"),
    UnitRule("AccessIsHeld", "changes a memory access before it is taken"),
)

_VERILATE = (
    "--cc", "--prefix", "Vunit", "--top-module", "isecheck_unit_top", "--Mdir", ".", "-DSYNTHESIS",
    "-O3", "--output-split", "0", "--no-timing", "--no-assert", "--timescale", "1ns/1ps",
    # An x must not pass for a zero.
    "--x-assign", "unique", "--x-initial", "unique",
    "-Wno-fatal", "-Wno-lint", "-Wno-style", "--relative-includes",
    # Verilator makes these errors, though synthesis takes such RTL.
    "-Wno-BLKANDNBLK", "-Wno-PROCASSWIRE", "-Wno-ENUMVALUE", "-Wno-CONTASSREG",
)  # fmt: skip


def build_unit(unit: Unit, *, rocc: bool = False) -> Path:
    """The unit's shared library; with `rocc`, the unit is behind the RoCC adapter."""
    adapter = [ROCC_ADAPTER] if rocc else []
    key = cache.digest(unit, adapter, _MODULES, _HARNESS, _RULES, _VERILATE, LIBRARY, require("verilator"))
    return cache.build("unit-library", key, lambda into: _compile(unit, rocc, into)) / "unit.so"


def netlist_as_source(unit: Unit) -> Unit:
    """The unit with Verilog of its proved netlist in place of the user's files."""

    def fill(entry: Path) -> None:
        with cache.scratch() as folder:
            shutil.copyfile(unit.netlist, folder / "unit.il")
            yosys.run_script("read_rtlil unit.il\nscript formal/write_verilog.ys", folder)
            shutil.move(folder / "netlist.v", entry)

    key = cache.digest(unit.netlist, yosys.FORMAL / "write_verilog.ys", require("yosys"))
    source = cache.build("unit-verilog", key, fill) / "netlist.v"
    return dataclasses.replace(unit, digest=key, sources=(source,), include_dirs=(), verilog_2005=False)


def _compile(unit: Unit, rocc: bool, into: Path) -> None:
    shared = runtime()
    with cache.scratch() as work:
        _verilate(unit, rocc, work)
        arguments = [*LIBRARY, *included([shared / "runtime.h", *sorted(work.glob("Vunit*.cpp"))])]
        traits = {"HAS_CLOCK": unit.clocked, "HAS_MEMORY": unit.has_memory, "STATE_BITS": unit.state_bits}
        arguments += [f"-DISECHECK_{name}={int(value)}" for name, value in traits.items()]
        summaries = ",".join(f'"it {rule.summary}"' for rule in _RULES)
        arguments += [f"-DISECHECK_RULES={summaries}", UNIT_SOURCES / "library.cpp"]
        arguments += [shared / "runtime.o", "-shared", "-Wl,--gc-sections,-Bsymbolic,-z,defs", "-s"]
        compile_cxx([*arguments, "-o", into / "unit.so"], work)


def _verilate(unit: Unit, rocc: bool, work: Path) -> None:
    verilator = require("verilator")
    links: dict[Path, str] = {}

    def linked(folder: Path) -> str:
        """A plain name for a folder, since Verilator expands a $ in a path."""
        if folder not in links:
            links[folder] = f"isecheck-folder-{len(links)}"
            (work / links[folder]).symlink_to(folder.absolute())
        return links[folder]

    kinds = {"RS3": unit.has_rs3, "CLOCKED": unit.clocked, "ROCC": rocc}
    kinds |= {"MEMORY": unit.has_memory, "CLEARS_RD": unit.clears_rd, "PAIR": bool(unit.pair_words)}
    arguments = [*_VERILATE, f"-DISECHECK_XLEN={unit.xlen}"]
    arguments += [f"-DISECHECK_{kind}" for kind, applies in kinds.items() if applies]
    arguments += [f"-DISECHECK_STATE_BITS={unit.state_bits}"] if unit.state_bits else []
    # A rule that does not bind the unit keeps its bit, as a zero.
    binding = [rule.stateful in (None, unit.stateful) for rule in _RULES]
    arguments += [f"-DISECHECK_BINDING={sum(binds << bit for bit, binds in enumerate(binding))}"]
    arguments += ["-DISECHECK_RULES=" + ",".join(f"{rule.name}_fails" for rule in reversed(_RULES))]
    arguments += [f"-DISECHECK_COUNT_BITS={1 if unit.stateful else 32}"]
    arguments += [f"-I{linked(folder)}" for folder in unit.include_dirs]
    arguments += ["+1364-2005ext+v"] if unit.verilog_2005 else []
    sources = [*unit.sources, *([ROCC_ADAPTER] if rocc else []), *_MODULES]
    arguments += [f"{linked(path.parent)}/{path.name}" for path in sources]
    finished = process.run([verilator.path, *arguments], cwd=work, env=verilator.env, check=False)
    if finished.status:
        folders = {name: str(folder) for folder, name in links.items()}
        errors = "\n".join(re.findall(r"^%Error.*", finished.text, re.MULTILINE)[:5]) or finished.tail()
        errors = re.sub(r"isecheck-folder-\d+", lambda name: folders[name[0]], errors)
        raise ToolError(f"Verilator cannot simulate the unit of {unit.name}\n{errors}")
