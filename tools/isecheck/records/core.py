"""A core's traits, as the core.toml in its folder of RTL states them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from isecheck.records.bench_settings import ICACHE_KIB
from isecheck.records.words import WordPattern

__all__ = [
    "DEFAULT_CORE",
    "PLAIN_REGISTER_FILE",
    "Core",
    "FormalHarness",
    "Induction",
    "Platform",
    "Simulator",
    "TracedDesign",
]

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
class TracedDesign:
    """What the trace of a user's simulator says of its core."""

    xlen: int
    # Whether a custom word traps unless it is among `ports`.
    traps: bool
    # The words of the units that isecheck exported, each with where its unit is.
    ports: tuple[tuple[WordPattern, str], ...]


@dataclass(frozen=True)
class Simulator:
    """A program of the user's that runs an ELF file."""

    path: Path
    # Whether it runs one with Chipyard's +loadmem.
    loads_directly: bool = False
    traced: TracedDesign | None = None


@dataclass(frozen=True)
class Platform:
    """Where programs run, if not on the built-in Rocket with each unit on its fastest port."""

    rocc: bool = False
    simulator: Simulator | None = None
    # Rocket's instruction cache.
    icache_kib: int = ICACHE_KIB[0]
    # The core for an implementation that has no ISE to choose one.
    host: str = DEFAULT_CORE

    @property
    def is_traced(self) -> bool:
        """Whether runs have a trace and lock-step."""
        return self.simulator is None or self.simulator.traced is not None

    @property
    def options(self) -> tuple[str, ...]:
        """The words of a command line that select it."""
        return ("--simulator", str(self.simulator.path)) if self.simulator else ("--rocc",) * self.rocc

    @property
    def assumptions(self) -> tuple[str, ...]:
        if self.simulator:
            lockstep = "lock-step does not see a unit's state" if self.is_traced else "no lock-step or trace"
            return (
                f"the simulator {self.simulator.path.name}: {lockstep}, "
                "and traps compute what it lacks of Zbkb and Zbkx unless that is under test",
            )
        return ("the unit is attached through RoCC",) * self.rocc
