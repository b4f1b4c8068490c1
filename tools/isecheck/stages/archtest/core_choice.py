"""The core that a run of the tests asks for."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import combinations

from isecheck.backends import core
from isecheck.backends.sail.collisions import clashes
from isecheck.errors import InputError
from isecheck.records.core import Platform, Simulator
from isecheck.records.ise import Ise, Unit

__all__ = ["CoreChoice"]


@dataclass(frozen=True)
class CoreChoice:
    ises: tuple[Ise, ...]
    rocc: bool = False
    # By name of ISE, a unit to take the place of its own.
    units: Mapping[str, Unit] = field(default_factory=dict)
    fault: core.Fault | None = None
    simulator: Simulator | None = None

    @property
    def command(self) -> list[str]:
        """The command line that asks for this core."""
        words = ["isecheck", "archtest"]
        words += [word for ise in self.ises for word in (ise.argument, *ise.rtl.options)]
        return words + ["--together"] * (len(self.ises) > 1) + [*Platform(self.rocc, self.simulator).options]

    def build(self) -> core.System:
        """Raises InputError if the ISEs clash, and core.CannotAttach."""
        for one, other in combinations(self.ises, 2):
            if found := clashes(one, other):
                raise InputError(
                    f"{one.name} and {other.name} cannot share a core: "
                    f"{found[0].word:#010x} is both {found[0].first} and {found[0].second}"
                )
        rocc = [ise.name for ise in self.ises] if self.rocc else []
        return core.build(
            self.ises, rocc=rocc, units=self.units, may_share=True, fault=self.fault, simulator=self.simulator
        )
