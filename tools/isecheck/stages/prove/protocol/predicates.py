"""Guesses which registers hold which of a request's values as it passes through a unit.

A wrong guess can only make the proof fail.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from isecheck.backends.netlist.transition import TransitionFunction
from isecheck.stages.prove.clocked.survey import LatencySurvey
from isecheck.stages.prove.protocol.traffic import BLOCK_LANES, BLOCKS, Traffic, data_bits

__all__ = ["Predicate", "guess_predicates"]

_MAX_PREDICATES = 400
_FULL = (1 << BLOCK_LANES) - 1

# A block, and the values that some bits have in it.
_Sighting = tuple[int, tuple[int, ...]]


@dataclass(frozen=True)
class Predicate:
    """These bits of the state equal those of the harness's `known`."""

    bits: tuple[int, ...]
    sources: tuple[int, ...]


def _in_block(values: Sequence[int], block: int) -> list[int]:
    return [value >> block * BLOCK_LANES & _FULL for value in values]


def _cover(
    sightings: set[_Sighting], candidates: set[tuple[int, ...]], known: list[list[int]]
) -> list[tuple[int, ...]]:
    """Few candidates that explain all sightings. Within one block, many values look alike by chance."""
    explains = {
        sources: {(block, tuple(map(own.__getitem__, sources))) for block, own in enumerate(known)}
        & sightings
        for sources in sorted(candidates)
    }
    chosen, left = [], set(sightings)
    while left:
        best = max(explains, key=lambda sources: len(explains[sources] & left))
        chosen.append(best)
        left -= explains.pop(best)
    return chosen


def guess_predicates(step: TransitionFunction, survey: LatencySurvey, cycles: int) -> list[Predicate] | None:
    """None if there are too many."""
    traffic = Traffic(step, survey, survey.partitions[0][0].words)
    tracked = traffic.request()
    everywhere, _ = traffic.sampler.known(tracked, cycles)
    distinct = sorted({value: index for index, value in reversed(list(enumerate(everywhere)))}.values())
    known = [_in_block(everywhere, block) for block in range(BLOCKS)]
    first = [{own[index]: index for index in reversed(distinct)} for own in known]
    last = [{own[index]: index for index in distinct} | {0: 0, _FULL: 1} for own in known]

    bits = sorted(set(data_bits(step, survey)).intersection(survey.visible_bits))
    seen = {
        (block, tuple(value if value in first[block] else -1 for value in _in_block(values, block)))
        for cycle in traffic.run(64 + 4 * cycles, tracked)
        for values in [[cycle.state[bit] for bit in bits]]
        for block in range(BLOCKS)
    }
    # Bits that hold the request's values at the same times are one register, whatever the RTL declares.
    registers: defaultdict[tuple[bool, ...], list[int]] = defaultdict(list)
    for place in range(len(bits)):
        registers[tuple(0 < values[place] < _FULL for _, values in seen)].append(place)

    predicates = []
    for places in (places for times, places in registers.items() if any(times)):
        sightings = {(block, tuple(values[place] for place in places)) for block, values in seen}
        # Other requests leave constants behind too, so only that of a cleared register counts.
        sightings = {
            (block, values)
            for block, values in sightings
            if -1 not in values and (len(set(values)) == 1 or not set(values) <= {0, _FULL})
        }
        candidates = {
            tuple(map(index[block].__getitem__, values))
            for block, values in sightings
            for index in (first, last)
        }
        own = tuple(bits[place] for place in places)
        predicates += [Predicate(own, sources) for sources in _cover(sightings, candidates, known)]
        if len(predicates) > _MAX_PREDICATES:
            return None
    return predicates
