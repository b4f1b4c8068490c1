"""What a dropped-in implementation must pass before it gets a figure."""

import random
from dataclasses import dataclass, replace

from isecheck.backends.software import firmware
from isecheck.backends.software.firmware import Firmware
from isecheck.backends.software.reference import Reference
from isecheck.backends.software.scoreboard import Scoreboard
from isecheck.records.algorithm import Kind, Rule, Target
from isecheck.records.call import Call, Offsets, Operation
from isecheck.records.case import Forgery, FuzzCase
from isecheck.records.check import Check, Status
from isecheck.records.platform import Platform
from isecheck.runtime.jobs import Job, Settings, run_jobs
from isecheck.stages.fuzz import FuzzJob
from isecheck.stages.fuzz.cases import FORGERY, boundaries
from isecheck.stages.kat import KatJob
from isecheck.stages.kat.sampling import CycleBudget

__all__ = ["Admission", "admit"]

_KNOWN_ANSWERS = CycleBudget(whole=40_000_000, sample=1_200_000)
_PROBE_SECONDS = 600
_PROBE_LENGTHS = (5, 67)


@dataclass(frozen=True)
class Admission:
    # The rules beyond the NIST API that it does not keep to. Its figures then assume as much.
    waived: tuple[Rule, ...]
    cases: int
    # The first check that it did not pass.
    obstacle: Check | None


def _broken_rules(judge: Scoreboard) -> tuple[Rule, ...]:
    algorithm, data = judge.reference.algorithm, random.Random("probe").randbytes
    aead = algorithm.kind is Kind.AEAD
    calls = [
        Call(operation, data(n), data(n * aead), data(algorithm.key_bytes), data(algorithm.nonce_bytes))
        for operation in algorithm.kind.operations
        for n in _PROBE_LENGTHS
    ]
    if judge.run([FuzzCase(call) for call in calls]).fault:
        return ()
    broken = []
    # A wrong answer on an odd address is a wrong answer. Only a trap is excused.
    fault = judge.run([FuzzCase(replace(call, offsets=Offsets(1, 1, 1, 1, 1))) for call in calls]).fault
    if fault and fault.kind == "trap" and "misaligned" in fault.summary:
        broken.append(Rule.ALIGNMENT)
    if aead and judge.run([FuzzCase(replace(call, in_place=True)) for call in calls]).fault:
        broken.append(Rule.IN_PLACE)
    forged = [
        FuzzCase(call, Forgery("tag", 0, b"\1")) for call in calls if call.operation is Operation.DECRYPT
    ]
    if forged and (fault := judge.run(forged).fault) and fault.kind == "released":
        broken.append(Rule.WITHHOLDING)
    cut = [replace(case, forgery=Forgery("length", algorithm.tag_bytes - 1)) for case in forged[:1]]
    if cut and (fault := judge.run(cut).fault) and fault.kind != "accepted":
        broken.append(Rule.TRUNCATION)
    return tuple(broken)


def _jobs(target: Target) -> list[Job]:
    algorithm = target.algorithm
    # Enough for the fuzzer to try each length up to four blocks, and two long ones, whatever they cost.
    swept = max(4 * min(max(algorithm.block_bytes), 64), 64) + len(boundaries(algorithm)) + 10
    operations = tuple(operation.value for operation in algorithm.kind.operations)
    return [
        *[FuzzJob(target, only=(FORGERY,))] * (algorithm.kind is Kind.AEAD),
        FuzzJob(target, cases=swept, only=operations),
        KatJob(algorithm, target.arguments, target, sample=_KNOWN_ANSWERS),
    ]


def admit(target: Target, program: Firmware, oracle: Reference, settings: Settings) -> Admission:
    """Known answers and fuzzing, in the target's own build. Raises ToolError."""
    # What a program computes does not depend on the core's caches.
    target = replace(target, platform=Platform(simulator=target.platform.simulator))
    if target.platform.simulator is None and program.core != (usual := firmware.build(target)).core:
        program = usual
    broken = _broken_rules(Scoreboard(program, oracle, settings.seconds(_PROBE_SECONDS)))
    waived = tuple(rule for rule in Rule if rule in (*broken, *target.implementation.waived))
    target = replace(target, implementation=replace(target.implementation, waived=waived))
    cases = 0
    for job in _jobs(target):
        for check in run_jobs([job], replace(settings, workers=1)):
            if not check.passed:
                # A check that was skipped has shown nothing.
                status = Status.ERROR if check.status is Status.SKIPPED else check.status
                return Admission(waived, cases, replace(check, status=status))
            cases += check.data["cases"]
    return Admission(waived, cases, None)
