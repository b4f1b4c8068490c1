"""A design from outside: its top modules with their parameters, and their ports down to each field."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from isecheck.resources import ROOT
from isecheck.runtime.templates import render

__all__ = ["Instance", "Outline", "Part", "Pin", "Wire"]

_TEMPLATE = ROOT / "formal" / "instances.sv.j2"


@dataclass(frozen=True)
class Pin:
    """A port, or a field or an element of one."""

    direction: str
    width: int
    # The path of the `Wire` that holds it, and its lowest bit there.
    wire: str
    low: int
    # The indices of its highest and its lowest element. A scalar has none.
    bounds: tuple[int, int] | None
    # Whether it has no pins within it.
    is_leaf: bool = True

    @property
    def mask(self) -> int:
        return (1 << self.width) - 1 << self.low

    def sliced(self, first: int, last: int) -> "Pin | None":
        """None unless both indices are in range, and in the order of the declaration."""
        if self.bounds is None:
            return None
        high, low = self.bounds
        step = 1 if high >= low else -1
        start, end, count = (last - low) * step, (first - low) * step, abs(high - low) + 1
        if not 0 <= start <= end < count:
            return None
        stride = self.width // count
        return dataclasses.replace(
            self, width=(end - start + 1) * stride, low=self.low + start * stride, bounds=None
        )


class Part(NamedTuple):
    """A packed variable, and where it lies in a wire."""

    variable: str
    low: int
    width: int


@dataclass(frozen=True)
class Wire:
    """The plain vector that stands for a port, or for a member of an interface."""

    path: str
    direction: str
    width: int
    net: str
    # Empty where the port takes the vector as it is.
    parts: tuple[Part, ...] = ()
    # The variable that an unpacked port is connected to: its name and its declaration.
    variable: tuple[str, str] | None = None
    # An interface may have members that the design never names.
    is_idle: bool = False


@dataclass(frozen=True)
class Instance:
    """A top module, or the interface on one of its ports."""

    module: str
    name: str
    parameters: Mapping[str, str]
    # For each interface port, the name of the instance on it.
    interfaces: Mapping[str, str]
    # For each other port, the path of its wire.
    ports: Mapping[str, str]


@dataclass(frozen=True)
class Outline:
    tops: tuple[str, ...]
    # Interfaces come first.
    instances: tuple[Instance, ...]
    # The parameters that others may name: whether each is a type, and its text.
    declarations: Mapping[str, tuple[bool, str]]
    wires: Mapping[str, Wire]
    pins: Mapping[str, Pin]
    # The width of each constant of a package that the port map names, as in "alu_pkg::ADD".
    constants: Mapping[str, int]
    # The parameters that can be set, and those of them that are a type of one bit.
    parameters: tuple[str, ...] = ()
    placeholder_types: frozenset[str] = frozenset()

    @property
    def top(self) -> str:
        return " + ".join(self.tops)

    def instantiation(self, inputs: Mapping[str, str], nets: set[str]) -> str:
        """Module items. `inputs` has the Verilog that drives each wire; `nets`, the wires to be named."""
        return render(_TEMPLATE, outline=self, inputs=inputs, nets=nets, shell=None)

    def shell(self, name: str) -> str:
        """A module with a plain port for each wire, through which the front end sees the design."""
        ports = {path: f"port_{wire.net}" for path, wire in self.wires.items()}
        inputs = {path: port for path, port in ports.items() if self.wires[path].direction == "input"}
        return render(_TEMPLATE, outline=self, inputs=inputs, nets=ports.keys() - inputs.keys(), shell=name)
