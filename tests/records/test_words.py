"""Sets of words, against plain enumeration."""

from hypothesis import given
from hypothesis import strategies as st

from isecheck.records.words import WordPattern, differing_bits, intersect, merged, number_ranges, subtract

patterns = st.lists(st.builds(lambda a, b: WordPattern(a & b, b), st.integers(0, 63), st.integers(0, 63)))


def words(some):
    return {word for word in range(64) if any(word in pattern for pattern in some)}


@given(patterns, patterns)
def test_set_operations(left, right):
    assert words(intersect(left, right)) == words(left) & words(right)
    assert words(subtract(left, right)) == words(left) - words(right)
    assert words(merged(left)) == words(left)


def test_ranges_and_bits_read_naturally():
    assert number_ranges([6, 0, 4, 5]) == "0, 4..6"
    assert differing_bits(0, 1 << 63) == "differs in bit 63"
    assert differing_bits(1, 6) == "differs in bits 0..2"
