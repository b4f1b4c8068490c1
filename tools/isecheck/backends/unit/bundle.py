"""A unit's RTL as one file, for builds that flatten folders, sort files or know no include path."""

import dataclasses
from dataclasses import dataclass
from pathlib import Path

from isecheck.backends.unit import elaborate
from isecheck.errors import InputError
from isecheck.records.ise import Ise, Unit
from isecheck.runtime import cache, process, toolchain

__all__ = ["Bundle", "bundle"]

# The proofs see SYNTHESIS, and none of the names by which RTL can tell Verilator.
_PREPROCESS = (
    "-E", "-P", "--preproc-comments", "--relative-includes", "-Wno-fatal",
    "-DSYNTHESIS=1", "-UVERILATOR", "-Uverilator", "-Uverilator3", "-USYSTEMVERILOG",
)  # fmt: skip


@dataclass(frozen=True)
class Bundle:
    unit: Unit
    # All of the user's files in order, with includes and macros expanded.
    rtl: str
    # The module that has exactly the unit ports, with the manifest's parameters and port map.
    wrapper: str


def _preprocess(unit: Unit, into: Path) -> None:
    verilator = toolchain.require("verilator")
    defines, *sources, _ = unit.sources
    with cache.scratch() as work:
        lines = []
        for index, source in enumerate([defines, *sources]):
            (work / f"source{index}").symlink_to(source)
            old = unit.verilog_2005 and source.suffix == ".v"
            lines += [f"// ---- {source.name!a}"] if index else []
            lines += (
                ['`begin_keywords "1364-2005"'] * old
                + [f'`include "source{index}"']
                + ["`end_keywords"] * old
            )
        for index, folder in enumerate(unit.include_dirs):
            (work / f"include{index}").symlink_to(folder)
        (work / "all.sv").write_text("\n".join(lines) + "\n")
        options = [*_PREPROCESS, *(f"-Iinclude{index}" for index in range(len(unit.include_dirs)))]
        finished = process.run([verilator.path, *options, "all.sv"], cwd=work, env=verilator.env)
    (into / "bundle.sv").write_bytes(finished.stdout)


def bundle(ise: Ise, module: str) -> Bundle:
    """`module` names the wrapper. Raises InputError unless the one file gives the netlist that is proved."""
    unit = elaborate(ise)
    key = cache.digest(unit, Path(__file__), toolchain.require("verilator"))
    file = cache.build("unit-bundle", key, lambda into: _preprocess(unit, into)) / "bundle.sv"
    alone = dataclasses.replace(ise.rtl, sources=(file.resolve(),), include_dirs=(), libraries=(), defines={})
    if ise.rtl.is_vhdl:
        # GHDL has applied the generics, and spelt the tops as they are declared.
        first, *beside = unit.top.split(" + ")
        alone = dataclasses.replace(alone, top=first, beside=tuple(beside), parameters={})
    if elaborate(dataclasses.replace(ise, rtl=alone)).netlist.read_bytes() != unit.netlist.read_bytes():
        raise InputError(
            f"the RTL of {ise.name} is another circuit once Verilator has expanded its macros; "
            "look for an `ifdef that tells tools apart, or an include file that two folders have"
        )
    wrapper = unit.sources[-1].read_text().replace("module isecheck_unit (", f"module {module} (", 1)
    return Bundle(unit, file.read_text(encoding="utf-8", errors="surrogateescape"), wrapper)
