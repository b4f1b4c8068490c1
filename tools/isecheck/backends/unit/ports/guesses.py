"""Guesses a manifest from a design's ports alone: the interface, and the entries of the port map."""

import dataclasses
import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from isecheck.backends.interfaces import NATIVE, candidate_ports, unexplained
from isecheck.backends.unit.frontend.design import outlined
from isecheck.backends.unit.ports.binding import Signal, named_alike
from isecheck.backends.unit.ports.outline import Outline, Pin
from isecheck.backends.unit.ports.usual_names import spoken
from isecheck.backends.unit.sources import sources
from isecheck.backends.unit.vhdl.ghdl import as_verilog
from isecheck.readers.interfaces import INTERFACES
from isecheck.records.interface import NATIVE_NAME, Port, PortGroup, Role
from isecheck.records.ise import Rtl
from isecheck.resources import ROOT
from isecheck.runtime import process

__all__ = ["Guess", "guess"]

_FIXED = "fixed"
# What designers call each of the native signals, as the last words of a name.
_SYNONYMS = {
    "clk_i": "clk|clock|aclk",
    "rst_ni": "(rst|reset|areset|arst) ?(n|ni|b|l)|n ?(rst|reset)",
    "!rst_ni": "rst|reset|arst|areset",
    "insn_i": "insn|instr|inst|instruction|ir|word",
    "rs1_i": "rs1( (val|value|data|rdata))?|a|x|(op|src|in|operand) ?[a1]",
    "rs2_i": "rs2( (val|value|data|rdata))?|b|(op|src|in|operand) ?[b2]",
    "rs3_i": "rs3( (val|value|data|rdata))?|c|(op|src|in|operand) ?[c3]",
    "rd_o": "rd( (val|value|data|wdata))?|result|res|y|out",
    "claim_o": "claim|hit|accept|match|legal",
    "!claim_o": "illegal( insn)?|miss",
    "req_valid_i": "valid|start",
    "req_ready_o": "ready",
    "rsp_valid_o": "valid|done|ready",
    "rsp_ready_i": "ready",
}
_FIELDS = {"opcode": (6, 0), "funct3": (14, 12), "funct7": (31, 25), "funct12": (31, 20)}


@dataclass(frozen=True)
class Guess:
    tops: tuple[str, ...]
    interface: str
    xlen: int
    # The type parameters that are given a value, and the parameters that are not.
    types: Mapping[str, str]
    parameters: tuple[str, ...]
    ports: Mapping[str, str]
    # The design's inputs, and the interface's signals, for which there is no guess.
    loose: tuple[str, ...]
    missing: tuple[str, ...]
    needs_decoder: bool


def _named(ports: Sequence[Port], outline: Outline, *, loosely: bool) -> dict[str, list[str]]:
    """The pins that would need no entry, by signal."""
    signals = [Signal(port.name, port.direction, None, "", port.usual if loosely else ()) for port in ports]
    return {signal.name: paths for signal in signals if (paths := named_alike(signal, outline))}


def _protocol(outline: Outline) -> str | None:
    """The interface of which it has the greatest share of the needed signals, if that is half or more."""
    shares = {}
    for name in (name for name in INTERFACES if name not in (NATIVE_NAME, _FIXED)):
        needed = [
            p for p in candidate_ports(name) if not p.optional and p.role not in (Role.CLOCK, Role.RESET)
        ]
        found = _named(needed, outline, loosely=True)
        shares[name] = len(found) / len(needed)
    best = max(shares, key=shares.__getitem__)
    is_native = {"req_valid_i", "rd_o"} <= _named(NATIVE.ports, outline, loosely=False).keys()
    return best if shares[best] >= 0.5 and not is_native else None


class _Matching:
    def __init__(self, outline: Outline, ports: Sequence[Port], *, loosely: bool) -> None:
        self._outline, self._ports = outline, {port.name: port for port in ports}
        self.found = _named(ports, outline, loosely=loosely)
        self.entries: dict[str, str] = {}

    def free(self, direction: str) -> dict[str, Pin]:
        pins = self._outline.pins
        taken = [
            pins[path] for path in (*self.entries, *(path for own in self.found.values() for path in own))
        ]
        return {
            path: pin
            for path, pin in pins.items()
            if pin.direction == direction
            and pin.is_leaf
            and not any(pin.wire == other.wire and pin.mask & other.mask for other in taken)
        }

    def take(self, name: str, pattern: str, xlen: int, *, inverted: bool = False) -> None:
        """Gives the signal the free pin of its width with the shortest name that ends so."""
        port = self._ports.get(name)
        if port is None or name in self.found:
            return
        fitting = [path for path, pin in self.free(port.direction).items() if pin.width == port.width(xlen)]
        for path in sorted((p for p in fitting if re.search(rf"(^| )({pattern})$", spoken(p))), key=len)[:1]:
            self.found[name], self.entries[path] = [path], "!" * inverted + name

    def take_fields(self) -> None:
        for path, pin in self.free("input").items():
            high, low = _FIELDS.get(spoken(path).rpartition(" ")[2], (0, 1))
            if pin.width == high - low + 1:
                self.found.setdefault("insn_i", [])
                self.entries[path] = f"insn_i[{high}:{low}]"


def _protocol_map(outline: Outline, ports: Sequence[Port]) -> _Matching:
    matching = _Matching(outline, ports, loosely=True)
    for port in ports:
        if port.role is Role.CLOCK:
            matching.take(port.name, _SYNONYMS["clk_i"], 1)
        elif port.role is Role.RESET:
            matching.take(port.name, _SYNONYMS["rst_ni"], 1, inverted=port.active_high)
            matching.take(port.name, _SYNONYMS["!rst_ni"], 1, inverted=not port.active_high)
    return matching


def _plain_map(outline: Outline, ports: Sequence[Port], xlen: int) -> _Matching:
    matching = _Matching(outline, ports, loosely=False)
    for text, pattern in _SYNONYMS.items():
        matching.take(text.lstrip("!"), pattern, xlen, inverted=text.startswith("!"))
    matching.take_fields()
    if len([pin for pin in matching.free("output").values() if pin.width == xlen]) == 1:
        matching.take("rd_o", ".*", xlen)
    return matching


def _plain_interface(outline: Outline, xlen: int) -> tuple[str, Sequence[Port], _Matching]:
    """Without a clock or with a handshake, it is the native one."""
    ports = [port for port in NATIVE.ports if port.group in (PortGroup.DATAPATH, PortGroup.CLOCKED)]
    found = _plain_map(outline, ports, xlen).found
    if "clk_i" not in found:
        ports = [port for port in ports if port.group is PortGroup.DATAPATH]
    elif "rsp_ready_i" not in found and not {"req_ready_o", "rsp_valid_o"} <= found.keys():
        return _FIXED, candidate_ports(_FIXED), _plain_map(outline, candidate_ports(_FIXED), xlen)
    optional = ("insn_i", "rs2_i", "rs3_i", "claim_o")
    ports = [dataclasses.replace(port, optional=port.name in optional) for port in ports]
    return NATIVE_NAME, ports, _plain_map(outline, ports, xlen)


def _outline(rtl: Rtl) -> Outline:
    return outlined(as_verilog(sources(rtl), process.BUILD_SECONDS))


def _usual_types(outline: Outline) -> dict[str, str]:
    """For type parameters that an interface knows by name, and whose default is a placeholder of one bit."""
    for file in sorted((ROOT / "formal" / "interfaces").glob("*/types.toml")):
        types: dict[str, str] = tomllib.loads(file.read_text(encoding="utf-8"))
        own = {name: text for name, text in types.items() if name in outline.placeholder_types}
        if any("struct" in text for text in own.values()):
            # The design need not have a parameter for each type that these name.
            for name in reversed([name for name in types if name not in own]):
                own = {key: re.sub(rf"\b{name}\b", types[name], text) for key, text in own.items()}
            return own
    return {}


def guess(rtl: Rtl) -> Guess:
    outline = _outline(rtl)
    if types := {name: text for name, text in _usual_types(outline).items() if name not in rtl.parameters}:
        outline = _outline(dataclasses.replace(rtl, parameters={**types, **rtl.parameters}))
    widths = {pin.width for pin in outline.pins.values() if pin.direction == "output" and pin.is_leaf}
    xlen = 64 if 64 in widths else 32
    if interface := _protocol(outline):
        ports: Sequence[Port] = candidate_ports(interface)
        matching = _protocol_map(outline, ports)
        results = (port.name for port in ports if port.bits is None and port.direction == "output")
        widths = {outline.pins[path].width for name in results for path in matching.found.get(name, ())}
        xlen = 64 if 64 in widths else 32
    else:
        interface, ports, matching = _plain_interface(outline, xlen)
    loose = (path for path, pin in matching.free("input").items() if not outline.wires[pin.wire].is_idle)
    return Guess(
        tops=outline.tops,
        interface=interface,
        xlen=xlen,
        types=types,
        parameters=tuple(name for name in outline.parameters if name not in (*types, *rtl.parameters)),
        ports=matching.entries,
        loose=unexplained(interface, loose),
        missing=tuple(
            dict.fromkeys(p.name for p in ports if not p.optional and p.name not in matching.found)
        ),
        needs_decoder=interface == NATIVE_NAME and "claim_o" not in matching.found,
    )
