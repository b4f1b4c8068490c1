"""Builds the core for an ISE, and hands out one job for each of its checks."""

import contextlib
import shlex
from collections.abc import Sequence
from dataclasses import dataclass

from isecheck.backends import core, sail
from isecheck.backends.unit.decode_findings import waived_words
from isecheck.readers.cores import CORES
from isecheck.records.check import Check, Status
from isecheck.records.instruction import Operands
from isecheck.records.ise import Ise, Unit
from isecheck.records.sequence import Step
from isecheck.runtime.jobs import Job, Settings
from isecheck.stages.archtest.core_choice import CoreChoice
from isecheck.stages.archtest.plan import instruction_plan, stateful_plan, steps_of, undefined_plan
from isecheck.stages.archtest.program_job import DEFAULT_SECONDS, STAGE, ProgramJob
from isecheck.stages.archtest.stateful.subject import NoValidAddress

__all__ = ["ArchtestJob", "jobs_for", "sequence", "stimulus"]


@dataclass(frozen=True)
class ArchtestJob(Job):
    ise: Ise
    choice: CoreChoice

    def expected_checks(self) -> list[Check]:
        return [Check(STAGE, "core", self.ise.name, assumptions=self.ise.assumptions)]

    def run(self, settings: Settings) -> Sequence[Check | Job]:
        try:
            built = self.choice.build()
        except core.CannotAttach as reason:
            return [check.verdict(Status.SKIPPED, str(reason)) for check in self.expected_checks()]
        waived, rerun = tuple(waived_words(self.ise)), shlex.join(self.choice.command)
        subjects, unit = (*sail.table(self.ise).instructions, None), self.choice.units.get(self.ise.name)
        return [ProgramJob(self.ise, built, subject, waived, rerun, unit) for subject in subjects]


def jobs_for(ise: Ise, *, unit: Unit | None = None, fault: core.Fault | None = None) -> list[Job]:
    """The ISE's architectural tests. `unit` takes the place of its own."""
    return [ArchtestJob(ise, CoreChoice((ise,), units={ise.name: unit} if unit else {}, fault=fault))]


def stimulus(ise: Ise) -> list[Operands]:
    """Every word, legal or not, that the ISE's programs give its unit, with the values of its sources."""
    table, model, waived = sail.table(ise), sail.model(ise), waived_words(ise)
    others = [pattern for _, base in core.base_ises([table], ise.xlen) for pattern in base.patterns]
    plans = [instruction_plan(each, ise.xlen, model, waived, DEFAULT_SECONDS) for each in table.instructions]
    plans.append(undefined_plan(table, others, waived))
    rows = (execution.operands for plan in plans for case in plan.cases for execution in case.executions)
    return list(dict.fromkeys(rows))


def sequence(ise: Ise) -> list[Step]:
    """The same for an ISE with state or memory: every call of every program, with a reset before each run."""
    table, waived, steps = sail.table(ise), waived_words(ise), list[Step]()
    others = [pattern for _, base in core.base_ises([table], ise.xlen) for pattern in base.patterns]
    host = CORES[ise.core]
    for instruction in table.instructions:
        with sail.model(ise).stepper() as stepper, contextlib.suppress(NoValidAddress):
            plan = stateful_plan(instruction, table, stepper, waived, caches=host.has_caches)
            steps += steps_of(plan.cases)
    if host.has_rocc:
        # RoCC cannot trap, so the undefined words are not run there.
        return steps
    with sail.model(ise).stepper() as stepper:
        return steps + steps_of(undefined_plan(table, others, waived, stepper).cases)
