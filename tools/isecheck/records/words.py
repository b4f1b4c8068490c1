"""Sets of 32-bit instruction words, as patterns of fixed and free bits."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

__all__ = [
    "WORD_MASK",
    "WordPattern",
    "count_words",
    "differing_bits",
    "intersect",
    "merged",
    "number_ranges",
    "subtract",
]

WORD_MASK = 0xFFFF_FFFF


@dataclass(frozen=True, order=True)
class WordPattern:
    """The words w with w & mask == match."""

    match: int
    mask: int

    def __contains__(self, word: int) -> bool:
        return word & self.mask == self.match

    def __and__(self, other: "WordPattern") -> "WordPattern | None":
        if (self.match ^ other.match) & self.mask & other.mask:
            return None
        return WordPattern(self.match | other.match, self.mask | other.mask)

    def freed(self, bits: int) -> "WordPattern":
        return WordPattern(self.match & ~bits, self.mask & ~bits)

    def without(self, other: "WordPattern") -> list["WordPattern"]:
        if self & other is None:
            return [self]
        pieces, match, mask = [], self.match, self.mask
        for bit in _bits(other.mask & ~self.mask):
            mask |= bit
            pieces.append(WordPattern(match | (bit & ~other.match), mask))
            match |= bit & other.match
        return pieces


def _bits(mask: int) -> list[int]:
    return [1 << position for position in range(32) if mask >> position & 1]


def intersect(left: Iterable[WordPattern], right: Iterable[WordPattern]) -> list[WordPattern]:
    others = list(right)
    return [both for one in left for other in others if (both := one & other)]


def subtract(left: Iterable[WordPattern], right: Iterable[WordPattern]) -> list[WordPattern]:
    remaining = list(left)
    for other in right:
        remaining = [piece for one in remaining for piece in one.without(other)]
    return remaining


def merged(patterns: Iterable[WordPattern]) -> list[WordPattern]:
    """The same words in fewer patterns: two that differ in one bit become one."""
    pool = set(patterns)
    for bit in _bits(WORD_MASK):
        for one in [p for p in pool if p.match & bit]:
            if (twin := WordPattern(one.match & ~bit, one.mask)) in pool:
                pool -= {one, twin}
                pool.add(one.freed(bit))
    return sorted(pool)


def number_ranges(numbers: Iterable[int]) -> str:
    """Write 0, 4, 5, 6 as '0, 4..6'."""
    runs: list[list[int]] = []
    for number in sorted(set(numbers)):
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    return ", ".join(str(low) if low == high else f"{low}..{high}" for low, high in runs)


def differing_bits(one: int, other: int) -> str:
    """Say where two values differ, as in 'differs in bits 0, 4..6'."""
    bits = [position for position in range((one ^ other).bit_length()) if (one ^ other) >> position & 1]
    return f"differs in bit{'s' * (len(bits) > 1)} {number_ranges(bits)}" if bits else ""


def count_words(patterns: Sequence[WordPattern]) -> int:
    """The patterns may overlap."""
    if len(patterns) < 2 or not all(pattern.mask for pattern in patterns):
        return max((1 << 32 - pattern.mask.bit_count() for pattern in patterns), default=0)
    bit = patterns[0].mask & -patterns[0].mask
    halves = (intersect(patterns, [WordPattern(value, bit)]) for value in (0, bit))
    return sum(count_words([pattern.freed(bit) for pattern in half]) for half in halves) // 2
