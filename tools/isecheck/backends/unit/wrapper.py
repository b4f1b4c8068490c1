"""Connects the ports of a user's top module to the unit ports, as the manifest maps them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from isecheck.backends.interfaces import NATIVE
from isecheck.backends.netlist.yosys import FORMAL
from isecheck.backends.unit.frontend.design import Design
from isecheck.errors import InputError, suggestion
from isecheck.records.instruction import InstructionSet
from isecheck.records.interface import Port, PortGroup, Role, UnitInterface
from isecheck.records.ise import Ise
from isecheck.resources import shown
from isecheck.runtime.templates import render

__all__ = ["Wrapper", "wrap"]

_SIGNAL = re.compile(
    r"(?P<invert>[!~])?(?P<name>[A-Za-z_]\w*)(?:\[(?P<high>\d{1,3})(?::(?P<low>\d{1,3}))?\])?"
)
_LITERAL = re.compile(r"(?P<width>[1-9]\d{0,2})'(?:b[01][01_]*|h[0-9a-fA-F][0-9a-fA-F_]*|d\d[\d_]*)")


@dataclass(frozen=True)
class Wrapper:
    text: str
    clocked: bool
    clears_rd: bool


def _offered(interface: UnitInterface, table: InstructionSet) -> list[Port]:
    """The ports that a unit for these instructions may use."""
    lacking = {PortGroup.MEMORY: not table.has_memory, PortGroup.STATEFUL: not table.stateful}
    return [port for port in interface.ports if not lacking.get(port.group)]


def _names(ports: Sequence[Port], group: PortGroup, *directions: str) -> list[str]:
    return [p.name for way in directions for p in ports if (p.group, p.direction) == (group, way)]


def _term(term: str, signals: dict[str, int], where: str) -> tuple[str, int, str | None]:
    """A term's Verilog, its width, and the unit port that it names."""
    if literal := _LITERAL.fullmatch(term):
        return term, int(literal["width"]), None
    signal = _SIGNAL.fullmatch(term)
    if signal is None:
        raise InputError(
            f'{where}: cannot read "{term}"; write rs1_i, insn_i[31:25], !rst_ni, 2\'b01 or {{a, b}}'
        )
    name = signal["name"]
    if name not in signals:
        hint = suggestion(name, signals) or f"; it may be {', '.join(signals)}"
        raise InputError(f'{where}: "{name}" is not a unit port of that direction{hint}')
    invert = "~" if signal["invert"] else ""
    if signal["high"] is None:
        return invert + name, signals[name], name
    high, low = int(signal["high"]), int(signal["low"] or signal["high"])
    if not low <= high < signals[name] or signals[name] == 1:
        raise InputError(f'{where}: "{term}" is not a slice of {name}, whose width is {signals[name]}')
    return f"{invert}{name}[{high}:{low}]", high - low + 1, name


def _connection(text: str, width: int, signals: dict[str, int], where: str) -> tuple[str, set[str]]:
    """The Verilog for what a port is mapped to, and the unit ports in it."""
    text = "".join(text.split())
    if re.fullmatch(r"[0-9]{1,40}", text):
        if int(text) >> width:
            raise InputError(f"{where}: {text} does not fit the port, whose width is {width}")
        return f"{width}'d{text}", set()
    parts = text[1:-1].split(",") if text.startswith("{") and text.endswith("}") else [text]
    terms = [_term(part, signals, where) for part in parts]
    if (total := sum(term_width for _, term_width, _ in terms)) != width:
        raise InputError(f"{where}: the port has {width} bits, but {text} has {total}")
    verilog = ", ".join(term for term, _, _ in terms)
    return verilog if len(terms) == 1 else f"{{{verilog}}}", {name for _, _, name in terms if name}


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


def _missing(design: Design, name: str, reason: str) -> InputError:
    return InputError(
        f'{design.top} has no port "{name}"{reason}; its ports are {", ".join(design.ports) or "none"}. '
        "Map them under [rtl.ports]."
    )


def wrap(ise: Ise, table: InstructionSet, design: Design, interface: UnitInterface = NATIVE) -> Wrapper:
    ports = _offered(interface, table)
    inputs, outputs = (
        {port.name: port.width(table.xlen) for port in ports if port.direction == way}
        for way in ("input", "output")
    )
    outputs |= {register.port: register.width for register in table.state}
    reasons = _reasons(ports, table)
    # One port may show the whole state. Beside the registers' own, that name is free for other uses.
    named = {ise.rtl.ports.get(port, port).strip("!~ ") for port in design.ports}
    if table.state and "state_o" in named and not any(register.port in named for register in table.state):
        outputs["state_o"] = table.state_bits
        reasons = {name: reason for name, reason in reasons.items() if not name.startswith("state_")}
    for port in ise.rtl.ports:
        if port not in design.ports:
            raise InputError(
                f'{shown(ise.manifest)}: "rtl.ports.{port}": {design.top} has no such port'
                + (
                    suggestion(port, design.ports)
                    or "; write your port on the left, the unit port on the right"
                )
            )
    connections: dict[str, str] = {}
    # For each unit output, the user's port that drives it and whether that is inverted.
    drivers: dict[str, tuple[str, bool]] = {}
    used: set[str] = set()
    loose_inputs = []
    for port, (direction, width) in design.ports.items():
        if direction == "inout":
            raise InputError(f'{design.top}: port "{port}" is an inout; a unit has only inputs and outputs')
        signals = inputs if direction == "input" else outputs
        if port in ise.rtl.ports:
            text, where = ise.rtl.ports[port], f'{shown(ise.manifest)}: "rtl.ports.{port}"'
        elif port in signals:
            text, where = port, f'{design.top}: port "{port}"'
        else:
            loose_inputs += [port] if direction == "input" else []
            continue
        verilog, names = _connection(text, width, signals, where)
        used |= names
        if direction == "input":
            connections[port] = verilog
        elif (name := verilog.removeprefix("~")) not in outputs or name in drivers:
            raise InputError(f"{where}: an output drives one whole unit port, which nothing else drives")
        else:
            drivers[name] = port, verilog.startswith("~")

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
        raise _missing(design, absent[0], reasons.get(absent[0], ""))
    if loose_inputs:
        hint = suggestion(loose_inputs[0], inputs.keys() - used)
        raise InputError(
            f'{design.top}: nothing drives the input "{loose_inputs[0]}". '
            f"Map or tie it under [rtl.ports]{hint}"
        )
    passes = ise.decoder and (table.patterns if ise.decoder.passes is None else ise.decoder.passes)
    unused = [name for name in _names(ports, PortGroup.STATEFUL, "output") if name not in drivers]
    unused += [] if clocked else with_clock
    unused += [] if table.has_rs3 else ["rs3_i"]
    text = render(
        FORMAL / "isecheck_unit.sv.j2",
        table=table,
        ports=[port for port in ports if port.name not in unused],
        clocked=clocked,
        top=design.top,
        parameters=ise.rtl.parameters,
        connections=connections,
        drivers=drivers,
        outputs=outputs,
        passes=passes,
    )
    return Wrapper(text, clocked, "rd_clear_o" in drivers)
