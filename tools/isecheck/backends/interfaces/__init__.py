"""The ways in which a unit can be attached. Each is a module here, and a folder of formal/interfaces."""

import importlib
from collections.abc import Iterable, Mapping
from typing import Protocol, cast

from isecheck.backends.interfaces.native import NATIVE
from isecheck.records.instruction import InstructionSet
from isecheck.records.interface import Option, Port, UnitInterface

__all__ = ["NATIVE", "InterfaceModule", "candidate_ports", "interface_module", "unexplained"]


class InterfaceModule(Protocol):
    """What the module of an interface other than the native one has."""

    # All that a unit may have, in any version of the interface.
    PORTS: tuple[Port, ...]

    def obstacle(self, table: InstructionSet) -> str | None:
        """Why these instructions cannot go through the interface, if they cannot."""

    def describe(self, options: Mapping[str, Option], widths: Mapping[str, int]) -> UnitInterface:
        """The interface as one unit has it. `widths` has the ports that the unit connects."""


def interface_module(name: str) -> InterfaceModule:
    return cast(InterfaceModule, importlib.import_module(f"{__name__}.{name.replace('-', '_')}"))


def candidate_ports(name: str) -> tuple[Port, ...]:
    return interface_module(name).PORTS


def unexplained(name: str, loose: Iterable[str]) -> tuple[str, ...]:
    """Without the inputs that a module's FREE_INPUTS names by a prefix, which a proof gives any value."""
    prefixes: tuple[str, ...] = getattr(interface_module(name), "FREE_INPUTS", ())
    return tuple(path for path in loose if not path.startswith(prefixes))
