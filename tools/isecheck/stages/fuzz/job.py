"""The job that fuzzes one implementation."""

import collections
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from isecheck.backends.software import firmware, reference, tag_sweep
from isecheck.backends.software.blame import failure, leftover_hint, waiver_hint, with_saved_case
from isecheck.backends.software.firmware import CannotAttach, Firmware
from isecheck.backends.software.reference import Reference
from isecheck.backends.software.scoreboard import Scoreboard, seconds_for, without_verdict
from isecheck.backends.software.usage import never_used, uses
from isecheck.errors import InputError, ToolError
from isecheck.readers.algorithm import is_builtin
from isecheck.records.algorithm import Kernel, Kind, Target
from isecheck.records.call import Blame
from isecheck.records.case import CONSTANT_TIME, FORGERY, SavedCase
from isecheck.records.check import Check, Status
from isecheck.runtime.jobs import Job, Settings
from isecheck.stages.fuzz import constant_time
from isecheck.stages.fuzz.cases import plan, swept
from isecheck.stages.fuzz.search import SearchResult, search

__all__ = ["DEFAULT_SEED", "FuzzJob"]

DEFAULT_SEED = 1
_SECONDS, _SECONDS_PER_CASE = 600, 5
_PASSED = {
    FORGERY: "forgeries rejected, with no plaintext released",
    CONSTANT_TIME: "sampled sets of secrets leave the trace and the cycle count unchanged, which is no proof",
}


@dataclass(frozen=True)
class FuzzJob(Job):
    target: Target
    seed: int = DEFAULT_SEED
    # For each check. None chooses by what a case costs.
    cases: int | None = None
    # A saved case to run in place of fresh ones, and its file.
    saved: tuple[SavedCase, Path] | None = None
    # Only these checks, among which may be a kernel that runs only when named.
    only: tuple[str, ...] = ()
    # Whether the forgeries include the tag sweep.
    sweep: bool = True
    # Without it, the job only builds, and hands on a copy of itself whose verdicts the builds key.
    built: tuple[Firmware, Reference] | None = None
    stage = "fuzz"

    def _names(self, kernels: Sequence[Kernel]) -> list[str]:
        if self.saved:
            return [self.saved[0].check]
        return [name for name in self.target.check_names(kernels) if name in self.only or not self.only]

    def offered(self) -> list[str]:
        """The names of the checks that it may make."""
        return self._names(self.target.algorithm.kernels)

    def _check(self, name: str, cases: int = 0) -> Check:
        target = self.target
        data = {"implementation": target.implementation.name, "cases": cases}
        return Check(
            "fuzz",
            target.check_name(name),
            target.ise_name,
            target.algorithm.name,
            assumptions=target.assumptions,
            data=data if self.saved else {**data, "seed": self.seed},
        )

    def expected_checks(self) -> list[Check]:
        return [
            self._check(n) for n in self._names([k for k in self.target.algorithm.kernels if not k.optional])
        ]

    def inputs(self) -> object | None:
        if self.saved or not self.built:
            return None
        return self.built, self.seed, self.cases, self.only, self.sweep

    def folder(self) -> str | None:
        # A rerun must not empty the folder that holds its case.
        return f"{self._folder()}/rerun" if self.saved else self._folder()

    def _folder(self) -> str:
        target = self.target
        return f"{target.ise_name}/fuzz/{target.algorithm.name}/{target.folder_name}"

    def cost(self) -> float:
        if self.target.algorithm.arithmetic:
            return 15.0
        return 4.0 if self.target.algorithm.kind is Kind.AEAD else 2.0

    def run(self, settings: Settings) -> Sequence[Check | Job]:
        if self.built is None:
            try:
                return [
                    replace(self, built=(firmware.build(self.target), reference.build(self.target.algorithm)))
                ]
            except CannotAttach as reason:
                return [check.verdict(Status.SKIPPED, str(reason)) for check in self.expected_checks()]
        built, oracle = self.built
        retired: collections.Counter[int] = collections.Counter()
        checks = []
        for name in self._names(built.kernels):
            long = seconds_for(self.target.algorithm, name) * (self.cases or 1)
            seconds = settings.seconds(_SECONDS + _SECONDS_PER_CASE * (self.cases or 0) + long)
            judge = Scoreboard(built, oracle, seconds, retired)
            checks.append(replace(self._run_check(name, judge, settings), seconds=judge.seconds_used))
        untraced = self.saved or not self.target.platform.is_traced
        return checks if untraced else self._with_usage(checks, built, list(retired))

    def _find(self, name: str, judge: Scoreboard) -> SearchResult:
        if self.saved:
            return _rerun(judge, *self.saved)
        if name == CONSTANT_TIME:
            return constant_time.vary_secrets(judge, self.seed, self.cases)
        sweep = []
        if name == FORGERY and self.sweep:
            call, tag = tag_sweep.genuine_message(judge.reference, judge.seconds_left)
            if not tag:
                raise ToolError("the reference C crashed on encrypt of 0 bytes")
            sweep = swept(call, tag)
        return search(judge, plan(self.target.algorithm, name, self.seed), self.cases, sweep)

    def _left_out(self, name: str, kernels: Sequence[Kernel]) -> str | None:
        for kernel in kernels:
            if kernel.name == name and kernel.on_request and name not in self.only:
                return f"it is slow, and runs only when named: --check {shlex.quote(name)}"
        alone = self.target.algorithm.kind is Kind.KERNELS
        if name == CONSTANT_TIME and alone and not constant_time.timed(kernels):
            return "each kernel is variable-time by design, or runs only when named"
        return None

    def _passed(self, check: Check, name: str, finding: SearchResult, kernels: Sequence[Kernel]) -> Check:
        if self.saved:
            return check.verdict(Status.PASS, "the saved case passes")
        summary = f"{finding.cases_run} {_PASSED.get(name, 'cases match the reference C')}"
        if name == CONSTANT_TIME:
            if untimed := [kernel.name for kernel in kernels if not constant_time.timed([kernel])]:
                summary += f"; not covered: {', '.join(untimed)}"
                check = check.leaving_out(f"constant time of {', '.join(untimed)}")
            check = replace(check, data={**check.data, "sampled": True})
        if name == FORGERY:
            ran, total = finding.swept
            check = replace(check, data={**check.data, "swept_tags": ran})
            if not self.sweep:
                check = replace(check, details={"tag sweep": tag_sweep.LEFT_OUT}).leaving_out("the tag sweep")
            elif ran < total:
                summary += f"; --cases leaves out {total - ran} of the tag sweep's {total}"
                check = check.leaving_out(f"{total - ran} tags of the tag sweep")
        return check.verdict(Status.PASS, summary)

    def _run_check(self, name: str, judge: Scoreboard, settings: Settings) -> Check:
        implementation = self.target.implementation
        if name == CONSTANT_TIME and not self.target.platform.is_traced:
            return self._check(name).verdict(Status.SKIPPED, "it needs a trace, which that simulator lacks")
        if name == CONSTANT_TIME and implementation.lookup_tables and not self.saved:
            reason = f"it uses look-up tables by design: {implementation.lookup_tables}"
            return self._check(name).verdict(Status.SKIPPED, reason)
        if not self.saved and (why := self._left_out(name, judge.firmware.kernels)):
            return self._check(name).verdict(Status.SKIPPED, why)
        try:
            finding = self._find(name, judge)
        except ToolError as error:
            return without_verdict(self._check(name), error, judge)
        check = self._check(name, finding.cases_run)
        if finding.fault is None:
            return self._passed(check, name, finding, judge.firmware.kernels)
        details = {"input": str(finding.calls[-1])}
        if len(finding.calls) > 1:
            details["input"] += f", after {len(finding.calls) - 1} other calls"
            if finding.fault.blame is Blame.KERNEL and not finding.compared_with and not self.saved:
                details |= leftover_hint(judge.firmware)
        last, released = finding.calls[-1], finding.fault.kind == "released"
        details |= waiver_hint(
            self.target, last.call, released=released, overran=finding.fault.overran, forgery=last.forgery
        )
        check = replace(check, details=details)
        folder = f"{self._folder()}/{'rerun' if self.saved else name}"
        if not self.saved:
            names = (implementation.algorithm.name, implementation.name, name)
            saved = SavedCase(*names, finding.calls, finding.compared_with)
            check = with_saved_case(check, saved, self.target, settings, folder)
        return failure(check, finding.fault, self.target, settings, folder)

    def _with_usage(self, checks: list[Check], built: Firmware, words: list[int]) -> list[Check]:
        """What never retired is known only once all checks have run to their end."""
        own = self.target.implementation
        is_baseline = own.ise is None and not (self.target.ise and is_builtin(own))
        if (
            is_baseline
            or self.only
            or not all(check.passed or check.status is Status.SKIPPED for check in checks)
        ):
            return checks
        idle = [slot.name for slot in built.chosen if not uses(slot.table, words)]
        if idle and own.ise:
            reason = f"it matches the reference C, but retired no instruction of {' or '.join(idle)}"
            return [check.verdict(Status.VACUOUS, reason) if check.passed else check for check in checks]
        unused = [text for slot in built.chosen for text in never_used(slot.table, words)]
        checks = [replace(check, data={**check.data, "never_used": unused}) for check in checks]
        if unused:
            checks[0] = replace(checks[0], details={**checks[0].details, "never used": "; ".join(unused)})
        return checks


def _rerun(judge: Scoreboard, saved: SavedCase, path: Path) -> SearchResult:
    present = [None, *(kernel.name for kernel in judge.firmware.kernels)]
    for case in (*saved.calls, *saved.compared_with):
        if case.call.kernel not in present:
            raise InputError(f'{path}: this implementation has no kernel "{case.call.kernel}"')
    if saved.compared_with:
        return constant_time.compare(judge, saved.calls, saved.compared_with)
    trial = judge.run(saved.calls)
    return SearchResult(1, trial.fault, saved.calls[: len(trial.answers) + 1])
