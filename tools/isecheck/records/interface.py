"""How a unit is attached: its ports with their roles, and the rules that its handshakes keep."""

import dataclasses
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from pathlib import Path

__all__ = ["NATIVE_NAME", "Host", "Option", "Port", "PortGroup", "Role", "UnitInterface", "UnitRule"]

NATIVE_NAME = "native"
# The value of one of an interface's own keys under [rtl].
Option = int | str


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
    # An output that only a harness reads.
    PROBE = auto()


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
    group: PortGroup = PortGroup.CLOCKED
    # None stands for XLEN.
    bits: int | None = 1
    # Whether it means nothing unless a claimed word is on offer.
    needs_offer: bool = False
    # An absent output reads as zero.
    optional: bool = False
    # Whether the unit chooses its width.
    elastic: bool = False
    # Other names by which projects know it.
    aliases: tuple[str, ...] = ()
    # The constant of an input that the host does not drive.
    tied: int | None = None
    # The port that is high whenever this one means something.
    valid: str | None = None
    # Of a reset.
    active_high: bool = False
    # Whether a failure's table of cycles has it.
    shown: bool = True

    @property
    def direction(self) -> str:
        return "output" if self.role in (Role.CLAIM, Role.HANDSHAKE, Role.DATA, Role.PROBE) else "input"

    @property
    def usual(self) -> tuple[str, ...]:
        return self.name, *self.aliases

    @property
    def net(self) -> str:
        """Its name in a host."""
        return re.sub(r"_[io]$|[][]", "", self.name).replace(".", "_")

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
    # Where the interface's specification states it.
    clause: str = ""


@dataclass(frozen=True)
class Host:
    """The core's side of any interface but the native one. formal/interfaces/host.sv.j2 is its frame."""

    # All that the core is taken to do.
    assumptions: tuple[str, ...]
    # Traffic that those must leave room for. The monitor has an output of each name.
    covers: tuple[str, ...]
    # Where the specification asks for an answer.
    progress_clause: str
    # What a proof of a unit with state assumes besides.
    state_assumptions: tuple[str, ...] = ()
    # Whether the core decodes for the unit, and so sends no illegal word.
    decodes: bool = False
    # Whether a request stays on the pins for more than its first cycle.
    holds_request: bool = True
    can_stall: bool = True
    # The width of the tag by which an answer names its request. Without one, answers come in order.
    tag_bits: int = 0
    # Whether the core may send a request and then take it back.
    speculates: bool = False
    # Whether a request may be on the pins before its operands are.
    delays_operands: bool = False
    reset_cycles: int = 1
    # The cycles from a reset in which the unit shows whether it takes a word.
    claim_cycles: int = 1
    # The most requests that the adapter lets in at once.
    in_flight: int = 1
    # For the interface's own template.
    values: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class UnitInterface:
    ports: tuple[Port, ...]
    # In the order of blame, where several break at once.
    rules: tuple[UnitRule, ...]
    # The file with the module `isecheck_monitor`, or else with the host and its rules.
    monitor: Path
    host: Host | None = None

    @property
    def pins(self) -> list[Port]:
        """The ports that a host drives or reads."""
        return [p for p in self.ports if p.role not in (Role.CLOCK, Role.RESET) and p.tied is None]

    def with_result(self, bits: int) -> "UnitInterface":
        """For a unit whose result has this width, as one with a value for rd + 1 has."""
        ports = (dataclasses.replace(p, bits=bits) if p.name == "rd_o" else p for p in self.ports)
        return dataclasses.replace(self, ports=tuple(ports))

    def names(self, *roles: Role) -> list[str]:
        return [port.name for port in self.ports if port.role in roles]

    def rules_for(self, *, stateful: bool) -> list[str]:
        return [rule.name for rule in self.rules if rule.stateful in (None, stateful)]
