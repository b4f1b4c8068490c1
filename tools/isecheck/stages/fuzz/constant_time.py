"""Constant time: the same calls with other secrets must give the same trace and cycle count.

Each set of secrets runs from reset, so caches and predictors can differ only because of them.
"""

import random
from collections.abc import Sequence
from dataclasses import replace

from isecheck.backends.core import Retired
from isecheck.backends.software.scoreboard import Scoreboard, ScoredCalls
from isecheck.records.algorithm import Algorithm, Kernel, Kind
from isecheck.records.call import Blame, Call, CallFault, Offsets, Operation
from isecheck.records.case import Forgery, FuzzCase
from isecheck.records.operand import fitted
from isecheck.stages.fuzz.search import SearchResult

__all__ = ["compare", "timed", "vary_secrets"]

_CYCLES = 250_000
_FEWEST_VARIANTS, _MOST_VARIANTS = 3, 8
_UNALIGNED = Offsets(1, 1, 3, 2, 1)
_MULTIPLY_MASK, _MULTIPLY_MATCH = 0xFE00_0077, 0x0200_0033


def timed(kernels: Sequence[Kernel]) -> list[Kernel]:
    """Those that the check covers."""
    return [kernel for kernel in kernels if not kernel.variable_time and not kernel.on_request]


def _shapes(
    algorithm: Algorithm, kernels: Sequence[Kernel], rng: random.Random, every: bool
) -> list[FuzzCase]:
    """Calls whose public inputs are set. `every` takes each operation down each of the usual paths."""
    block = max((b for b in algorithm.block_bytes if b <= 64), default=64)

    def shape(operation: Operation, forged: bool, length: int, awkward: bool) -> FuzzCase:
        call = Call(
            operation,
            message=bytes(length),
            associated=rng.randbytes(length // 2 if algorithm.kind in (Kind.AEAD, Kind.CXOF) else 0),
            key=bytes(algorithm.key_bytes),
            nonce=rng.randbytes(algorithm.nonce_bytes),
            offsets=_UNALIGNED if awkward else Offsets(),
            in_place=awkward and algorithm.kind is Kind.AEAD,
        )
        return FuzzCase(call, Forgery("tag", 0) if forged else None)

    operations = [(operation, False) for operation in algorithm.kind.operations]
    operations += [(Operation.DECRYPT, True)] if algorithm.kind is Kind.AEAD else []
    if every:
        layouts = [(2 * block + 3, False), (2 * block + 3, True), (2 * block, False), (0, False)]
        shapes = [shape(*operation, *layout) for operation in operations for layout in layouts]
    else:
        shapes = [shape(*operation, block + 3, n == 1) for n, operation in enumerate(operations)]
    # Kernels come last, since the unmeasured code around them need not be constant-time.
    return shapes + [FuzzCase(Call(Operation.KERNEL, bytes(k.input_bytes), kernel=k.name)) for k in kernels]


def _with_secrets(
    shapes: Sequence[FuzzCase], algorithm: Algorithm, seed: str, variant: int
) -> list[FuzzCase]:
    """Variants 1 and 2 are all zeros and all ones. A forged tag is wrong in another place each time."""
    rng, tag_bytes = random.Random(f"{seed}/{variant}"), algorithm.tag_bytes

    def secret(like: bytes) -> bytes:
        return bytes([0xFF * (variant - 1)]) * len(like) if variant in (1, 2) else rng.randbytes(len(like))

    def message(call: Call) -> bytes:
        return fitted(algorithm.kernel(call.kernel).operands if call.kernel else (), secret(call.message))

    def forgery() -> Forgery:
        chosen = [Forgery("tag", 0, b"\x01"), Forgery("tag", tag_bytes - 1, b"\x80")]
        chosen.append(Forgery("tag", 0, b"\xff" * tag_bytes))
        anywhere = Forgery("tag", rng.randrange(tag_bytes), bytes([rng.randint(1, 255)]))
        return chosen[variant] if variant < len(chosen) else anywhere

    return [
        FuzzCase(replace(s.call, key=secret(s.call.key), message=message(s.call)), s.forgery and forgery())
        for s in shapes
    ]


def _first_difference(one: ScoredCalls, other: ScoredCalls) -> int | None:
    return next((n for n, (a, b) in enumerate(zip(one.timings, other.timings, strict=True)) if a != b), None)


def _explain(judge: Scoreboard, calls: Sequence[FuzzCase], others: Sequence[FuzzCase]) -> CallFault:
    firmware = judge.firmware
    one, other = (firmware.trace(judge.expectations(c)[0], judge.seconds_left) for c in (calls, others))
    locate = firmware.program.locate

    def fault(kind: str, what: str, at: Retired, blame: Blame = Blame.KERNEL, **details: str) -> CallFault:
        where = {"at": f"{locate(at.pc)} (pc {at.pc:#010x})", "word": f"{at.insn:#010x}"}
        return CallFault(blame, kind, f"{what} in {locate(at.pc).partition('+')[0]}", where | details)

    pairs = list(zip(one, other, strict=False))
    for n, (a, b) in enumerate(pairs):
        if a.pc != b.pc:
            return fault(
                "branch", "a branch depends on a secret", one[n - 1], next=f"{locate(a.pc)} or {locate(b.pc)}"
            )
        if a.address != b.address:
            return fault(
                "address",
                "an address depends on a secret",
                a,
                addresses=f"{locate(a.address)} or {locate(b.address)}",
            )
    cycles = f"{one[-1].cycle - one[0].cycle - 1} or {other[-1].cycle - other[0].cycle - 1}" if pairs else ""
    slots = [slot for slot in firmware.core.slots if not slot.emulated]
    slow = {slot.name for slot in slots if slot.port in ("rocc", "external") or slot.table.stateful}
    suspect = None
    for a, b in pairs:
        # The delay shows when the result is needed, which can be well after the instruction.
        if a.cycle - one[0].cycle != b.cycle - other[0].cycle:
            if suspect is None:
                hint = "unmeasured code before the call may depend on a secret and disturb the caches"
                return fault("cycles", "the cycle count depends on a secret", a, cycles=cycles, hint=hint)
            blame = Blame.HARDWARE if suspect.by_unit else Blame.KERNEL
            what = "a unit's latency" if suspect.by_unit else "the time of a multiplication or division"
            return fault("latency", f"{what} depends on a secret", suspect, blame, cycles=cycles)
        slot = firmware.core.slot_of(a.insn) if slow and a.by_unit else None
        varies = a.expanded & _MULTIPLY_MASK == _MULTIPLY_MATCH or (slot and slot.name in slow)
        if varies and (a.rs1, a.rs2) != (b.rs1, b.rs2):
            suspect = a
        elif slot and slot.table.state and (suspect is None or suspect.by_unit):
            # The secret may be in its state.
            suspect = a
    # The trace has only the last address of a unit's instruction.
    hidden = " or a unit's address" if any(a.accesses > 1 for a in one) else ""
    return CallFault(
        Blame.KERNEL, "cycles", f"the use of the caches{hidden} depends on a secret", {"cycles": cycles}
    )


def compare(
    judge: Scoreboard, calls: Sequence[FuzzCase], others: Sequence[FuzzCase], first: ScoredCalls | None = None
) -> SearchResult:
    """One case: `others` against `calls`, whose trial may be known."""
    trials = []
    for cases, known in ((calls, first), (others, None)):
        trial = known or judge.run(cases)
        if trial.fault:
            return SearchResult(1, trial.fault, tuple(cases[: len(trial.answers) + 1]))
        trials.append(trial)
    if (at := _first_difference(*trials)) is None:
        return SearchResult(1)
    if at and (alone := compare(judge, [calls[at]], [others[at]])).fault:
        return alone
    calls, others = tuple(calls[: at + 1]), tuple(others[: at + 1])
    return SearchResult(1, _explain(judge, calls, others), calls, others)


def vary_secrets(judge: Scoreboard, seed: int, count: int | None) -> SearchResult:
    """Each of the `count` cases is one set of secrets, compared with a random set."""
    algorithm = judge.reference.algorithm
    name = f"{seed}/{algorithm.name}/constant-time"
    for every in (False, True):
        shapes = _shapes(algorithm, timed(judge.firmware.kernels), random.Random(name), every)
        calls = _with_secrets(shapes, algorithm, name, 0)
        first = judge.run(calls)
        cost = sum(timing.cycles for timing in first.timings) + 1
        if first.fault or 4 * cost * (1 + _FEWEST_VARIANTS) > 2 * _CYCLES:
            break
    count = count or min(max(_CYCLES // cost, _FEWEST_VARIANTS), _MOST_VARIANTS)
    for variant in range(1, count + 1):
        finding = compare(judge, calls, _with_secrets(shapes, algorithm, name, variant), first)
        if finding.fault:
            return replace(finding, cases_run=variant)
    return SearchResult(count)
