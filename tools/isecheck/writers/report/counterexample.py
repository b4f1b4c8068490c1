"""A counterexample, with the places where its two values differ."""

import itertools
import re
from dataclasses import dataclass

from isecheck.records.check import Check
from isecheck.records.words import differing_bits, number_ranges

__all__ = ["Comparison", "compared"]

_WORD = re.compile("0x[0-9a-fA-F]{2,16}")
_BYTES = re.compile("(?:[0-9a-f]{2})+")
_BYTES_PER_LINE, _MAX_LINES = 8, 4

# Each piece of a line is its text, and whether it differs.
_Line = list[tuple[str, bool]]


@dataclass(frozen=True)
class Comparison:
    # Each has a label, the expected value's line and the actual one's.
    slices: list[tuple[str, _Line, _Line]]
    caption: str


def _bits(value: int, wrong: int, low: int) -> _Line:
    line = []
    for bit in range(low + 31, low - 1, -1):
        line += [(str(value >> bit & 1), bool(wrong >> bit & 1))] + [(" ", False)] * (
            bit % 4 == 0 and bit > low
        )
    return line


def _words(expected: int, actual: int, width: int) -> Comparison:
    wrong = expected ^ actual
    slices = [
        (f"bits {low + 31}..{low}", _bits(expected, wrong, low), _bits(actual, wrong, low))
        for low in reversed(range(0, width, 32))
    ]
    return Comparison(slices, differing_bits(expected, actual))


def _strings(expected: bytes, actual: bytes) -> Comparison:
    wrong = {n for n, (one, other) in enumerate(itertools.zip_longest(expected, actual)) if one != other}

    def line(value: bytes, start: int) -> _Line:
        shown = enumerate(value[start : start + _BYTES_PER_LINE], start)
        return [piece for n, byte in shown for piece in ((f"{byte:02x}", n in wrong), (" ", False))]

    starts = sorted({n - n % _BYTES_PER_LINE for n in wrong})[:_MAX_LINES]
    slices = [(f"from byte {start}", line(expected, start), line(actual, start)) for start in starts]
    return Comparison(slices, f"differs in byte{'s' * (len(wrong) > 1)} {number_ranges(wrong)}")


def compared(check: Check) -> Comparison | None:
    """None unless both values are register values, or both are strings of bytes, and they differ."""
    counterexample = check.data.get("counterexample", {})
    expected, actual = (str(counterexample.get(key)) for key in ("expected", "actual"))
    if expected == actual:
        return None
    if _WORD.fullmatch(expected) and _WORD.fullmatch(actual):
        return _words(int(expected, 16), int(actual, 16), 4 * max(len(expected), len(actual)) - 8)
    if _BYTES.fullmatch(expected) and _BYTES.fullmatch(actual):
        return _strings(bytes.fromhex(expected), bytes.fromhex(actual))
    return None
