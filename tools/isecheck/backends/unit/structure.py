"""Refuses netlists whose behaviour a proof would not capture."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from isecheck.backends.unit.frontend.parsing import Place
from isecheck.errors import InputError

__all__ = ["Locator", "cell_places", "check_cells", "check_drivers", "check_loops"]

_Cell = Mapping[str, Any]

_FLIP_FLOPS = re.compile(r"\$(a|al|s)?dff(e|ce|sr|sre)?")
_LATCHES = re.compile(r"\$(a?dlatch(sr)?|sr)")
# Anything else could hide state or narrow the proof. Gates come from splitting cells that form a loop.
_COMBINATIONAL = re.compile(
    r"\$(buf|not|pos|neg|and|or|xor|xnor|reduce_\w+|logic_\w+|s?sh[lr]|shiftx?|[lg][te]|eqx?|nex?|add|sub|mul"
    r"|div|mod|pow|mux|pmux|bmux|bwmux|demux|bweqx|concat|slice|anyconst|anyseq"
    r"|_[A-Z]+_)"
)


@dataclass(frozen=True)
class Locator:
    """Finds the user's line behind one of design.sv, which is the text that Yosys read."""

    top: str
    places: Sequence[Place]

    def place(self, src: str) -> Place | None:
        line = re.search(r"design\.sv:(\d+)", src)
        return self.places[int(line[1]) - 1] if line else None

    def refusal(self, src: str, cause: str) -> InputError:
        return InputError(f"{self.place(src) or self.top}: {cause}")


def cell_places(module: Mapping[str, Any], locator: Locator) -> dict[str, str | None]:
    """The line of RTL that each cell comes from, where Yosys knows it; None for the wrapper's cells."""
    places: dict[str, str | None] = {}
    for name, cell in module["cells"].items():
        src = cell["attributes"].get("src", "")
        if place := locator.place(src):
            places[name] = f"{place.file}:{place.line}"
        elif "isecheck_unit.sv" in src:
            places[name] = None
    return places


def _net_name(module: Mapping[str, Any], bit: int | str) -> str:
    names = [name for name, net in module["netnames"].items() if bit in net["bits"] and not net["hide_name"]]
    inner = [name.removeprefix("u_unit.") for name in names if name.startswith("u_unit.")]
    return f'"{min(inner or names, key=len)}"' if names else "a net"


def _reset_bits(module: Mapping[str, Any]) -> set[int | str]:
    """The reset, and whatever is only an inverter or a buffer away from it."""
    bits: set[int | str] = {"0", "1", *module["ports"]["rst_ni"]["bits"]}
    plain = [
        cell["connections"]
        for cell in module["cells"].values()
        if not _FLIP_FLOPS.fullmatch(cell["type"])
        and "Y" in cell["connections"]
        and "any" not in cell["type"]
    ]
    while (
        fresh := {
            bit
            for pins in plain
            if all(set(wires) <= bits for pin, wires in pins.items() if pin != "Y")
            for bit in pins["Y"]
        }
        - bits
    ):
        bits |= fresh
    return bits


def _flip_flop_fault(module: Mapping[str, Any], cell: _Cell, resets: set[int | str]) -> str | None:
    pins = cell["connections"]
    if "clk_i" not in module["ports"]:
        return "is a flip-flop, but the unit lacks the clock and handshake ports (clk_i, req_valid_i, ...)"
    if pins["CLK"] != module["ports"]["clk_i"]["bits"] or not int(cell["parameters"]["CLK_POLARITY"], 2):
        return "is not clocked by the rising edge of clk_i; the proof knows no other clock"
    if any(not set(pins.get(pin, [])) <= resets for pin in ("ARST", "ALOAD", "SET", "CLR")):
        return "has an asynchronous reset that is not rst_ni; the proof cannot model that"
    return None


def check_cells(module: Mapping[str, Any], locator: Locator) -> None:
    """Check the cells of the flat design, given as Yosys's JSON."""
    clock = module["ports"].get("clk_i", {}).get("bits", [None])[0]
    resets = _reset_bits(module) if clock else set()
    for cell in module["cells"].values():
        kind, pins = cell["type"], cell["connections"]
        src = cell["attributes"].get("src", "")
        if _LATCHES.fullmatch(kind):
            raise locator.refusal(
                src, f"{_net_name(module, pins['Q'][0])} is a latch; assign it on every path"
            )
        if _FLIP_FLOPS.fullmatch(kind):
            if fault := _flip_flop_fault(module, cell, resets):
                raise locator.refusal(src, f"{_net_name(module, pins['Q'][0])} {fault}")
        elif not kind.startswith("$"):
            raise locator.refusal(
                src, f'"{kind}" is a black box, and nothing can be proved of one; give its RTL'
            )
        elif not _COMBINATIONAL.fullmatch(kind):
            raise locator.refusal(src, f'isecheck cannot prove a unit with a "{kind}" cell')
        if any(clock in bits for pin, bits in pins.items() if pin != "CLK"):
            raise locator.refusal(src, "clk_i is used as data or gated; the proof knows only its rising edge")


def _refuse_warning(report: str, openings: tuple[str, ...], fault: str, locator: Locator) -> None:
    for warning in re.split(r"^Warning: ", report, flags=re.MULTILINE)[1:]:
        if warning.startswith(openings):
            names = re.findall(r"\\(?:u_unit\.|unit_|pin_)?([A-Za-z_][\w.]*)", warning)
            net = next((f'"{name}"' for name in names if not name.startswith("isecheck_unit")), "a net")
            raise locator.refusal(warning, f"{net} {fault}")


def check_drivers(report: str, locator: Locator) -> None:
    """`report` is the output of Yosys's `check`."""
    openings = ("multiple conflicting drivers", "Drivers conflicting")
    _refuse_warning(report, openings, "has two drivers", locator)


def check_loops(report: str, locator: Locator) -> None:
    """`report` is the output of Yosys's `check`."""
    _refuse_warning(report, ("found logic loop",), "is part of a combinational loop", locator)
