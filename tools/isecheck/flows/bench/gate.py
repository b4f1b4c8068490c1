"""What a dropped-in implementation must pass before it gets a figure."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from isecheck.backends.software import firmware, reference
from isecheck.backends.software.firmware import Firmware
from isecheck.backends.software.reference import Reference
from isecheck.backends.software.scoreboard import Scoreboard
from isecheck.records.algorithm import Kind, Rule, Target
from isecheck.records.call import Call, Offsets, Operation
from isecheck.records.case import Forgery, FuzzCase
from isecheck.records.check import Check, Status
from isecheck.records.core import Platform
from isecheck.runtime.jobs import Job, Settings
from isecheck.stages.bench.job import BenchJob
from isecheck.stages.fuzz import FuzzJob
from isecheck.stages.fuzz.cases import FORGERY, boundaries
from isecheck.stages.kat import KatJob
from isecheck.stages.kat.sampling import CycleBudget

__all__ = ["GatedBenchJob"]

_KNOWN_ANSWERS = CycleBudget(whole=40_000_000, sample=1_200_000)
_PROBE_SECONDS = 600
_PROBE_LENGTHS = (5, 67)


def _broken_rules(scoreboard: Scoreboard) -> tuple[Rule, ...]:
    algorithm, data = scoreboard.reference.algorithm, random.Random("probe").randbytes
    aead = algorithm.kind is Kind.AEAD
    calls = [
        Call(operation, data(n), data(n * aead), data(algorithm.key_bytes), data(algorithm.nonce_bytes))
        for operation in algorithm.kind.operations
        for n in _PROBE_LENGTHS
    ]
    if scoreboard.run([FuzzCase(call) for call in calls]).fault:
        return ()
    broken = []
    # A wrong answer on an odd address is a wrong answer. Only a trap is excused.
    fault = scoreboard.run([FuzzCase(replace(call, offsets=Offsets(1, 1, 1, 1, 1))) for call in calls]).fault
    if fault and fault.is_misaligned:
        broken.append(Rule.ALIGNMENT)
    if aead and scoreboard.run([FuzzCase(replace(call, in_place=True)) for call in calls]).fault:
        broken.append(Rule.IN_PLACE)
    forged = [
        FuzzCase(call, Forgery("tag", 0, b"\1")) for call in calls if call.operation is Operation.DECRYPT
    ]
    if forged and (fault := scoreboard.run(forged).fault) and fault.kind == "released":
        broken.append(Rule.WITHHOLDING)
    cut = [replace(case, forgery=Forgery("length", algorithm.tag_bytes - 1)) for case in forged[:1]]
    if cut and (fault := scoreboard.run(cut).fault) and fault.kind != "accepted":
        broken.append(Rule.TRUNCATION)
    return tuple(broken)


def _jobs(target: Target) -> list[Job]:
    algorithm = target.algorithm
    # Enough for the fuzzer to try each length up to four blocks, and two long ones, whatever they cost.
    swept = max(4 * min(max(algorithm.block_bytes), 64), 64) + len(boundaries(algorithm)) + 10
    operations = tuple(operation.value for operation in algorithm.kind.operations)
    forgeries = [FuzzJob(target, only=(FORGERY,))] if algorithm.kind is Kind.AEAD else []
    return [
        *forgeries,
        FuzzJob(target, cases=swept, only=operations),
        KatJob(algorithm, target.arguments, target, sample=_KNOWN_ANSWERS),
    ]


@dataclass(frozen=True)
class _ProbeJob(Job):
    """Finds the rules beyond the NIST API that it does not keep to. Its figures then assume as much."""

    target: Target

    def expected_checks(self) -> list[Check]:
        return [Check("bench", "probe", self.target.ise_name, self.target.algorithm.name)]

    def _built(self) -> tuple[Firmware, Reference]:
        return firmware.build(self.target), reference.build(self.target.algorithm)

    def inputs(self) -> object:
        own = self.target.implementation
        return self._built(), own.waived, own.max_cycles, own.fixed_output

    def run(self, settings: Settings) -> list[Check]:
        broken = _broken_rules(Scoreboard(*self._built(), settings.seconds(_PROBE_SECONDS)))
        waived = [rule.value for rule in Rule if rule in (*broken, *self.target.implementation.waived)]
        return [check.verdict(Status.PASS, data={"waived": waived}) for check in self.expected_checks()]


@dataclass(frozen=True)
class _GateJob(Job):
    """Known answers and fuzzing, up to the first check that does not pass. Its one check is then that one."""

    target: Target
    # They run in turn, since some share a folder.
    left: tuple[Job, ...]
    verdict: Check

    def expected_checks(self) -> list[Check]:
        return [self.verdict]

    def needs(self) -> Sequence[Job]:
        return self.left[:1]

    def given(self, results: Sequence[Sequence[Check]]) -> Job:
        (job, *left), (checks,) = self.left, results
        if obstacle := next((check for check in checks if not check.passed), None):
            # A check that was skipped has shown nothing.
            status = Status.ERROR if obstacle.status is Status.SKIPPED else obstacle.status
            return replace(self, left=(), verdict=replace(obstacle, status=status))
        if isinstance(job, _ProbeJob):
            waived = tuple(Rule(name) for check in checks for name in check.data["waived"])
            target = replace(self.target, implementation=replace(self.target.implementation, waived=waived))
            verdict = replace(self.verdict, assumptions=tuple(rule.if_waived for rule in waived))
            return _GateJob(target, tuple(_jobs(target)), verdict)
        cases = sum(check.data["cases"] for check in (self.verdict, *checks))
        verdict = replace(self.verdict, data={"cases": cases})
        return _GateJob(self.target, tuple(left), verdict if left else verdict.verdict(Status.PASS))

    def run(self, settings: Settings) -> list[Check]:
        return [self.verdict]


def _gate(target: Target) -> Job:
    # What a program computes does not depend on the core's caches.
    target = replace(target, platform=Platform(simulator=target.platform.simulator))
    verdict = Check("bench", "admission", target.ise_name, target.algorithm.name, data={"cases": 0})
    return _GateJob(target, (_ProbeJob(target),), verdict)


@dataclass(frozen=True)
class GatedBenchJob(BenchJob):
    def _gates(self) -> dict[str, Job]:
        """By entrant. Jobs that measure one build, and builds with the same machine code, share a gate."""
        gates = {}
        for entrant in self.built.entrants if self.built and not self.admissions else ():
            target, program = entrant.target, entrant.program
            is_measured = not all(map(entrant.lacks, self.works))
            if target.implementation.dropped_in and isinstance(program, Firmware) and is_measured:
                name = "gate", target.algorithm.manifest, target.implementation.manifest, entrant.name
                own = partial(self.memo.once, (name, target.build), partial(_gate, target))
                gates[entrant.title] = self.memo.once((name, program.program.image, program.plain), own)
        return gates

    def needs(self) -> list[Job]:
        return list(self._gates().values())

    def given(self, results: Sequence[Sequence[Check]]) -> Job:
        admissions = {title: check for title, (check,) in zip(self._gates(), results, strict=True)}
        return replace(self, admissions=admissions)
