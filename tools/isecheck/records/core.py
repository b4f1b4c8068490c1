"""A core's traits, as the core.toml in its folder of RTL states them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from isecheck.records.bench_settings import ICACHE_KIB

__all__ = ["DEFAULT_CORE", "PLAIN_REGISTER_FILE", "Core", "FormalHarness", "Induction", "Platform"]

DEFAULT_CORE = "rocket"
PLAIN_REGISTER_FILE = "plain"


@dataclass(frozen=True)
class Induction:
    """Of a core whose harness has the helper invariants for a proof for all time."""

    # The greatest k that k-induction tries.
    span: int
    # The cycles after reset in which an instruction can retire after a wait for memory.
    resume_depth: int
    # Those of the claims of progress.
    assumptions: Sequence[str]


@dataclass(frozen=True)
class FormalHarness:
    reset_cycles: int
    # Without --depth, the first of these in which two dependent instructions fit.
    depths: Sequence[int]
    clocked_depths: Sequence[int]
    assumptions: Sequence[str]
    # A guess at what a check takes. A night starts with the cheapest.
    seconds: float
    induction: Induction | None = None


@dataclass(frozen=True)
class Core:
    name: str
    title: str
    xlens: Sequence[int]
    # Where a unit can be attached.
    ports: Sequence[str]
    simulated: bool = False
    # The sizes that its instruction cache can have.
    icache_kib: Sequence[int] = ()
    # A manifest chooses among several in the table of the core's name.
    register_files: Sequence[str] = (PLAIN_REGISTER_FILE,)
    # Whether each place in it that can hold a share is in view, as the no-overwrite property needs.
    has_probes: bool = False
    # Where a multiplication, and a division, takes the same time for all operands.
    fixed_multiplier_xlens: Sequence[int] = ()
    fixed_divider_xlens: Sequence[int] = ()
    # Whether it makes a misaligned load or store, rather than trap.
    allows_misaligned: bool = False
    formal: FormalHarness | None = None

    @property
    def has_caches(self) -> bool:
        return bool(self.icache_kib)

    @property
    def has_rocc(self) -> bool:
        """A unit with state or memory then goes there, where an undefined word cannot trap."""
        return "rocc" in self.ports


@dataclass(frozen=True)
class Platform:
    """Where programs run, if not on the built-in Rocket with each unit on its fastest port."""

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
