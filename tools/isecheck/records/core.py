"""A core's traits, as the core.toml in its folder of RTL states them."""

from collections.abc import Sequence
from dataclasses import dataclass

__all__ = ["DEFAULT_CORE", "PLAIN_REGISTER_FILE", "Core", "FormalHarness"]

DEFAULT_CORE = "rocket"
PLAIN_REGISTER_FILE = "plain"


@dataclass(frozen=True)
class FormalHarness:
    reset_cycles: int
    # Without --depth, the first of these in which two dependent instructions fit.
    depths: Sequence[int]
    clocked_depths: Sequence[int]
    assumptions: Sequence[str]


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
    formal: FormalHarness | None = None

    @property
    def has_caches(self) -> bool:
        return bool(self.icache_kib)

    @property
    def has_rocc(self) -> bool:
        """A unit with state or memory then goes there, where an undefined word cannot trap."""
        return "rocc" in self.ports
