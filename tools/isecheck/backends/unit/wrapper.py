"""Connects the ports of a user's top module to the unit ports, as the manifest maps them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from isecheck.backends.interfaces import NATIVE
from isecheck.backends.netlist.yosys import FORMAL
from isecheck.backends.unit.frontend.design import Design
from isecheck.backends.unit.named_state import named_state
from isecheck.backends.unit.ports.binding import Signal, bind
from isecheck.errors import InputError
from isecheck.records.instruction import InstructionSet
from isecheck.records.interface import Port, PortGroup, Role, UnitInterface
from isecheck.records.ise import Ise
from isecheck.runtime.templates import render

__all__ = ["Wrapper", "missing_port", "rd_reasons", "wrap"]

_READIES = ("req_ready_o", "rsp_ready_i")


@dataclass(frozen=True)
class Wrapper:
    text: str
    clocked: bool
    clears_rd: bool
    # With another interface: the width of each of its ports that the unit has.
    widths: Mapping[str, int] | None = None


def _offered(interface: UnitInterface, table: InstructionSet) -> list[Port]:
    """The ports that a unit for these instructions may use."""
    lacking = {PortGroup.MEMORY: not table.has_memory, PortGroup.STATEFUL: not table.stateful}
    return [port for port in interface.ports if not lacking.get(port.group)]


def _names(ports: Sequence[Port], group: PortGroup, *directions: str) -> list[str]:
    return [p.name for way in directions for p in ports if (p.group, p.direction) == (group, way)]


def _reasons(ports: Sequence[Port], table: InstructionSet) -> dict[str, str]:
    """The ports that state and memory ask for, each with the reason."""
    if not table.stateful:
        return {}
    clocked = _names(ports, PortGroup.CLOCKED, "input", "output")
    memory = _names(ports, PortGroup.MEMORY, "output", "input")
    return {
        **dict.fromkeys(clocked, ", which a unit with state or memory needs"),
        **dict.fromkeys(memory, ", which it needs since the Sail accesses memory"),
        **{r.port: f", which shows the Sail's register {r.name} : {r.sail_type}" for r in table.state},
        **({"rs3_i": ", on which sp arrives"} if any(i.implicit for i in table.instructions) else {}),
    }


def rd_reasons(table: InstructionSet) -> dict[str, str]:
    """The ports for the old value of rd and for rd + 1, each with the reason."""
    needs = {
        "rs3_i": "on which {} gets the old value of rd",
        "rd2_o": "on which {} gives the value for rd + 1",
    }
    return {
        port: f", {needs[port].format(one.mnemonic)}"
        for one in reversed(table.instructions)
        for port, is_used in (("rs3_i", one.reads_rd), ("rd2_o", one.writes_pair))
        if is_used
    }


def missing_port(design: Design, name: str, reason: str) -> InputError:
    ports = sorted(design.outline.wires.values(), key=lambda wire: (wire.direction, wire.path))
    return InputError(
        f'{design.top} has no port "{name}"{reason}; its ports are '
        f"{', '.join(wire.path for wire in ports) or 'none'}. Map them under [rtl.ports]."
        + (' If its handshake is another, name that as "rtl.interface".' if name in _READIES else "")
    )


def wrap(ise: Ise, table: InstructionSet, design: Design, interface: UnitInterface = NATIVE) -> Wrapper:
    ports = _offered(interface, table)
    inputs, outputs = (
        {port.name: port.width(table.xlen) for port in ports if port.direction == way}
        for way in ("input", "output")
    )
    outputs |= {register.port: register.width for register in table.state}
    outputs |= {"rd2_o": table.xlen} if table.has_pair else {}
    reasons = _reasons(ports, table) | rd_reasons(table)
    # One port may show the whole state. Beside the registers' own, that name is free for other uses.
    unmapped = design.outline.pins.keys() ^ ise.rtl.ports.keys()
    named = set(re.findall(r"\w+", " ".join([*unmapped, *ise.rtl.ports.values()])))
    if table.state and "state_o" in named and not any(register.port in named for register in table.state):
        outputs["state_o"] = table.state_bits
        reasons = {name: reason for name, reason in reasons.items() if not name.startswith("state_")}
    nets = {"req_valid_i": "(req_valid_i && passed)"}
    signals = [Signal(name, "input", width, nets.get(name, name)) for name, width in inputs.items()]
    state_text, inside = named_state(ise, table)
    signals += [Signal(n, "output", width, f"unit_{n}") for n, width in outputs.items() if n not in inside]
    binding = bind(ise, design.outline, signals)
    used = {*binding.widths, *inside}
    drivers = [name for name in outputs if name in used]

    # RTL that has a clock but no handshake is taken as combinational, and refused if it holds state.
    with_clock = _names(ports, PortGroup.CLOCKED, "input", "output")
    clocked = bool(used.intersection(with_clock, interface.names(Role.CONTROL, Role.HANDSHAKE)))
    # Behind a core's decoder, a unit need not decode.
    needed = ["rd_o"] if ise.decoder else ["claim_o", "rd_o", "insn_i"]
    if not any(instruction.writes_rd for instruction in table.instructions):
        needed.remove("rd_o")
    needed += sorted({f"{source}_i" for instruction in table.instructions for source in instruction.sources})
    needed += with_clock if clocked else []
    if absent := [name for name in (*needed, *reasons) if name not in used]:
        raise missing_port(design, absent[0], reasons.get(absent[0], ""))
    binding.refuse_loose()
    passes = ise.decoder and (table.patterns if ise.decoder.passes is None else ise.decoder.passes)
    unused = [name for name in _names(ports, PortGroup.STATEFUL, "output") if name not in drivers]
    unused += [] if clocked else with_clock
    unused += [] if table.has_rs3 else ["rs3_i"]
    text = render(
        FORMAL / "isecheck_unit.sv.j2",
        table=table,
        ports=[p for p in _offered(interface.with_result(table.result_bits), table) if p.name not in unused],
        clocked=clocked,
        top=design.top,
        instances=binding.text + state_text,
        drivers=drivers,
        passes=passes,
    )
    return Wrapper(text, clocked, "rd_clear_o" in drivers)
