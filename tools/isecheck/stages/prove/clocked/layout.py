"""Arranges an invariant's facts so that the harness states each of them once."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from isecheck.stages.prove.clocked.mining import Invariant

__all__ = ["runs", "template_values"]

_TRACKER_BITS = 9


@dataclass(frozen=True)
class _Group:
    """Facts that hold in the same abstract states: each of `bits` equals its source."""

    abstract_states: tuple[int, ...]
    bits: list[int]
    sources: list[int]


@dataclass(frozen=True)
class _Slice:
    """Bits of the state that the same groups speak of, with their sources in each group."""

    bits: list[int]
    sources: dict[int, list[int]]


def runs(numbers: Sequence[int]) -> list[tuple[int, int]]:
    """The part-selects, as (high, low), whose concatenation has these bits from its lowest up."""
    runs: list[tuple[int, int]] = []
    for number in numbers:
        if runs and runs[-1][0] == number - 1:
            runs[-1] = number, runs[-1][1]
        else:
            runs.append((number, number))
    return runs[::-1]


def template_values(invariant: Invariant, state_bits: int) -> dict[str, object]:
    abstract_states = invariant.abstract_states
    places: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
    for index, abstract_state in enumerate(abstract_states):
        for fact in (abstract_state.facts or {}).items():
            places[fact].append(index)
    grouped: dict[tuple[int, ...], _Group] = {}
    for (bit, source), where in sorted(places.items()):
        group = grouped.setdefault(tuple(where), _Group(tuple(where), [], []))
        group.bits.append(bit)
        group.sources.append(source)

    groups_of: list[list[int]] = [[] for _ in abstract_states]
    sources_of: list[dict[int, int]] = [{} for _ in range(state_bits + _TRACKER_BITS)]
    for number, group in enumerate(grouped.values()):
        for index in group.abstract_states:
            groups_of[index].append(number)
        for bit, source in zip(group.bits, group.sources, strict=True):
            sources_of[bit][number] = source
    sliced: dict[tuple[int, ...], _Slice] = {}
    for bit, sources in enumerate(sources_of):
        piece = sliced.setdefault(tuple(sources), _Slice([], {number: [] for number in sources}))
        piece.bits.append(bit)
        for number, source in sources.items():
            piece.sources[number].append(source)

    return {
        "classes": invariant.classes,
        "abstract_states": abstract_states,
        "resets": [
            index for index, abstract_state in enumerate(abstract_states) if abstract_state.facts is None
        ],
        "members": [
            [
                index
                for index, abstract_state in enumerate(abstract_states)
                if abstract_state.word_class == number
            ]
            for number in range(len(invariant.classes))
        ],
        "groups": list(grouped.values()),
        "groups_of": groups_of,
        "slices": list(sliced.values()),
        "runs": runs,
    }
