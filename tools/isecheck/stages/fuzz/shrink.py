"""Makes a failing case as small and plain as it can be while it fails in the same way."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from isecheck.backends.software.scoreboard import Scoreboard
from isecheck.errors import ToolError
from isecheck.records.call import Call, CallFault, Offsets, Operation
from isecheck.records.case import FuzzCase
from isecheck.records.sequence import shortened

__all__ = ["shrink"]

# Counted in work rather than time, so that the same failure always shrinks to the same case.
_MAX_ATTEMPTS, _MAX_CYCLES = 120, 2_000_000


def _shorter(size: int, blocks: Sequence[int]) -> list[int]:
    tried = {0, 1, size // 2, size - 1, *(size % b for b in blocks), *(size - b for b in blocks)}
    return sorted(n for n in tried if 0 <= n < size)


def _simpler(call: Call, blocks: Sequence[int]) -> Iterator[Call]:
    yield replace(call, offsets=Offsets(), in_place=False, null_if_empty=False)
    for size in _shorter(len(call.associated), blocks):
        yield replace(call, associated=call.associated[:size])
    for size in _shorter(len(call.message), blocks) if call.operation is not Operation.KERNEL else ():
        yield replace(call, message=call.message[:size])
    for size in _shorter(call.output_bytes or 0, blocks):
        yield replace(call, output_bytes=size)
    yield replace(call, in_place=False)
    yield replace(call, null_if_empty=False)
    for name in Offsets._fields:
        yield replace(call, offsets=call.offsets._replace(**{name: 0}))
    yield replace(call, key=bytes(len(call.key)))
    yield replace(call, nonce=bytes(len(call.nonce)))
    yield replace(call, associated=bytes(len(call.associated)))
    yield replace(call, message=bytes(len(call.message)))


class _Search:
    def __init__(self, judge: Scoreboard, cases: Sequence[FuzzCase], fault: CallFault) -> None:
        self.judge, self.cases, self.fault = judge, tuple(cases), fault
        self.tried: set[tuple[FuzzCase, ...]] = {self.cases}
        self.cycles = 0

    def attempt(self, *cases: FuzzCase) -> bool:
        """Adopt the cases if their last fails as before."""
        if cases in self.tried or len(self.tried) > _MAX_ATTEMPTS or self.cycles > _MAX_CYCLES:
            return False
        self.tried.add(cases)
        trial = self.judge.run(cases)
        self.cycles += sum(timing.cycles for timing in trial.timings)
        if trial.fault and trial.fault.kind == "hang":
            self.cycles += self.judge.firmware.implementation.max_cycles
        same = trial.fault and (trial.fault.blame, trial.fault.kind) == (self.fault.blame, self.fault.kind)
        if not trial.fault or not same or len(trial.answers) != len(cases) - 1:
            return False
        self.cases, self.fault = cases, trial.fault
        return True


def shrink(
    judge: Scoreboard, cases: Sequence[FuzzCase], fault: CallFault
) -> tuple[tuple[FuzzCase, ...], CallFault]:
    """The last of `cases` failed. Earlier ones stay only if it needs what they left behind."""
    search, blocks = _Search(judge, cases, fault), judge.reference.algorithm.block_bytes
    try:
        any(search.attempt(*cases[-count:]) for count in (1, 2, 4, 16))
        shortened(search.cases, lambda fewer: fewer if search.attempt(*fewer) else None)
        while True:
            *before, last = search.cases
            if not any(search.attempt(*before, replace(last, call=c)) for c in _simpler(last.call, blocks)):
                break
    except ToolError:
        # Running out of time must not lose the failure.
        pass
    return search.cases, search.fault
