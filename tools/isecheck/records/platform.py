"""Where programs run, if not on the built-in Rocket with each unit on its fastest port."""

from dataclasses import dataclass
from pathlib import Path

from isecheck.records.bench_settings import ICACHE_KIB
from isecheck.records.core import DEFAULT_CORE

__all__ = ["Platform"]


@dataclass(frozen=True)
class Platform:
    rocc: bool = False
    # A program of the user's that runs an ELF file.
    simulator: Path | None = None
    # Rocket's instruction cache.
    icache_kib: int = ICACHE_KIB[0]
    # The core for an implementation that has no ISE to choose one.
    host: str = DEFAULT_CORE

    @property
    def options(self) -> tuple[str, ...]:
        """The words of a command line that select it."""
        return ("--simulator", str(self.simulator)) if self.simulator else ("--rocc",) * self.rocc

    @property
    def assumptions(self) -> tuple[str, ...]:
        if self.simulator:
            return (
                f"the simulator {self.simulator.name}: no lock-step or trace, "
                "and traps compute what it lacks of Zbkb and Zbkx unless that is under test",
            )
        return ("the unit is attached through RoCC",) * self.rocc
