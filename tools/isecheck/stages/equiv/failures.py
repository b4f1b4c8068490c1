"""Confirms the engine's counterexamples on the core, and turns its findings into checks."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from isecheck.backends.equiv.debug_info import source_line
from isecheck.backends.equiv.engine import Finding, Verdict
from isecheck.backends.equiv.task import Subject, SymbolicCall, with_plain_buffers
from isecheck.backends.software.blame import failure, waiver_hint, with_saved_case
from isecheck.backends.software.scoreboard import Scoreboard
from isecheck.records.algorithm import Target
from isecheck.records.call import Blame, CallFault
from isecheck.records.case import Forgery, FuzzCase, SavedCase
from isecheck.records.check import Check, Status
from isecheck.records.operand import fitted
from isecheck.runtime.jobs import Settings
from isecheck.stages.equiv.wording import LEAKS, LIMITS, RULES, fault_text, garbage_text

__all__ = ["Examiner", "case_of"]

_FIELDS = ("message", "associated", "key", "nonce")
_SHOWN_BYTES = 64


def case_of(call: SymbolicCall, inputs: Mapping[str, bytes]) -> FuzzCase:
    filled = replace(call.call, **{name: inputs[name] for name in _FIELDS if name in inputs})  # type: ignore[arg-type]
    if call.truncated:
        return FuzzCase(filled, Forgery("length", len(filled.message)))
    mask = inputs.get("forgery", b"")
    return FuzzCase(filled, Forgery("tag", 0, mask) if any(mask) else None)


def _values(case: FuzzCase) -> dict[str, str]:
    values = {name: getattr(case.call, name) for name in _FIELDS}
    return {name: v[:_SHOWN_BYTES].hex() + "..." * (len(v) > _SHOWN_BYTES) for name, v in values.items() if v}


@dataclass(frozen=True)
class Examiner:
    target: Target
    subject: Subject
    calls: Sequence[SymbolicCall]
    scoreboard: Scoreboard
    settings: Settings
    # Under the output folder.
    folder: str

    def check(self, blank: Check, finding: Finding) -> Check:
        """For a finding that is no proof."""
        call = self.calls[finding.call]
        if finding.verdict is Verdict.REFERENCE:
            assert self.subject.reference
            details = {
                "at": self.subject.reference.locate(finding.pc),
                "input": str(FuzzCase(call.reference_call)),
            }
            lead = "equiv cannot follow the reference C:" if finding.kind in LIMITS else "the reference C"
            return blank.verdict(Status.ERROR, f"{lead} {fault_text(finding)}", details=details)
        if finding.verdict is Verdict.PRODUCT:
            many = finding.kind == "products"
            count = f"more than {finding.value} products or quotients" if many else "a product or a quotient"
            return blank.verdict(Status.SKIPPED, f"the reference C takes {count} of unknown words")
        blank = self.placed(blank, finding.pc or finding.parts, "at" if finding.pc else "parts at")
        if finding.verdict is Verdict.OPEN:
            return self._open(blank, finding)
        if finding.verdict is Verdict.LEAK:
            return self._leak(blank, finding)
        return self._refuted(blank, finding)

    def placed(self, check: Check, pc: int, label: str) -> Check:
        """With the instruction's place, unless the pc is 0."""
        firmware = self.subject.firmware
        if not pc:
            return check
        details = {label: f"{firmware.program.locate(pc)} (pc {pc:#010x})"}
        if line := source_line(firmware, self.target.build, pc):
            details["source"] = line
        return replace(
            check, details={**check.details, **details}, data={**check.data, "address": pc, "source": line}
        )

    def _open(self, check: Check, finding: Finding) -> Check:
        details = {**check.details, "input": str(FuzzCase(self.calls[finding.call].call))}
        if finding.kind in LEAKS:
            summary = f"no verdict on whether {fault_text(finding)}: no two secrets were found that show it"
            return check.verdict(Status.TIMEOUT, summary, details=details)
        details["open lemma"] = (
            "the result of that instruction equals a value of the reference C on random inputs"
            if finding.parts
            else f"it is never so that it {fault_text(finding)}"
        )
        details["hint"] = "a rare fault may be there; if not, keep that step closer to the reference's"
        return check.verdict(Status.TIMEOUT, "no verdict: a lemma stayed open", details=details)

    def _failed(self, check: Check, finding: Finding, fault: CallFault, *runs: Sequence[FuzzCase]) -> Check:
        """The saved case fails on the core."""
        case, own = runs[0][-1], self.target.implementation
        details = {**check.details, "input": str(case), **_values(case)}
        if len(runs[0]) > 1:
            details["input"] += f", after {len(runs[0]) - 1} other calls"
        if finding.garbage and finding.verdict is Verdict.REFUTED:
            details["depends on"] = garbage_text(finding.garbage, self.subject)
        released = fault.kind == "released"
        details |= waiver_hint(
            self.target, case.call, released=released, overran=fault.overran, forgery=case.forgery
        )
        saved = SavedCase(own.algorithm.name, own.name, finding.check, *map(tuple, runs))
        folder = f"{self.folder}/{finding.check}"
        check = replace(check, details=details, data={**check.data, "confirmed": True})
        check = with_saved_case(check, saved, self.target, self.settings, folder)
        return failure(check, fault, self.target, self.settings, folder)

    def _unseen(self, check: Check, summary: str, case: FuzzCase, why: str) -> Check:
        details = {**check.details, "input": str(case), **_values(case), "on the core": why}
        return check.verdict(Status.FAIL, summary, details=details, data={**check.data, "confirmed": False})

    def _earlier_calls(self, case: FuzzCase) -> list[FuzzCase]:
        """They leave other values than zeros in the registers, the stack and any state."""
        call, seeded = case.call, random.Random(0)
        operands = self.target.algorithm.kernel(call.kernel).operands if call.kernel else ()
        message, key = fitted(operands, seeded.randbytes(len(call.message))), seeded.randbytes(len(call.key))
        return [FuzzCase(replace(call, message=message, key=key)), case]

    def _refuted(self, check: Check, finding: Finding) -> Check:
        case = case_of(self.calls[finding.call], finding.inputs[0])
        # A fault that needs no awkward buffers is shown without them.
        plain = replace(case, call=with_plain_buffers(case.call))
        for cases in ([plain], [case], [*self._earlier_calls(case), case]):
            trial = self.scoreboard.run(cases)
            if trial.fault:
                return self._failed(check, finding, trial.fault, cases[: len(trial.answers) + 1])
        text = fault_text(finding)
        if finding.kind in RULES:
            return self._unseen(check, f"it {text}", case, "the driver cannot see this, so fuzz passes")
        if finding.kind in LIMITS:
            return check.verdict(Status.ERROR, f"equiv cannot follow it: {text}")
        if finding.garbage:
            summary = f"it {text}, depending on {garbage_text(finding.garbage, self.subject)}"
            return self._unseen(check, summary, case, "the driver happens to leave a harmless value there")
        details = {**check.details, "input": str(case), **_values(case)}
        return check.verdict(
            Status.ERROR, f"equiv finds that it {text}, but the core does not", details=details
        )

    def _leak(self, check: Check, finding: Finding) -> Check:
        cases = [case_of(self.calls[finding.call], inputs) for inputs in finding.inputs]
        function = self.subject.firmware.program.locate(finding.pc).partition("+")[0]
        summary = f"{fault_text(finding)}, in {function}"
        pairs = [([one], [other]) for one, other in zip(cases[::2], cases[1::2], strict=True)]
        one, other = cases[-2:]
        if finding.garbage:
            # The secret may be one that an earlier call has left behind.
            pairs.append(([one, one], [self._earlier_calls(other)[0], other]))
        for runs in pairs:
            trials = [self.scoreboard.run(run) for run in runs]
            for run, trial in zip(runs, trials, strict=True):
                if trial.fault:
                    return self._failed(check, finding, trial.fault, run[: len(trial.answers) + 1])
            timings = [trial.timings[-1] for trial in trials]
            if timings[0] != timings[1]:
                details = {"cycles": " or ".join(str(timing.cycles) for timing in timings)}
                first, second = (_values(run[-1]) for run in runs)
                details |= {f"other {name}": value for name, value in second.items() if value != first[name]}
                return self._failed(
                    check, finding, CallFault(Blame.KERNEL, finding.kind, summary, details), *runs
                )
        is_arithmetic = finding.kind in ("multiply", "divide")
        if is_arithmetic and self._operands(one, finding.pc) != self._operands(other, finding.pc):
            return self._unseen(check, summary, one, "two secrets give other operands there, in equal cycles")
        if finding.garbage:
            summary += f", or on {garbage_text(finding.garbage, self.subject)}"
            return self._unseen(check, summary, one, "the driver leaves the same value there in each run")
        return check.verdict(Status.ERROR, f"equiv finds that {summary}, but the core does not")

    def _operands(self, case: FuzzCase, pc: int) -> list[tuple[int, int]]:
        board = self.scoreboard
        trace = board.firmware.trace(board.expectations([case])[0], board.seconds_left)
        return [(retired.rs1, retired.rs2) for retired in trace if retired.pc == pc]
