"""Netlists of Ibex and of a unit in which every place that can hold data is in view."""

import collections
import itertools
import json
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from isecheck.backends.core import ibex
from isecheck.backends.netlist import yosys
from isecheck.errors import ToolError
from isecheck.records.ise import Unit
from isecheck.runtime import cache, toolchain

__all__ = ["HARNESS", "Buffer", "ProbedUnit", "probed_core", "probed_unit"]

HARNESS = yosys.FORMAL / "leakage"

_FLIP_FLOPS = ("$dff", "$_DFF_P_")
_DATA_PORTS = ("rs1_i", "rs2_i", "rs3_i", "mem_rdata_i")
# Any single bit starts or ends at zero, so registers narrower than a word address are judged as one.
_WORD_BITS = 30


@dataclass(frozen=True)
class Buffer:
    name: str
    width: int


@dataclass(frozen=True)
class ProbedUnit:
    # `isecheck_unit` with the outputs buffers_o and next_buffers_o: the buffers from bit 0 up, then a 0.
    # Its word_o is the address without its low bits, and next_word_o what that may be in the next cycle.
    netlist: Path
    buffers: tuple[Buffer, ...]


def _reached_by_data(module: Mapping[str, Any]) -> set[int]:
    """The nets of a gate-level module to which a path leads from an operand or from loaded data."""
    readers = collections.defaultdict(list)
    for cell in module["cells"].values():
        pins = cell["connections"]
        if "Q" in pins:
            for source, target in zip(pins["D"], pins["Q"], strict=True):
                readers[source].append([target])
        else:
            for source in (bit for pin, bits in pins.items() if pin != "Y" for bit in bits):
                readers[source].append(pins["Y"])
    waiting = [bit for port in _DATA_PORTS for bit in module["ports"].get(port, {}).get("bits", ())]
    reached = set()
    while waiting:
        if (bit := waiting.pop()) not in reached:
            reached.add(bit)
            waiting += (target for targets in readers[bit] for target in targets)
    return reached


def _buffers(module: Mapping[str, Any]) -> list[tuple[str, list[int]]]:
    reached = _reached_by_data(module)
    named = sorted(
        # A flip-flop is called after its output and its type.
        (name.partition("$")[0].removeprefix("u_unit.") or "register", bits)
        for name, cell in module["cells"].items()
        if (bits := [bit for bit in cell["connections"].get("Q", ()) if bit in reached])
    )
    wide = [(name, bits) for name, bits in named if len(bits) >= _WORD_BITS]
    if narrow := [(name, bits) for name, bits in named if len(bits) < _WORD_BITS]:
        names = list(dict.fromkeys(name for name, _ in narrow))
        name = ", ".join(names[:3]) + (f" and {len(names) - 3} more" if names[3:] else "")
        wide.append((name, [bit for _, bits in narrow for bit in bits]))
    return wide


def _flip_flops(module: Mapping[str, Any]) -> list[dict[str, Any]]:
    return [cell for cell in module["cells"].values() if cell["type"] in _FLIP_FLOPS]


def _following(module: Mapping[str, Any]) -> dict[Any, Any]:
    """For the output of each flip-flop, its input."""
    pins = [cell["connections"] for cell in _flip_flops(module)]
    return {q: d for each in pins for q, d in zip(each["Q"], each["D"], strict=True)}


def _add_next_values(module: Mapping[str, Any], probe: str) -> None:
    """Give the output <probe>_o, which shows flip-flops, a twin next_<probe>_o that shows their inputs."""
    following = {"0": "0"} | _following(module)
    bits = module["ports"][f"{probe}_o"]["bits"]
    if not following.keys() >= set(bits):
        raise ToolError(f"not all of the {probe} are plain flip-flops")
    module["ports"][f"next_{probe}_o"] = {"direction": "output", "bits": [following[bit] for bit in bits]}


def _add_next_word(module: Mapping[str, Any]) -> None:
    """Copy the gates behind the unit's address, and give the copy the next state and any inputs."""
    ports, cells = module["ports"], module["cells"]
    word = ports["mem_addr_o"]["bits"][2:] if "mem_addr_o" in ports else ["0"] * _WORD_BITS
    numbers = (bit for net in module["netnames"].values() for bit in net["bits"] if isinstance(bit, int))
    fresh = itertools.count(max(numbers) + 1)
    gates = {
        cell["connections"]["Y"][0]: cell
        for cell in cells.values()
        if cell["type"].startswith("$_") and "Y" in cell["connections"]
    }
    later = {"0": "0", "1": "1"} | _following(module)
    later |= dict.fromkeys(ports.get("rst_ni", {}).get("bits", ()), "1")
    waiting = []

    def copy_of(bit: int) -> object:
        if bit not in later:
            later[bit] = next(fresh)
            waiting.append(bit)
        return later[bit]

    ports["word_o"] = {"direction": "output", "bits": word}
    ports["next_word_o"] = {"direction": "output", "bits": list(map(copy_of, word))}
    while waiting:
        bit = waiting.pop()
        cell = gates.get(bit, {"type": "$anyseq", "parameters": {"WIDTH": 1}, "connections": {"Y": [bit]}})
        pins = {pin: list(map(copy_of, bits)) for pin, bits in cell["connections"].items()}
        cells[f"$next${bit}"] = {**cell, "connections": pins}


def _forget(module: Mapping[str, Any], probe: str) -> None:
    """Let these flip-flops hold any value in every cycle, so that PDR learns nothing about their past."""
    bits = set(module["ports"][f"{probe}_o"]["bits"])
    for cell in _flip_flops(module):
        if set(held := cell["connections"]["Q"]) <= bits:
            cell.update(type="$anyseq", parameters={"WIDTH": len(held)}, connections={"Y": held})
            cell["port_directions"] = {"Y": "output"}


def _write(design: Mapping[str, Any], netlist: Path) -> None:
    with cache.scratch() as folder:
        (folder / "design.json").write_text(json.dumps(design))
        yosys.run_script("read_json design.json\nopt_clean\nwrite_rtlil design.il", folder)
        shutil.copy(folder / "design.il", netlist)


def probed_unit(unit: Unit) -> ProbedUnit:
    """A buffer is the bits of a register of the unit that data can reach. Nobody has to name them."""

    def fill(entry: Path) -> None:
        with cache.scratch() as folder:
            shutil.copy(unit.netlist, folder / "unit.il")
            yosys.run_script("script formal/leakage/unit_gates.ys", folder)
            design = json.loads((folder / "unit.json").read_text(errors="replace"))
            module = design["modules"]["isecheck_unit"]
            buffers = _buffers(module)
            bits = [bit for _, register in buffers for bit in register]
            module["ports"]["buffers_o"] = {"direction": "output", "bits": [*bits, "0"]}
            _add_next_values(module, "buffers")
            _add_next_word(module)
            _write(design, entry / "unit.il")
            (entry / "buffers.json").write_text(json.dumps([(name, len(held)) for name, held in buffers]))

    key = cache.digest(unit.netlist, HARNESS / "unit_gates.ys", Path(__file__), toolchain.require("yosys"))
    entry = cache.build("probed-unit", key, fill)
    buffers = json.loads((entry / "buffers.json").read_bytes())
    return ProbedUnit(entry / "unit.il", tuple(Buffer(*buffer) for buffer in buffers))


def probed_core(
    sources: Mapping[str, str], unit: Unit | None, *, whole: bool, renaming: bool = False
) -> Path:
    """Flat RTLIL of `isecheck_ibex_probes`, whose unit, if it has one, is yet to be linked.

    Unless it is `whole`, the values that Ibex fetches, reads and computes are cut loose.
    """
    texts = {**sources, "ibex_probes.sv": (HARNESS / "ibex_probes.sv").read_text()}

    def fill(entry: Path) -> None:
        with cache.scratch() as folder:
            for name, text in texts.items():
                (folder / name).write_text(text, encoding="utf-8")
            if unit:
                shutil.copy(unit.netlist, folder / "unit.il")
            script = [
                "read_rtlil -lib unit.il" if unit else "",
                "read_slang --single-unit --threads 1 --allow-use-before-declare --ignore-assertions "
                f"-Wno-everything -I . {' '.join(f'-D{name}' for name in ibex.DEFINES)} "
                f"--top isecheck_ibex_probes -G Extended={int(unit is not None)} -G Renaming={int(renaming)} "
                + " ".join(name for name in texts if name.endswith(".sv")),
                "" if whole else "script formal/leakage/cuts.ys",
                "script formal/leakage/prepare_core.ys",
            ]
            if yosys.run_script("\n".join(script), folder, check=False).status:
                log = (folder / "yosys.log").read_text(errors="replace").splitlines()
                errors = [line for line in log if "error" in line.lower()]
                raise ToolError("Yosys cannot read Ibex\n" + "\n".join(errors[:8]))
            design = json.loads((folder / "core.json").read_text(errors="replace"))
            (module,) = design["modules"].values()
            for probe in ("rd", "registers", "buffers"):
                _add_next_values(module, probe)
            if not whole:
                _forget(module, "buffers")
            _write(design, entry / "core.il")

    # The unit's ports are all that matters of it, and the sources name them.
    scripts = [
        HARNESS / name for name in ("cuts.ys", "prepare_core.ys", "../free_unknowns.ys", "../unknowns_map.v")
    ]
    key = cache.digest(texts, whole, renaming, scripts, Path(__file__), toolchain.require("yosys"))
    return cache.build("probed-core", key, fill) / "core.il"
