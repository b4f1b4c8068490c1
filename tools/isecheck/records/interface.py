"""How a unit is attached: its ports with their roles, and the rules that its handshakes keep."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from pathlib import Path

__all__ = ["Port", "PortGroup", "Role", "UnitInterface", "UnitRule"]


class Role(Enum):
    CLOCK = auto()
    RESET = auto()
    WORD = auto()
    # An input that may be secret, so that no timing may depend on it.
    OPERAND = auto()
    # An input by which the host offers, accepts or stalls.
    CONTROL = auto()
    CLAIM = auto()
    # An output whose timing can be observed.
    HANDSHAKE = auto()
    DATA = auto()


class PortGroup(StrEnum):
    """Which units have a port: all, those with memory, those with state or memory, or those with a clock."""

    DATAPATH = auto()
    MEMORY = auto()
    STATEFUL = auto()
    CLOCKED = auto()


@dataclass(frozen=True)
class Port:
    name: str
    role: Role
    group: PortGroup
    # None stands for XLEN.
    bits: int | None = 1
    # Whether it means nothing unless a claimed word is on offer.
    needs_offer: bool = False

    @property
    def direction(self) -> str:
        return "output" if self.role in (Role.CLAIM, Role.HANDSHAKE, Role.DATA) else "input"

    def width(self, xlen: int) -> int:
        return self.bits or xlen


@dataclass(frozen=True)
class UnitRule:
    """The monitor has an output for it, which is its name with `_fails`."""

    name: str
    # What it means to break it.
    summary: str
    # Whether it binds only units with state or memory, or only those without. None is for both.
    stateful: bool | None = None
    # Breaking it is no fault of the unit, but puts it beyond what can be proved.
    is_limit: bool = False


@dataclass(frozen=True)
class UnitInterface:
    ports: tuple[Port, ...]
    # In the order of blame, where several break at once.
    rules: tuple[UnitRule, ...]
    # The file with the module `isecheck_monitor`.
    monitor: Path

    def names(self, *roles: Role) -> list[str]:
        return [port.name for port in self.ports if port.role in roles]

    def rules_for(self, *, stateful: bool) -> list[str]:
        return [rule.name for rule in self.rules if rule.stateful in (None, stateful)]
