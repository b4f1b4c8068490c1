"""Simulates a unit's RTL: as a shared library for the core, or alone on rows of operands."""

import dataclasses
import re
import shutil
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from isecheck.backends.netlist import yosys
from isecheck.backends.unit.host_cxx import LIBRARY, UNIT_SOURCES, compile_cxx, included, runtime, unit_driver
from isecheck.errors import ToolError
from isecheck.records.instruction import Operands
from isecheck.records.ise import Unit
from isecheck.resources import ROOT
from isecheck.runtime import cache, process
from isecheck.runtime.toolchain import require

__all__ = ["ROCC_ADAPTER", "UnitMisbehaved", "build_unit", "evaluate", "netlist_as_source", "steady_latency"]

ROCC_ADAPTER = ROOT / "rtl" / "rocc" / "isecheck_rocc_adapter.sv"
_HARNESS = ("isecheck_unit_top.sv", "library.cpp", "unit_abi.h", "fatal.h", "runtime.h")

_VERILATE = (
    "--cc", "--prefix", "Vunit", "--top-module", "isecheck_unit_top", "--Mdir", ".", "-DSYNTHESIS",
    "-O3", "--output-split", "0", "--no-timing", "--no-assert", "--timescale", "1ns/1ps",
    # An x must not pass for a zero.
    "--x-assign", "unique", "--x-initial", "unique",
    "-Wno-fatal", "-Wno-lint", "-Wno-style", "--relative-includes",
    # Verilator makes these errors, though synthesis takes such RTL.
    "-Wno-BLKANDNBLK", "-Wno-PROCASSWIRE", "-Wno-ENUMVALUE", "-Wno-CONTASSREG",
)  # fmt: skip

# `Row` of rtl/rocket/unit/rows.cpp.
_ROW = struct.Struct("<4QIBBH")
_NO_STALLS = 0


class UnitMisbehaved(ToolError):
    """The unit broke the handshake, ended its own simulation or did not settle."""

    def __init__(self, reason: str, row: int) -> None:
        super().__init__(reason, row)
        self.reason = reason
        # The index of the first row with no answer, or else of the last.
        self.row = row

    def __str__(self) -> str:
        return f"the unit misbehaved: {self.reason}"


@dataclass(frozen=True)
class _Answer:
    rd: int | None
    latency: int


def build_unit(unit: Unit, *, rocc: bool = False) -> Path:
    """The unit's shared library; with `rocc`, the unit is behind the RoCC adapter."""
    adapter = [ROCC_ADAPTER] if rocc else []
    harness = [path for path in cache.files_under(UNIT_SOURCES) if path.name in _HARNESS]
    key = cache.digest(unit, adapter, harness, _VERILATE, LIBRARY, require("verilator"))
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


def evaluate(
    unit: Unit, rows: Sequence[Operands], *, timeout: float = process.BUILD_SECONDS, seed: int = 1
) -> list[int | None]:
    """The unit's result for each row, or None where it does not claim the word.

    A clocked unit meets stalls drawn from `seed`. Raises UnitMisbehaved and ToolTimeout.
    """
    return [answer.rd for answer in _answers(unit, rows, timeout, seed % 2**63 + 1)]


def steady_latency(unit: Unit, words: Sequence[int]) -> int | None:
    """The cycles that a clocked unit takes on these words, if it takes one a cycle and all take as long."""
    rows = [Operands(word, 3, 5, 7) for word in words] * 8
    try:
        answers = _answers(unit, rows, process.BUILD_SECONDS, _NO_STALLS)
    except UnitMisbehaved:
        return None
    latencies = {answer.latency for answer in answers if answer.rd is not None}
    return latencies.pop() if len(latencies) == 1 else None


def _answers(unit: Unit, rows: Sequence[Operands], timeout: float, seed: int) -> list[_Answer]:
    if unit.stateful:
        raise ToolError(f"this check takes each instruction alone, but {unit.name} has state or memory")
    if not rows:
        return []
    command: list[str | Path] = [unit_driver("rows"), build_unit(unit)]
    ones = (1 << unit.xlen) - 1
    with cache.scratch() as work:
        table = work / "table"
        table.write_bytes(
            b"".join(_ROW.pack(r.rs1 & ones, r.rs2 & ones, r.rs3 & ones, 0, r.insn, 0, 0, 0) for r in rows)
        )
        finished = process.run([*command, table, str(seed)], cwd=work, timeout=timeout, check=False)
        filled = [row[3:] for row in _ROW.iter_unpack(table.read_bytes())]
    unanswered = next((index for index, (_, _, _, done, _) in enumerate(filled) if not done), None)
    if finished.status == 1:
        raise UnitMisbehaved(finished.tail(1), len(rows) - 1 if unanswered is None else unanswered)
    if finished.status or unanswered is not None:
        raise ToolError(f"the simulation of {unit.name} ended early\n{finished.tail()}".strip())
    return [_Answer(rd if claimed else None, latency) for rd, _, claimed, _, latency in filled]


def _compile(unit: Unit, rocc: bool, into: Path) -> None:
    shared = runtime()
    with cache.scratch() as work:
        _verilate(unit, rocc, work)
        arguments = [*LIBRARY, *included([shared / "runtime.h", *sorted(work.glob("Vunit*.cpp"))])]
        traits = {"HAS_CLOCK": unit.clocked, "HAS_MEMORY": unit.has_memory, "STATE_BITS": unit.state_bits}
        arguments += [f"-DISECHECK_{name}={int(value)}" for name, value in traits.items()]
        arguments += [UNIT_SOURCES / "library.cpp"]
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
    kinds |= {"MEMORY": unit.has_memory, "CLEARS_RD": unit.clears_rd}
    arguments = [*_VERILATE, f"-DISECHECK_XLEN={unit.xlen}"]
    arguments += [f"-DISECHECK_{kind}" for kind, applies in kinds.items() if applies]
    arguments += [f"-DISECHECK_STATE_BITS={unit.state_bits}"] if unit.state_bits else []
    arguments += [f"-I{linked(folder)}" for folder in unit.include_dirs]
    arguments += ["+1364-2005ext+v"] if unit.verilog_2005 else []
    sources = [*unit.sources, *([ROCC_ADAPTER] if rocc else []), UNIT_SOURCES / "isecheck_unit_top.sv"]
    arguments += [f"{linked(path.parent)}/{path.name}" for path in sources]
    finished = process.run([verilator.path, *arguments], cwd=work, env=verilator.env, check=False)
    if finished.status:
        folders = {name: str(folder) for folder, name in links.items()}
        errors = "\n".join(re.findall(r"^%Error.*", finished.text, re.MULTILINE)[:5]) or finished.tail()
        errors = re.sub(r"isecheck-folder-\d+", lambda name: folders[name[0]], errors)
        raise ToolError(f"Verilator cannot simulate the unit of {unit.name}\n{errors}")
