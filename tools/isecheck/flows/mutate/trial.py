"""What became of a mutant, and the whole of `prove` on a single one."""

import time
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from isecheck.backends.netlist.mutation import Mutation, mutant_unit
from isecheck.errors import ToolTimeout
from isecheck.records.check import Check, Status
from isecheck.records.instruction import Operands
from isecheck.records.ise import Ise, Unit
from isecheck.runtime import cache
from isecheck.runtime.jobs import Job, Settings
from isecheck.runtime.jobs.verdicts import execute
from isecheck.stages.prove.job import ProveJob

__all__ = ["Fate", "MutantTarget", "Verdict"]


class Fate(StrEnum):
    KILLED = "killed"
    EQUIVALENT = "equivalent"
    SURVIVED = "survived"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Verdict:
    fate: Fate
    # An input on which the mutant differs from the original.
    witness: Operands | None = None
    reason: str = ""
    # Of a kill: simulation broke a property, and `prove` was not run on the mutant.
    only_simulated: bool = False

    @property
    def killed_by(self) -> str | None:
        if self.fate is not Fate.KILLED:
            return None
        return "simulation" if self.only_simulated else "proof"


@dataclass(frozen=True)
class MutantTarget:
    """The unit whose mutants are tried, and the time that they have."""

    ise: Ise
    unit: Unit
    use_cache: bool
    deadline: float

    @property
    def seconds(self) -> float:
        return self.deadline - time.monotonic()

    def mutant(self, fault: Mutation, folder: Path) -> Unit:
        return mutant_unit(self.unit, fault, folder, self.seconds)

    def obstacle(self, unit: Unit, out: Path) -> Check | None:
        """Run `prove` up to the first failure, and return that, or else any check without a verdict."""
        waiting: list[Check | Job] = [ProveJob(self.ise, unit)]
        open_check = None
        while waiting:
            waiting.sort(key=lambda item: isinstance(item, Job))
            item = waiting.pop(0)
            if isinstance(item, Job):
                if self.seconds <= 0:
                    raise ToolTimeout("out of time")
                waiting += execute(item, Settings(out, 1, self.seconds, self.use_cache))
            elif item.status is Status.FAIL:
                return item
            elif not item.passed:
                open_check = open_check or item
        return open_check

    def prove_alone(self, mutant: Unit, witness: Operands | None) -> Verdict:
        """Killed, undecided, or `SURVIVED` if the mutant passes."""
        with cache.scratch() as out:
            check = self.obstacle(mutant, out)
        if check is None:
            return Verdict(Fate.SURVIVED, witness)
        fate = Fate.KILLED if check.status is Status.FAIL else Fate.UNDECIDED
        return Verdict(fate, witness, f"{check.name}: {check.summary}")
