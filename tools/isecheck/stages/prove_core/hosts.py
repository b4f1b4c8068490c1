"""The cores that can be checked, and what each can host."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from isecheck.backends.core import netlist
from isecheck.backends.core.ports import CannotAttach, choose_port
from isecheck.records.instruction import InstructionSet
from isecheck.records.ise import Unit

__all__ = ["HOSTS", "Host"]


class Host(ABC):
    name: str
    reset_cycles: int
    assumptions: tuple[str, ...]

    @abstractmethod
    def sources(self, xlen: int) -> dict[str, str]:
        """The text of the core's files, by name."""

    @abstractmethod
    def latency(self, unit: Unit, table: InstructionSet) -> int:
        """The LATENCY of the core's wrapper. Raises CannotAttach."""

    @abstractmethod
    def depths(self, unit: Unit) -> list[int]:
        """Without --depth, the first of these in which two dependent instructions fit."""


class _Rocket(Host):
    name = "rocket"
    # Rocket's stages have no reset of their own: they drain while nothing is fetched.
    reset_cycles = 4
    assumptions = (
        "the front end gives any words at any addresses and times, but no fetch fault",
        "the data cache keeps its protocol, gives any data, and has at most one late load",
        "the divider takes two cycles or more; it, the ALU, the multiplier and CSR reads give any value",
        "the unit is alone in the core, and RoCC is idle",
    )

    def sources(self, xlen: int) -> dict[str, str]:
        return netlist.rocket_sources(xlen)

    def latency(self, unit: Unit, table: InstructionSet) -> int:
        port, latency = choose_port(unit, table, rocc=False)
        if port == "rocc":
            raise CannotAttach(
                "the unit has no steady latency of 1 or 2 cycles, so it needs RoCC, "
                "and only Rocket's pipeline is checked"
            )
        return latency

    def depths(self, unit: Unit) -> list[int]:
        # Enough for a late load, and then an instruction that waits for it.
        return [10]


class _PicoRV32(Host):
    name = "picorv32"
    reset_cycles = 1
    assumptions = (
        "PicoRV32 is RV32I with a barrel shifter, without counters, interrupts or alignment traps",
        "memory gives any data at any time; the ALU, the pc and immediates take any value",
        "PCPI may give up on a word after 1 cycle without pcpi_wait, as well as after 16",
    )

    def sources(self, xlen: int) -> dict[str, str]:
        return netlist.picorv32_sources()

    def latency(self, unit: Unit, table: InstructionSet) -> int:
        if table.xlen != 32:
            raise CannotAttach(f"PicoRV32 is a 32-bit core, and this ISE is for RV{table.xlen}")
        if third := next((i for i in table.instructions if "rs3" in i.sources), None):
            raise CannotAttach(f"{third.mnemonic} has a third source, which PCPI lacks")
        return int(unit.clocked)

    def depths(self, unit: Unit) -> list[int]:
        return [16, 20, 24, 32, 48, 80] if unit.clocked else [16]


HOSTS: Mapping[str, Host] = {host.name: host for host in (_Rocket(), _PicoRV32())}
