"""One check: write its program, run it on the core, and measure what that covered."""

import dataclasses
import time
import urllib.parse
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from isecheck.backends import core, riscv_cc, sail
from isecheck.backends.core import Outcome, Retired, Slot, System
from isecheck.backends.core.rocc import CUSTOM_OPCODES
from isecheck.backends.counterexample import Counterexample
from isecheck.backends.unit import elaborate
from isecheck.errors import ToolError
from isecheck.readers.cores import CORES
from isecheck.records.check import Check, Status
from isecheck.records.core import Platform
from isecheck.records.instruction import Instruction, InstructionSet
from isecheck.records.ise import Ise, Unit
from isecheck.records.sequence import Step
from isecheck.records.words import WordPattern, subtract
from isecheck.runtime import toolchain
from isecheck.runtime.jobs import Job, Settings
from isecheck.stages.archtest import coverage
from isecheck.stages.archtest.diagnosis import FailedTest, diagnose
from isecheck.stages.archtest.hazards import Pipeline
from isecheck.stages.archtest.plan import VerificationPlan, instruction_plan, stateful_plan, undefined_plan
from isecheck.stages.archtest.program import PLANS, write_program
from isecheck.stages.archtest.stateful.failure import failed
from isecheck.stages.archtest.stateful.hart import run_input
from isecheck.stages.archtest.stateful.subject import NoValidAddress

__all__ = ["DEFAULT_SECONDS", "STAGE", "UNDEFINED", "ProgramJob"]

STAGE, UNDEFINED = "archtest", "undefined-encodings"
DEFAULT_SECONDS = 300.0
_HOLES_SHOWN = 4


def _listed(names: Sequence[str]) -> str:
    return "; ".join(names[:_HOLES_SHOWN]) + ("; ..." if names[_HOLES_SHOWN:] else "")


@dataclass(frozen=True)
class ProgramJob(Job):
    ise: Ise
    core: System
    # None stands for the undefined encodings.
    instruction: Instruction | None
    waived: tuple[WordPattern, ...]
    # The command that runs this check again.
    rerun: str
    # What stands in for the ISE's own unit.
    unit: Unit | None = None
    # Whether a unit with state or memory also runs in lock-step. Only tests turn that off.
    lockstep: bool = True

    @property
    def name(self) -> str:
        return self.instruction.mnemonic if self.instruction else UNDEFINED

    @property
    def slot(self) -> Slot:
        return next(slot for slot in self.core.slots if slot.name == self.ise.name)

    @property
    def table(self) -> InstructionSet:
        return self.slot.table

    @property
    def caches(self) -> bool:
        return CORES[self.core.host].has_caches

    def expected_checks(self) -> list[Check]:
        data = {"port": self.slot.port, "units": [slot.name for slot in self.core.slots]}
        platform = Platform(simulator=self.core.external)
        assumptions = (*self.ise.assumptions, *platform.assumptions)
        return [Check(STAGE, self.name, self.ise.name, assumptions=assumptions, data=data)]

    def inputs(self) -> object:
        return (
            self.ise,
            self.core,
            self.waived,
            self.lockstep,
            PLANS,
            riscv_cc.RUNTIME,
            toolchain.require("clang"),
        )

    def folder(self) -> str:
        leaf = urllib.parse.quote(self.name, safe="")
        return f"{self.ise.name}/{STAGE}/{leaf if leaf.strip('.') else leaf.replace('.', '%2E')}"

    def plan(self, timeout: float, stepper: sail.Stepper | None = None) -> VerificationPlan:
        """An ISE with state or memory needs the `stepper`."""
        others = [slot.table for slot in self.core.slots if slot is not self.slot]
        if self.instruction is None:
            defined = [*(p for t in others for p in t.patterns), *self._foreign_words()]
            return undefined_plan(self.table, defined, self.waived, stepper, arena=self.core.input_address)
        if stepper:
            # A user's core may lack the base extensions, and a trap is no neighbour in the pipeline.
            beside = [] if self.core.runtime else others
            return stateful_plan(
                self.instruction,
                self.table,
                stepper,
                self.waived,
                beside,
                caches=self.caches,
                arena=self.core.input_address,
            )
        model = sail.model(self.ise)
        return instruction_plan(
            self.instruction, self.ise.xlen, model, self.waived, timeout, caches=self.caches
        )

    def _foreign_words(self) -> list[WordPattern]:
        """Those that a user's core may have: its other units', and any outside the custom opcodes."""
        if not (design := self.core.external and self.core.external.traced):
            return []
        standard = (WordPattern(opcode, 0x7F) for opcode in range(0x80) if opcode not in CUSTOM_OPCODES)
        return [*standard, *subtract((words for words, _ in design.ports), self.table.patterns)]

    def _obstacle(self) -> str | None:
        if not self.core.is_traced and self.instruction is None:
            return "isecheck does not know which other words that core has, nor whether it can trap them"
        if not self.core.is_traced and self.table.has_memory:
            return "the tests of an ISE with memory need a trace, which that simulator lacks"
        if self.instruction is None and not self.core.traps_custom_words:
            return "RoCC takes every word of the custom opcodes and cannot trap"
        return None

    def run(self, settings: Settings) -> list[Check]:
        (check,) = self.expected_checks()
        if reason := self._obstacle():
            return [check.verdict(Status.SKIPPED, reason)]
        seconds, folder = settings.seconds(DEFAULT_SECONDS), settings.out / self.folder()
        deadline = time.monotonic() + seconds
        if not self.table.stateful:
            return [self._test(check, self.plan(seconds), folder, deadline)]
        with sail.model(self.ise).stepper(seconds) as stepper:
            try:
                return [self._test(check, self.plan(seconds, stepper), folder, deadline)]
            except NoValidAddress:
                reason = "no operands and no earlier calls were found that keep its accesses inside memory"
                return [check.verdict(Status.VACUOUS, reason)]

    def _test(self, check: Check, plan: VerificationPlan, folder: Path, deadline: float) -> Check:
        if plan.waived:
            findings = "; ".join(f"{waiver.finding} ({waiver.reason})" for waiver in self.ise.waivers)
            stated = (*check.assumptions, f"words that a waiver covers are left out: {findings}")
            check = dataclasses.replace(check, assumptions=stated)
        if self.core.external and self.instruction is None:
            check = check.leaving_out("words outside the custom opcodes, which that core may have")
            if not plan.tests:
                return check.verdict(Status.SKIPPED, "that core may have any word outside the custom opcodes")
        if not plan.tests:
            return check.verdict(Status.SKIPPED, "every word is waived" if plan.waived else "there are none")

        about = f"{self.ise.name}: {self.name}"
        source = write_program(plan.cases, self.table, about, folder, traps=self.instruction is None)
        check = dataclasses.replace(check, files={"program": f"{self.folder()}/{source.name}"})
        program, hits = self._assemble(source), set[coverage.Hit]()
        for number in range(plan.runs):
            outcome = core.run(
                self.core,
                program,
                input=run_input(self.table, number) if self.table.stateful else b"",
                lockstep=[self.ise.name] if self.table.stateful and self.lockstep else False,
                trace=True,
                timeout=deadline - time.monotonic(),
            )
            if not self.core.is_traced and (not outcome.ok or number == plan.runs - 1):
                return self._untraced(check, outcome, plan)
            records = list(outcome.trace)
            if not outcome.ok and self.table.stateful:
                check = dataclasses.replace(check, details={"rerun": self.rerun})
                unit = None if self.core.external else self.unit or elaborate(self.ise)
                return failed(check, outcome, records, plan, self.ise, unit, folder)
            if not outcome.ok:
                return self._failed(check, diagnose(outcome, records, plan.cases, self.table), folder)
            hits.update(self._hits(records, plan))
        return self._covered(check, coverage.measure(plan.bins, hits), plan)

    def _hits(self, records: Sequence[Retired], plan: VerificationPlan) -> Iterable[coverage.Hit]:
        if self.instruction is None:
            return coverage.trap_hits(records)
        if plan.meter:
            return plan.meter.hits(records)
        pipeline = Pipeline(records, stalls=self.slot.port != "execute", caches=self.caches)
        return coverage.InstructionMeter(self.instruction, self.ise.xlen).hits(pipeline)

    def _assemble(self, source: Path) -> riscv_cc.Program:
        try:
            return riscv_cc.compile_program(
                [source], xlen=self.ise.xlen, extensions=(), runtime=self.core.runtime
            )
        except riscv_cc.CompileError as error:
            # The user wrote none of it.
            raise ToolError(str(error)) from error

    def _untraced(self, check: Check, outcome: Outcome, plan: VerificationPlan) -> Check:
        """Without a trace there is only the exit code, which is the number of the case that failed."""
        if outcome.ok and plan.reads_no_effect:
            return check.verdict(Status.VACUOUS, "nothing was found that shows its effect")
        if outcome.ok:
            summary = f"{plan.tests} tests pass; coverage needs a trace, and was not measured"
            return check.verdict(Status.PASS, summary, data={**check.data, "tests": plan.tests})
        number = outcome.exit_code or 0
        if not 0 < number <= len(plan.cases):
            return check.verdict(Status.FAIL, outcome.summary, details={"rerun": self.rerun})
        case = plan.cases[number - 1]
        details = {"coverpoint": f"{case.coverpoint}: {case.title} (TEST_CASE {number})", "rerun": self.rerun}
        data = {**check.data, "coverpoint": case.coverpoint}
        return check.verdict(
            Status.FAIL, "a register differs from the specification", details=details, data=data
        )

    def _covered(self, check: Check, measured: coverage.Coverage, plan: VerificationPlan) -> Check:
        data = {**check.data, "tests": plan.tests, "coverage": measured.to_json()}
        summary = f"{plan.tests} tests hit {measured.hit} of {measured.total} bins"
        if plan.unreached:
            summary += f"; {len(plan.unreached)} more were left out, as no state was found that allows them"
            data["unreached"] = list(plan.unreached)
        if plan.unread:
            summary += f"; nothing was found that reads {_listed(plan.unread)} back"
            data["unread"] = list(plan.unread)
        if not measured.holes:
            return check.verdict(Status.PASS, summary, data=data)
        details = {point: f"not hit: {_listed(names)}" for point, names in measured.holes.items()}
        data["holes"] = measured.holes
        return check.verdict(Status.VACUOUS, summary, details={**details, "rerun": self.rerun}, data=data)

    def _failed(self, check: Check, failure: FailedTest, folder: Path) -> Check:
        steps = [Step(failure.execution.operands)]
        found = Counterexample(self.ise, steps, expected=failure.expected, actual=failure.actual)
        sources = self.instruction.sources if self.instruction else ("rs1", "rs2")
        details = {
            **Counterexample(self.ise, steps, sources).instruction_lines(),
            **found.value_lines(),
            "actual": f"{failure.actual or 'none':<10}      {failure.difference}".strip(),
            "coverpoint": f"{failure.case.coverpoint}: {failure.case.title} (TEST_CASE {failure.number})",
            "unit alone": found.write_case(folder),
            "rerun": self.rerun,
        }
        data = {**check.data, "coverpoint": failure.case.coverpoint, "counterexample": found.to_json()}
        return check.verdict(Status.FAIL, failure.summary, details=details, data=data)
