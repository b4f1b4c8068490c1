"""One check: write its program, run it on the core, and measure what that covered."""

import dataclasses
import shlex
import time
import urllib.parse
from dataclasses import dataclass
from pathlib import Path

from isecheck import toolchain
from isecheck.backends import core, riscv_cc, sail
from isecheck.backends.core import Core, Outcome, Slot
from isecheck.errors import ToolError
from isecheck.jobs import Job, Settings
from isecheck.records.check import Check, Status
from isecheck.records.instruction import Instruction, Table
from isecheck.records.ise import Ise
from isecheck.records.platform import Platform
from isecheck.records.vector import case_csv
from isecheck.records.words import WordPattern
from isecheck.stages.archtest import coverage
from isecheck.stages.archtest.diagnosis import Failure, diagnose
from isecheck.stages.archtest.plan import Plan, instruction_plan, undefined_plan
from isecheck.stages.archtest.program import PLANS, write_program

__all__ = ["DEFAULT_SECONDS", "STAGE", "UNDEFINED", "ProgramJob"]

STAGE, UNDEFINED = "archtest", "undefined-encodings"
DEFAULT_SECONDS = 300.0
_HOLES_SHOWN = 4


@dataclass(frozen=True)
class ProgramJob(Job):
    ise: Ise
    core: Core
    # None stands for the undefined encodings.
    instruction: Instruction | None
    waived: tuple[WordPattern, ...]
    # The command that runs this check again.
    rerun: str

    @property
    def name(self) -> str:
        return self.instruction.mnemonic if self.instruction else UNDEFINED

    @property
    def slot(self) -> Slot:
        return next(slot for slot in self.core.slots if slot.name == self.ise.name)

    @property
    def table(self) -> Table:
        return self.slot.table

    def owed(self) -> list[Check]:
        data = {"port": self.slot.port, "units": [slot.name for slot in self.core.slots]}
        platform = Platform(simulator=self.core.simulator if self.core.runtime else None)
        assumptions = (*self.ise.assumptions, *platform.assumptions)
        return [Check(STAGE, self.name, self.ise.name, assumptions=assumptions, data=data)]

    def inputs(self) -> object:
        return self.ise, self.core, self.waived, PLANS, riscv_cc.RUNTIME, toolchain.require("clang")

    def folder(self) -> str:
        leaf = urllib.parse.quote(self.name, safe="")
        return f"{self.ise.name}/{STAGE}/{leaf if leaf.strip('.') else leaf.replace('.', '%2E')}"

    def plan(self, timeout: float) -> Plan:
        if self.instruction:
            return instruction_plan(
                self.instruction, self.ise.xlen, sail.model(self.ise), self.waived, timeout
            )
        others = [p for slot in self.core.slots if slot is not self.slot for p in slot.table.patterns]
        return undefined_plan(self.table, others, self.waived)

    def run(self, settings: Settings) -> list[Check]:
        (check,) = self.owed()
        if self.instruction is None and not self.core.traps_custom_words:
            reason = "RoCC takes every word of the custom opcodes and cannot trap"
            unknown = "isecheck does not know which other words that core has, nor whether it can trap them"
            return [check.verdict(Status.SKIPPED, unknown if self.core.runtime else reason)]
        seconds = settings.seconds(DEFAULT_SECONDS)
        start = time.monotonic()
        plan = self.plan(seconds)
        seconds -= time.monotonic() - start
        if plan.waived:
            findings = "; ".join(f"{waiver.finding} ({waiver.reason})" for waiver in self.ise.waivers)
            stated = (*check.assumptions, f"words that a waiver covers are left out: {findings}")
            check = dataclasses.replace(check, assumptions=stated)
        if not plan.cases:
            return [
                check.verdict(Status.SKIPPED, "every word is waived" if plan.waived else "there are none")
            ]

        folder, about = settings.out / self.folder(), f"{self.ise.name}: {self.name}"
        source = write_program(plan.cases, self.table, about, folder, traps=self.instruction is None)
        check = dataclasses.replace(check, files={"program": f"{self.folder()}/{source.name}"})
        outcome = core.run(self.core, self._assemble(source), trace=True, timeout=seconds)
        if self.core.runtime:
            return [self._untraced(check, outcome, plan)]
        records = list(outcome.trace)
        if not outcome.ok:
            return [self._failed(check, diagnose(outcome, records, plan.cases, self.table), folder)]
        if self.instruction is None:
            hits = coverage.trap_hits(records)
        else:
            stalls = self.slot.port != "execute"
            hits = coverage.instruction_hits(records, self.instruction, self.ise.xlen, stalls=stalls)
        return [self._covered(check, coverage.measure(plan.bins, hits), len(plan.cases))]

    def _assemble(self, source: Path) -> riscv_cc.Program:
        try:
            return riscv_cc.compile_program(
                [source], xlen=self.ise.xlen, extensions=(), runtime=self.core.runtime
            )
        except riscv_cc.CompileError as error:
            # The user wrote none of it.
            raise ToolError(str(error)) from error

    def _untraced(self, check: Check, outcome: Outcome, plan: Plan) -> Check:
        """On a user's simulator there is only the exit code, which is the number of the case that failed."""
        if outcome.ok:
            summary = f"{len(plan.cases)} tests pass; coverage needs a trace, and was not measured"
            return check.verdict(Status.PASS, summary, data={**check.data, "tests": len(plan.cases)})
        number = outcome.exit_code or 0
        if not 0 < number <= len(plan.cases):
            return check.verdict(Status.FAIL, outcome.summary, details={"rerun": self.rerun})
        case = plan.cases[number - 1]
        details = {"coverpoint": f"{case.coverpoint}: {case.title} (TEST_CASE {number})", "rerun": self.rerun}
        data = {**check.data, "coverpoint": case.coverpoint}
        return check.verdict(
            Status.FAIL, "a register differs from the specification", details=details, data=data
        )

    def _covered(self, check: Check, measured: coverage.Coverage, tests: int) -> Check:
        data = {**check.data, "tests": tests, "coverage": measured.to_json()}
        summary = f"{tests} tests hit {measured.hit} of {measured.total} bins"
        if not measured.holes:
            return check.verdict(Status.PASS, summary, data=data)
        details = {
            point: "not hit: " + "; ".join(names[:_HOLES_SHOWN]) + ("; ..." if names[_HOLES_SHOWN:] else "")
            for point, names in measured.holes.items()
        }
        data["holes"] = measured.holes
        return check.verdict(Status.VACUOUS, summary, details={**details, "rerun": self.rerun}, data=data)

    def _failed(self, check: Check, failure: Failure, folder: Path) -> Check:
        table, operands, instruction = self.table, failure.execution.operands, self.instruction
        sources = instruction.sources if instruction else ("rs1", "rs2")
        shown = ("rs1", "rs2", "rs3") if table.has_rs3 else ("rs1", "rs2")
        values = {source: table.hex(getattr(operands, source)) for source in shown}
        origin = sail.location(self.ise, instruction) if instruction else ""
        (folder / "case.csv").write_text(
            case_csv(table, operands, failure.execution.result), encoding="utf-8"
        )
        replay = ["isecheck", "replay", self.ise.argument, str(folder / "case.csv"), "--on", "rtl"]
        details = {
            "instruction": table.disassemble(operands.insn),
            **{source: values[source] for source in sources},
            "expected": f"{failure.expected}  {origin}".strip(),
            "actual": f"{failure.actual or 'none'}  {failure.difference}".strip(),
            "coverpoint": f"{failure.case.coverpoint}: {failure.case.title} (TEST_CASE {failure.number})",
            "unit alone": shlex.join([*replay, *self.ise.rtl.options]),
            "rerun": self.rerun,
        }
        counterexample = {"insn": f"{operands.insn:#010x}", **values, "expected": failure.expected}
        counterexample |= {"actual": failure.actual} if failure.actual else {}
        data = {**check.data, "coverpoint": failure.case.coverpoint, "counterexample": counterexample}
        return check.verdict(Status.FAIL, failure.summary, details=details, data=data)
