"""A unit with a clock as its next-state function: the module `isecheck_step`.

That is the unit with its registers cut open. It reads `state_i` and gives `state_o`, and each of
its unknown values is a bit of `free_i`. `loads_o` shows what the multiplexers in front of the
registers choose from, such as the input of a skid buffer that only a stall would load.

A unit with state or memory has all the memory ports and `rd_clear_o` here, whether it uses them or not.
Its own `state_o` is `view_o`.
"""

import dataclasses
import itertools
import json
import shutil
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from isecheck.backends.interfaces import NATIVE
from isecheck.backends.netlist import aig, yosys
from isecheck.backends.netlist.lanes import Circuit, read_circuit
from isecheck.records.interface import Port, PortGroup, Role, UnitInterface
from isecheck.records.ise import Unit
from isecheck.records.words import WordPattern
from isecheck.runtime import cache, toolchain
from isecheck.runtime.templates import render

__all__ = ["CLOCKED", "TransitionFunction", "single_request", "single_request_text", "step_of"]

CLOCKED = yosys.FORMAL / "clocked"


def _ports(interface: UnitInterface, stateful: bool) -> list[Port]:
    always = PortGroup.DATAPATH, PortGroup.CLOCKED
    return [p for p in interface.ports if p.role is not Role.CLOCK and (stateful or p.group in always)]


@dataclass(frozen=True)
class TransitionFunction:
    xlen: int
    has_rs3: bool
    state_bits: int
    free_bits: int
    load_bits: int
    netlist: Path
    interface: UnitInterface
    stateful: bool
    # As in Unit.
    pair_words: tuple[WordPattern, ...]
    result_bits: int

    def ports(self, *roles: Role) -> list[Port]:
        """Those of the interface that `isecheck_step` has, or of them the ones with these roles."""
        return [port for port in _ports(self.interface, self.stateful) if not roles or port.role in roles]

    @property
    def can_stall(self) -> bool:
        """Whether an answer waits for rsp_ready_i."""
        return self.interface.host is None or self.interface.host.can_stall

    @cached_property
    def circuit(self) -> Circuit:
        if (quick := self.netlist.with_suffix(".aig")).exists():
            return aig.read(quick)
        return read_circuit(self.netlist.with_suffix(".aag").read_text())


def _loads(module: dict[str, Any], following: list[int | str]) -> list[int | str]:
    choices: dict[int | str, list[int | str]] = {}
    for cell in module["cells"].values():
        if cell["type"] in ("$mux", "$_MUX_"):
            pins = cell["connections"]
            choices |= {y: [a, b] for y, a, b in zip(pins["Y"], pins["A"], pins["B"], strict=True)}
    found: dict[int | str, None] = {}
    while following := [bit for y in following for bit in choices.pop(y, ()) if bit not in found]:
        found |= dict.fromkeys(following)
    inputs = {
        bit for port in module["ports"].values() if port["direction"] == "input" for bit in port["bits"]
    }
    return ["0", *sorted(bit for bit in found if isinstance(bit, int) and bit not in inputs)]


def _cut_open(module: dict[str, Any], interface: UnitInterface, xlen: int, stateful: bool) -> None:
    numbers = (bit for net in module["netnames"].values() for bit in net["bits"] if isinstance(bit, int))
    fresh = itertools.count(max(numbers) + 1)
    # A spare bit keeps each port from being empty.
    state, free = [next(fresh)], [next(fresh)]
    following: list[int | str] = ["0"]
    for name, cell in list(module["cells"].items()):
        pins = cell["connections"]
        if cell["type"] in ("$dff", "$_DFF_P_"):
            state += pins["Q"]
            following += pins["D"]
        elif cell["type"] in ("$anyseq", "$anyconst"):
            free += pins["Y"]
        else:
            continue
        del module["cells"][name]
    ports = module["ports"]
    for name in interface.names(Role.CLOCK):
        del ports[name]
    if stateful:
        ports["view_o"] = ports.pop("state_o", {"direction": "output", "bits": ["0"]})
    for port in _ports(interface, stateful):
        if port.name not in ports:
            bits = fresh if port.direction == "input" else itertools.repeat("0")
            ports[port.name] = {
                "direction": port.direction,
                "bits": [*itertools.islice(bits, port.width(xlen))],
            }
    ports["state_i"] = {"direction": "input", "bits": state}
    ports["free_i"] = {"direction": "input", "bits": free}
    ports["state_o"] = {"direction": "output", "bits": following}
    ports["loads_o"] = {"direction": "output", "bits": ["0"] if stateful else _loads(module, following)}
    for name in ports:
        module["netnames"].pop(name, None)
    module["attributes"] = {}


def _key(unit: Unit, *more: object) -> str:
    scripts = CLOCKED, yosys.FORMAL / "quick_gates.ys", aig.export_quickly("step")
    return cache.digest(toolchain.require("yosys"), Path(__file__), scripts, unit.netlist, unit.xlen, more)


def step_of(unit: Unit) -> TransitionFunction:
    interface = (unit.view or NATIVE).with_result(unit.result_bits)

    def fill(entry: Path) -> None:
        with cache.scratch() as folder:
            shutil.copy(unit.netlist, folder / "unit.il")
            yosys.run_script("script formal/clocked/plain_registers.ys", folder)
            design = json.loads((folder / "unit.json").read_text(errors="replace"))
            module = design["modules"]["isecheck_unit"]
            _cut_open(module, interface, unit.xlen, unit.stateful)
            (folder / "step.json").write_text(json.dumps({"modules": {"isecheck_step": module}}))
            gates = aig.export_quickly("step") if unit.stateful else "script formal/clocked/write_gates.ys"
            yosys.run_script(f"script formal/clocked/write_step.ys\n{gates}", folder)
            for name in ("step.il", "step.aig" if unit.stateful else "step.aag"):
                shutil.copy(folder / name, entry)
            widths = [len(module["ports"][port]["bits"]) for port in ("state_i", "free_i", "loads_o")]
            (entry / "widths.json").write_text(json.dumps(widths))

    entry = cache.build("step", _key(unit, [port.name for port in interface.ports]), fill)
    state_bits, free_bits, load_bits = json.loads((entry / "widths.json").read_bytes())
    return TransitionFunction(
        unit.xlen,
        unit.has_rs3,
        state_bits,
        free_bits,
        load_bits,
        entry / "step.il",
        interface,
        unit.stateful,
        unit.pair_words,
        unit.result_bits,
    )


def single_request_text(step: TransitionFunction, cycles: int) -> str:
    return render(CLOCKED / "single_request.sv.j2", step=step, cycles=cycles)


def single_request(unit: Unit, cycles: int) -> Unit:
    """The answer to one request within so many cycles of a reset, as a combinational unit to prove."""
    step, key = step_of(unit), _key(unit, cycles, unit.pair_words)

    def fill(entry: Path) -> None:
        with cache.scratch() as folder:
            shutil.copy(step.netlist, folder)
            (folder / "single_request.sv").write_text(single_request_text(step, cycles))
            yosys.run_script("script formal/clocked/write_single_request.ys", folder)
            shutil.copy(folder / "unit.il", entry)

    netlist = cache.build("single-request", key, fill) / "unit.il"
    return dataclasses.replace(unit, clocked=False, digest=key, netlist=netlist)
