"""The job that scores the proofs of one ISE."""

import dataclasses
import shlex
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from isecheck.backends import sail
from isecheck.backends.netlist.mutation import MutantFamily, Mutation, choose_faults
from isecheck.backends.unit import elaborate
from isecheck.errors import ToolTimeout
from isecheck.flows.mutate.clocked import try_in_turn
from isecheck.flows.mutate.combinational import try_together
from isecheck.flows.mutate.score import scored, write_listing
from isecheck.flows.mutate.stateful import try_in_traffic
from isecheck.flows.mutate.stimuli import stimuli
from isecheck.flows.mutate.trial import Fate, MutantTarget, Verdict
from isecheck.records.check import Check, Status
from isecheck.records.ise import Ise
from isecheck.runtime import cache
from isecheck.runtime.jobs import Job, Settings
from isecheck.stages import kat
from isecheck.stages.prove.job import ProveJob

__all__ = ["DEFAULT_MUTANTS", "DEFAULT_SEED", "MutateJob"]

DEFAULT_MUTANTS = 120
DEFAULT_SEED = 1
_DEFAULT_SECONDS = 3600.0
_OUT_OF_TIME = Verdict(Fate.UNDECIDED, reason="out of time")


def _combinational(
    target: MutantTarget, faults: Sequence[Mutation], folder: Path
) -> tuple[dict[Mutation, Verdict], dict[str, Collection[Mutation]]]:
    """The verdicts, and the mutants that each other stage would catch."""
    start = time.monotonic()
    rows = stimuli(target.ise)
    # Getting those may have built Rocket, and builds are no part of a check's time.
    target = dataclasses.replace(target, deadline=target.deadline + time.monotonic() - start)
    caught: dict[str, Collection[Mutation]] = {}
    with cache.scratch() as scratch:
        family = MutantFamily(target.unit, faults, scratch, target.seconds)
        verdicts = try_together(target, faults, family, rows.get("archtest", ()), folder)
        different = [
            fault for fault in faults if verdicts.get(fault, _OUT_OF_TIME).fate is not Fate.EQUIVALENT
        ]
        try:
            for stage, own in rows.items():
                caught[stage] = family.first_differences(different, own, target.seconds)
        except ToolTimeout:
            # Survivors and undecided mutants are worth telling without the other scores.
            if all(verdicts.get(f, _OUT_OF_TIME).fate is Fate.KILLED for f in different):
                raise
    return verdicts, caught


@dataclass(frozen=True)
class MutateJob(Job):
    ise: Ise
    mutants: int = DEFAULT_MUTANTS
    seed: int = DEFAULT_SEED

    def expected_checks(self) -> list[Check]:
        return [Check("mutate", "mutate", self.ise.name, assumptions=self.ise.assumptions)]

    def folder(self) -> str:
        return f"{self.ise.name}/mutate"

    def inputs(self) -> object:
        kernels = [job.inputs() for job in kat.jobs_for(self.ise)]
        return ProveJob(self.ise).inputs(), kernels, self.mutants, self.seed

    def cost(self) -> float:
        return ProveJob(self.ise).cost()

    def _command(self, *words: str) -> str:
        return shlex.join(["isecheck", words[0], self.ise.argument, *self.ise.rtl.options, *words[1:]])

    def run(self, settings: Settings) -> list[Check]:
        (check,), table, unit = self.expected_checks(), sail.table(self.ise), elaborate(self.ise)
        target = MutantTarget(
            self.ise, unit, settings.use_cache, time.monotonic() + settings.seconds(_DEFAULT_SECONDS)
        )
        if obstacle := target.obstacle(unit, settings.out):
            summary = "no score, since the unit does not pass its proof even without a fault"
            cause = f"{obstacle.status.upper()}  {obstacle.name}  {obstacle.summary}"
            details = {"proof": cause, **obstacle.details, "rerun": self._command("prove")}
            return [check.verdict(obstacle.status, summary, details=details, files=obstacle.files)]

        faults = choose_faults(unit, self.mutants, self.seed, target.seconds)
        if not faults:
            return [check.verdict(Status.VACUOUS, "the unit has no cell in which to plant a fault")]
        folder = settings.out / self.folder()
        folder.mkdir(parents=True, exist_ok=True)
        caught: dict[str, Collection[Mutation]]
        if unit.clocked:
            is_native = unit.attachment is None
            found, caught = (
                (try_in_traffic if is_native and unit.stateful else try_in_turn)(target, faults),
                {},
            )
        else:
            found, caught = _combinational(target, faults, folder)
        verdicts = {fault: found.get(fault, _OUT_OF_TIME) for fault in faults}
        write_listing(folder / "mutants.json", table, verdicts, caught)
        check = dataclasses.replace(
            check,
            details={
                "rerun": self._command("mutate", "--mutants", str(self.mutants), "--seed", str(self.seed))
            },
            files={"mutants": f"{self.folder()}/mutants.json"},
            data={"seed": self.seed},
        )
        return [scored(check, table, verdicts, caught)]
