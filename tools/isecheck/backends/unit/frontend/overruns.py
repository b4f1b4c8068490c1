"""The indices at which a write may land elsewhere than the standard says.

A simulator drops a write beyond a range. A synthesis tool may cut the index to the bits that it needs,
and may add an inner index to the outer one, so that the write spills into the next element.
"""

from collections.abc import Iterator
from typing import NamedTuple

from pyslang import ast

from isecheck.backends.unit.frontend import accesses
from isecheck.backends.unit.frontend.accesses import Evaluate
from isecheck.backends.unit.frontend.parsing import Node

__all__ = ["Limits", "fixed_part", "limits"]

_Kind = ast.ExpressionKind


class Limits(NamedTuple):
    """The values of an index on which all tools agree."""

    index: Node
    low: int
    high: int


def _index(select: Node, evaluate: Evaluate) -> Node | None:
    """What decides where the select lies, unless that is constant."""
    index = next(accesses.indices(select)) if select.kind != _Kind.MemberAccess else None
    return index if index is not None and evaluate(index) is None else None


def fixed_part(target: Node, evaluate: Evaluate) -> list[Node]:
    """The name, and the selects on it up to the first that is not constant."""
    part: list[Node] = []
    for select in reversed(list(accesses.chain(target))):
        if part and (select.kind == _Kind.RangeSelect or _index(select, evaluate) is not None):
            break
        part.append(select)
    return part


def _agreed(select: Node, outermost: bool) -> tuple[int, int]:
    bounds = select.value.type.fixedRange
    extra = select.type.fixedRange.width - 1 if select.kind == _Kind.RangeSelect else 0
    upward = getattr(select, "selectionKind", None) == ast.RangeSelectionKind.IndexedUp
    below, above = (0, extra) if upward else (extra, 0)
    if not outermost:
        return bounds.lower + below, bounds.upper - above
    # The address may be the index itself, or its distance from either end.
    spare = (1 << (bounds.width - 1).bit_length()) - bounds.width
    low, high = bounds.lower - spare, bounds.upper + spare
    if bounds.lower >= 0:
        low, high = max(low, 0), min(high, (1 << bounds.upper.bit_length()) - 1)
    # A slice is placed by its least significant end.
    shift = below if bounds.isDescending else -above
    return low + shift, high + shift


def limits(target: Node, evaluate: Evaluate) -> Iterator[Limits]:
    """For each index of the target that is wide enough to leave them."""
    *selects, name = accesses.chain(target)
    for select in selects:
        index = _index(select, evaluate)
        if index is not None and select.value.type.hasFixedRange:
            low, high = _agreed(select, outermost=select.value is name)
            values = 1 << index.type.bitWidth
            least = -values // 2 if index.type.isSigned else 0
            if least < low or least + values - 1 > high:
                yield Limits(index, low, high)
