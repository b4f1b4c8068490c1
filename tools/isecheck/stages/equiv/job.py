"""The job that proves one implementation."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from isecheck.backends.equiv import engine
from isecheck.backends.equiv.engine import Finding, Findings, Verdict
from isecheck.backends.equiv.programs import reference_program
from isecheck.backends.equiv.task import Premises, Subject, SymbolicCall, subject_of
from isecheck.backends.riscv_cc import CompileError
from isecheck.backends.software import firmware, reference
from isecheck.backends.software.firmware import CannotAttach
from isecheck.backends.software.reference import Reference
from isecheck.backends.software.scoreboard import Scoreboard, without_verdict
from isecheck.errors import ToolError
from isecheck.records.algorithm import Kernel, Kind, Target
from isecheck.records.case import CONSTANT_TIME, FORGERY, FuzzCase
from isecheck.records.check import Check, Status
from isecheck.runtime.jobs import Job, Settings
from isecheck.runtime.toolchain import require
from isecheck.stages.equiv.calls import calls_for
from isecheck.stages.equiv.failures import Examiner, case_of
from isecheck.stages.equiv.premises import Attempt, with_least_state

__all__ = ["EquivJob"]

_SECONDS = 900
_FIXED_PORTS = ("execute", "pipelined")
_PROVED = {
    "encrypt": "equals the reference C for all keys, nonces and data",
    "decrypt": "undoes the reference's encryption for all keys, nonces and data",
    "hash": "equals the reference C for all data",
    FORGERY: "rejects every other tag and releases nothing, for all keys, nonces and data",
    CONSTANT_TIME: "no secret reaches a branch, an address or an instruction of variable latency",
}


@dataclass(frozen=True)
class EquivJob(Job):
    target: Target
    # Only these checks.
    only: tuple[str, ...] = ()
    # Beyond the usual ones.
    lengths: tuple[int, ...] = ()
    # Without it, the job only builds, and hands on a copy of itself whose verdicts the builds key.
    built: tuple[Subject, Reference] | None = None
    stage = "equiv"

    def _names(self, kernels: Sequence[Kernel]) -> list[str]:
        return [name for name in self.target.check_names(kernels) if name in self.only or not self.only]

    def offered(self) -> list[str]:
        return self._names(self.target.algorithm.kernels)

    def _check(self, name: str) -> Check:
        target = self.target
        check = Check("equiv", target.check_name(name), target.ise_name, target.algorithm.name)
        return replace(
            check, assumptions=target.assumptions, data={"implementation": target.implementation.name}
        )

    def expected_checks(self) -> list[Check]:
        return [
            self._check(n) for n in self._names([k for k in self.target.algorithm.kernels if not k.optional])
        ]

    def inputs(self) -> object | None:
        return self.built and (self.built, self.only, self.lengths, engine.SOURCES, require("cadical"))

    def folder(self) -> str:
        target = self.target
        return f"{target.ise_name}/equiv/{target.algorithm.name}/{target.folder_name}"

    def cost(self) -> float:
        return 6.0 if self.target.algorithm.kind is Kind.AEAD else 2.0

    def run(self, settings: Settings) -> Sequence[Check | Job]:
        if self.built:
            return self._prove(*self.built, settings)
        algorithm = self.target.algorithm
        try:
            code, oracle = firmware.build(self.target), reference.build(algorithm)
        except CannotAttach as reason:
            return [check.verdict(Status.SKIPPED, str(reason)) for check in self.expected_checks()]
        try:
            program = None if algorithm.arithmetic else reference_program(algorithm, code.core)
        except CompileError as error:
            raise ToolError(f"the reference C does not build for RV{code.core.xlen}\n{error}") from error
        return [replace(self, built=(subject_of(code, program, self.target.build), oracle))]

    def _left_out(self, name: str, kernels: Sequence[Kernel]) -> str | None:
        own = self.target.implementation
        if name == CONSTANT_TIME:
            if own.lookup_tables:
                return f"it uses look-up tables by design: {own.lookup_tables}"
            if not calls_for(own, kernels, [name]):
                return "each kernel is variable-time by design, or runs only when named"
        elif own.algorithm.arithmetic:
            return "the algorithm declares modular arithmetic, which rests on products of unknown words"
        elif name not in self.only and any(kernel.name == name and kernel.on_request for kernel in kernels):
            return f"it is slow, and runs only when named: --check {name}"
        return None

    def _prove(self, subject: Subject, oracle: Reference, settings: Settings) -> list[Check]:
        started, kernels = time.monotonic(), subject.firmware.kernels
        reasons = {name: self._left_out(name, kernels) for name in self._names(kernels)}
        names = [name for name, reason in reasons.items() if not reason]
        calls = calls_for(self.target.implementation, kernels, names, self.lengths)
        board = Scoreboard(subject.firmware, oracle, settings.seconds(_SECONDS))
        examiner = Examiner(self.target, subject, calls, board, settings, self.folder())
        try:
            checks = self._verdicts(names, examiner) if names else {}
        except ToolError as error:
            checks = {name: without_verdict(self._check(name), error, board) for name in names}
        seconds = (time.monotonic() - started) / max(len(names), 1)
        return [
            self._check(name).verdict(Status.SKIPPED, reason)
            if reason
            else replace(checks[name], seconds=seconds)
            for name, reason in reasons.items()
        ]

    def _attempt(self, examiner: Examiner, premises: Premises) -> Attempt:
        def prove(these: Premises) -> Findings:
            return engine.prove(examiner.subject, examiner.calls, these, examiner.scoreboard.seconds_left)

        attempt = with_least_state(examiner.subject, premises, prove)
        _compare_references(examiner, attempt.found)
        return attempt

    def _verdicts(self, names: Sequence[str], examiner: Examiner) -> dict[str, Check]:
        attempt = self._attempt(examiner, Premises())
        checks = {name: self._verdict(name, attempt, examiner) for name in names}
        if attempt.found.carried and any(check.passed for check in checks.values()):
            return self._in_later_calls(checks, attempt, examiner)
        return checks

    def _in_later_calls(
        self, checks: dict[str, Check], first: Attempt, examiner: Examiner
    ) -> dict[str, Check]:
        """One call leaves a value in the program's variables that the next one reads."""
        carried = tuple(first.found.carried)
        later = self._attempt(examiner, replace(first.premises, at_reset={}, loose=carried))
        program = examiner.subject.firmware.program
        variables = ", ".join(dict.fromkeys(program.locate(at).partition("+")[0] for at in carried))
        for name, check in checks.items():
            again = self._verdict(name, later, examiner) if check.passed else check
            if (again.passed and not later.found.carried) or again.data.get("confirmed") or not check.passed:
                checks[name] = again
            else:
                assumed = f"it is the first call since start-up, as each call changes {variables}"
                checks[name] = replace(
                    check, status=Status.BOUNDED, assumptions=(*check.assumptions, assumed)
                )
        return checks

    def _verdict(self, name: str, attempt: Attempt, examiner: Examiner) -> Check:
        check, found = self._check(name), attempt.found
        own = [finding for finding in found.findings if finding.check == name]
        if bad := next((finding for finding in own if finding.verdict is not Verdict.PROVED), None):
            return _examined(check, bad, examiner)
        calls = {number: call for number, call in enumerate(examiner.calls) if name in call.checks}
        if missing := sorted(calls.keys() - {finding.call for finding in own}):
            details = {"input": str(FuzzCase(calls[missing[0]].call))}
            check = check.verdict(Status.TIMEOUT, f"no verdict: {found.exhausted}", details=details)
            return examiner.placed(check, found.open_at, "open lemma at")
        if found.exhausted:
            return check.verdict(
                Status.TIMEOUT, f"no verdict on what it leaves for the next call: {found.exhausted}"
            )
        assumed = [*check.assumptions, *attempt.assumptions]
        if name == CONSTANT_TIME:
            # On the other ports, the core takes the answer after a set number of cycles.
            paced = [slot.name for slot, _ in examiner.subject.units if slot.port not in _FIXED_PORTS]
            assumed += [f"the latency of {unit} ignores its operands, which prove checks" for unit in paced]
        check = replace(check, assumptions=tuple(assumed))
        kernels = examiner.subject.firmware.kernels
        if found.counts["unchecked_frames"] and any(kernel.name == name for kernel in kernels):
            check = check.leaving_out("stray accesses within a probe's frame whose variables are not known")
        return _passed(check, name, list(calls.values()), kernels)


def _examined(check: Check, finding: Finding, examiner: Examiner) -> Check:
    try:
        return examiner.check(check, finding)
    except ToolError as error:
        return without_verdict(check, error, examiner.scoreboard)


def _passed(check: Check, name: str, calls: Sequence[SymbolicCall], kernels: Sequence[Kernel]) -> Check:
    summary = _PROVED.get(name, "equals the reference C for every input")
    lengths = sorted({len(one.call.message) for one in calls if not one.call.kernel and not one.truncated})
    if lengths:
        summary += f", at {len(lengths)} lengths up to {lengths[-1]} bytes"
        shapes = list(dict.fromkeys(str(FuzzCase(one.call)) for one in calls))
        check = replace(check, data={**check.data, "lengths": lengths, "calls": shapes})
    covered = {one.call.kernel for one in calls}
    if name == CONSTANT_TIME and (others := [k.name for k in kernels if k.name not in covered]):
        summary += f"; not covered: {', '.join(others)}"
        check = check.leaving_out(*(f"constant time of {kernel}" for kernel in others))
    return check.verdict(Status.BOUNDED if lengths else Status.PROVED, summary)


def _compare_references(examiner: Examiner, found: Findings) -> None:
    """The engine's own run of the reference C must give what the host's does, on one input for each call."""
    samples = {n: replace(examiner.calls[n], call=examiner.calls[n].reference_call) for n in found.samples}
    cases = [FuzzCase(case_of(call, found.samples[n]).call) for n, call in samples.items()]
    answers = examiner.scoreboard.expectations(cases)[1] if cases else ()
    for case, answer, sample in zip(cases, answers, found.samples.values(), strict=True):
        if bool(answer.status) != any(sample["status"]) or (
            not answer.status and answer.output != sample["output"]
        ):
            raise ToolError(
                "the reference C gives other bytes on RISC-V than on the host\n"
                f"on {case}; it may rely on the width of long, or on a value that it never set"
            )
