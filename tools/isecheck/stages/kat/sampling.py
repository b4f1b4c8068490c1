"""Chooses records where the simulator is too slow for all of them."""

import statistics
from collections.abc import Callable, Sequence
from typing import NamedTuple

from isecheck.records.call import Batch, Call, Operation

__all__ = ["CycleBudget", "spread", "within"]

_GOLDEN_RATIO = 0.6180339887
_FEWEST = 4
_PILOT_BYTES = 32
_DRIVER_CYCLES = 1000
# A call of a Sail model takes as long as 1 to 20 simulated cycles.
# A fixed price keeps samples the same on any machine.
_LOCKSTEP_CYCLES = 5


class CycleBudget(NamedTuple):
    """In cycles of the core."""

    # A file that costs less runs whole.
    whole: int
    sample: int


def spread(total: int, count: int) -> list[int]:
    """Indices below `total`: the first, the last, and one from each equal stretch between them."""
    if count >= total:
        return list(range(total))
    # A fixed stride could keep step with the file's inner loop, and so meet only one of its lengths.
    inner, stretches = total - 2, max(count - 2, 0)
    bounds = [1 + inner * n // stretches for n in range(stretches + 1)] if stretches else []
    between = [
        bounds[n] + int((bounds[n + 1] - bounds[n]) * ((n + 1) * _GOLDEN_RATIO % 1)) for n in range(stretches)
    ]
    return [0, *between, total - 1][-count:]


def within(budget: CycleBudget, calls: Sequence[Call], run: Callable[[Sequence[Call]], Batch]) -> list[int]:
    """The indices of the generated calls to run, priced by a short and a longer one."""
    longer = next(index for index, call in enumerate(calls) if len(call.message) >= _PILOT_BYTES)
    # The first call only warms the caches.
    pilot = run([calls[0], calls[0], calls[longer]])
    cycles = [answer.timing.cycles for answer in pilot.answers[1:] if answer.timing]
    if pilot.fault or len(cycles) < 2:
        return [0, longer]
    slowdown = 1 + _LOCKSTEP_CYCLES * sum(pilot.retired.values()) / max(2 * cycles[0] + cycles[1], 1)
    fixed = _DRIVER_CYCLES + slowdown * cycles[0]
    per_byte = slowdown * max(cycles[1] - cycles[0], 0) / _PILOT_BYTES
    # Each encryption is followed by a decryption, and some by forgeries.
    encrypts = calls[0].operation is Operation.ENCRYPT
    costs = [(2 if encrypts else 1) * (fixed + per_byte * call.size) for call in calls]
    if sum(costs) <= budget.whole:
        return list(range(len(calls)))
    # One long message can cost a slow hash the whole budget.
    while not encrypts and len(costs) > 2 * longer and 2 * _FEWEST * statistics.fmean(costs) > budget.sample:
        del costs[len(costs) // 2 + 1 :]
    return spread(len(costs), max(int(budget.sample / statistics.fmean(costs)), _FEWEST))
