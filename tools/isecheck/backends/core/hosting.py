"""What the module of a core provides. It lies in this package, and has the core's name."""

import importlib
from pathlib import Path
from typing import NamedTuple, Protocol, cast

from isecheck.errors import InputError
from isecheck.records.bench_settings import ICACHE_KIB
from isecheck.records.core import PLAIN_REGISTER_FILE, Core
from isecheck.records.instruction import InstructionSet
from isecheck.records.ise import Unit

__all__ = ["CannotAttach", "Configuration", "CoreModule", "module_of", "refuse_unusual_registers"]


class CannotAttach(InputError):
    """The core has no port that fits the unit. Its message can be the reason for a skipped check."""


class Configuration(NamedTuple):
    xlen: int
    icache_kib: int = ICACHE_KIB[0]
    register_file: str = PLAIN_REGISTER_FILE


class CoreModule(Protocol):
    """A `simulated` core has the first two functions, and one with a `formal` harness the last two."""

    def choose_port(self, unit: Unit, table: InstructionSet, *, rocc: bool) -> tuple[str, int]:
        """One of the core's `ports`, and the latency of a pipelined one. Raises CannotAttach."""

    def simulator(self, configuration: Configuration) -> Path:
        """A program that takes the options of rtl/rocket/sim/options.h. Raises SetupError."""

    def formal_sources(self, configuration: Configuration) -> dict[str, str]:
        """By file name and in reading order, an `isecheck_core` with formal/core/core_ports.svh's ports."""

    def formal_latency(self, unit: Unit, table: InstructionSet) -> int:
        """The LATENCY of that module. Raises CannotAttach for a unit that it does not fit."""


def refuse_unusual_registers(table: InstructionSet, port: str) -> None:
    if found := next((one for one in table.instructions if one.use_of_rd), None):
        raise CannotAttach(f"{found.mnemonic} {found.use_of_rd}, which {port} cannot do")


def module_of(core: Core) -> CoreModule:
    return cast(CoreModule, importlib.import_module(f"{__package__}.{core.name}"))
