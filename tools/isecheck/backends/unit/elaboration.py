"""The unit of an ISE, built once for each snapshot of its RTL."""

import importlib.metadata
import json
from pathlib import Path

from isecheck.backends import interfaces, sail
from isecheck.backends.interfaces.attachment import attached
from isecheck.backends.netlist import yosys
from isecheck.backends.unit.sources import sources
from isecheck.errors import InputError
from isecheck.records.ise import Ise, Rtl, Unit
from isecheck.resources import shown
from isecheck.runtime import cache, process, toolchain

__all__ = ["elaborate"]

_SCRIPTS = (
    "isecheck_unit.sv.j2",
    "instances.sv.j2",
    "ports.sv.j2",
    "words.sv.j2",
    "named_state.svh.j2",
    "interfaces",
    "prepare_unit.ys",
    "free_unknowns.ys",
    "unknowns_map.v",
)


def _tools(rtl: Rtl) -> object:
    slang = importlib.metadata.version("pyslang"), yosys.SLANG_OPTIONS
    return (
        toolchain.require("yosys"),
        toolchain.require("ghdl") if rtl.is_vhdl else None,
        slang,
        Path(__file__).parent,
        Path(interfaces.__file__).parent,
        [yosys.FORMAL / name for name in _SCRIPTS],
    )


def elaborate(ise: Ise, timeout: float = process.BUILD_SECONDS) -> Unit:
    if not ise.rtl.sources:
        raise InputError(
            f'{shown(ise.manifest)}: names no RTL file; list it under "rtl.sources", or give --rtl'
        )
    table, taken, tools = sail.table(ise), sources(ise.rtl), cache.digest(_tools(ise.rtl))
    uses = [(i.sources, i.writes_rd, i.has_memory, i.use_of_rd) for i in table.instructions]
    ports = ise.xlen, table.state, uses, table.pair_words

    def fill(entry: Path) -> None:
        # slang takes longer to load than a cached run takes in all.
        from isecheck.backends.unit.netlist import write_netlist
        from isecheck.backends.unit.vhdl.ghdl import as_verilog

        verilog = as_verilog(taken, timeout)
        facts = write_netlist(ise, table, verilog, entry, timeout)
        facts["sources"] = [*verilog.rtl.sources, *facts["libraries"]]
        verilog.write(entry / "rtl", shadowed=facts["shadowed"])
        (entry / "defines.svh").write_text(verilog.defines)
        (entry / "unit.json").write_text(json.dumps(facts, default=str))

    # The entry names the user's files in its places, so it belongs to their folder.
    attachment = ise.rtl.interface, ise.rtl.interface_options, ise.rtl.state
    key = cache.digest(tools, taken.digest, str(taken.root), ise.decoder, table.patterns, ports, attachment)
    entry = cache.build("unit", key, fill)
    facts = json.loads((entry / "unit.json").read_bytes())
    copies = [taken.copy(Path(file), entry / "rtl") for file in facts["sources"]]
    unit = Unit(
        name=ise.name,
        xlen=ise.xlen,
        has_rs3=table.has_rs3,
        clocked=facts["clocked"],
        digest=cache.digest(tools, taken.digest, facts["text"]),
        sources=(entry / "defines.svh", *copies, entry / "isecheck_unit.sv"),
        include_dirs=tuple(taken.copy(folder, entry / "rtl") for folder in taken.include_dirs),
        netlist=entry / "unit.il",
        verilog_2005=facts["verilog_2005"],
        rewritten=facts["rewritten"],
        top=facts["top"],
        above=tuple(f"{name} ({shown(Path(file))}:{line})" for name, (file, line) in facts["above"]),
        choices=tuple(f"{shown(Path(file))}:{line}, when {when}" for (file, line), when in facts["choices"]),
        places=entry / "places.json",
        state_bits=table.state_bits,
        has_memory=table.has_memory,
        clears_rd=facts["clears_rd"],
        pair_words=table.pair_words,
    )
    return unit if facts["widths"] is None else attached(ise, table, unit, facts["widths"], timeout)
