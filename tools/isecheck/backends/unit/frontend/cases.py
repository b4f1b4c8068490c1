"""What can be said of a case statement from its labels alone."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import pyslang
from pyslang import ast

from isecheck.backends.unit.frontend.accesses import Evaluate
from isecheck.backends.unit.frontend.parsing import Node

__all__ = ["is_full", "is_parallel", "never_matches"]

_Condition = ast.CaseStatementCondition
_WILDCARDS = {_Condition.Normal: "", _Condition.WildcardJustZ: "z"}


class _Cube(NamedTuple):
    match: int
    mask: int


def _digits(value: pyslang.SVInt) -> str:
    return "".join(str(value[bit]) for bit in reversed(range(value.bitWidth))).lower()


def never_matches(case: Node, evaluate: Evaluate) -> Node | None:
    """A label with an x or a z that is no wildcard."""
    wildcards = set(_WILDCARDS.get(case.condition, "xz"))
    for label in (label for item in case.items for label in item.expressions):
        value = evaluate(label)
        if value is not None and value.hasUnknown and set(_digits(value)) - {"0", "1"} - wildcards:
            return label
    return None


def _items(case: Node, evaluate: Evaluate) -> list[list[_Cube]] | None:
    """The values that each item takes, if all labels are constant."""
    items = []
    for item in case.items:
        cubes = []
        for value in map(evaluate, item.expressions):
            if value is None:
                return None
            digits = _digits(value)
            match = int("".join("1" if digit == "1" else "0" for digit in digits), 2)
            cubes.append(_Cube(match, int("".join("1" if digit in "01" else "0" for digit in digits), 2)))
        items.append(cubes)
    return items


def is_parallel(case: Node, evaluate: Evaluate) -> bool:
    """Whether no value can match two items."""
    items = _items(case, evaluate)
    if items is None:
        return False
    cubes = [cube for item in items for cube in set(item)]
    if len({cube.mask for cube in cubes}) == 1:
        return len(set(cubes)) == len(cubes)
    pairs = (
        pair for one, other in itertools.combinations(items, 2) for pair in itertools.product(one, other)
    )
    return all((a.match ^ b.match) & a.mask & b.mask for a, b in pairs)


def _cover(cubes: Sequence[_Cube]) -> bool:
    if not cubes or not all(cube.mask for cube in cubes):
        return bool(cubes)
    bit = cubes[0].mask & -cubes[0].mask
    halves = (
        [_Cube(c.match & ~bit, c.mask & ~bit) for c in cubes if not (c.match ^ value) & c.mask & bit]
        for value in (0, bit)
    )
    return all(map(_cover, halves))


def is_full(case: Node, evaluate: Evaluate) -> bool:
    """Whether every value of the selector meets an item or the default."""
    if case.defaultCase is not None:
        return True
    items, selector = _items(case, evaluate), case.expr
    if items is None:
        return False
    # An unsized label widens the selector, with zeros unless all is signed.
    while (
        selector.kind == ast.ExpressionKind.Conversion and selector.isImplicit and not selector.type.isSigned
    ):
        selector = selector.operand
    own = (1 << selector.type.bitWidth) - 1
    return _cover([_Cube(c.match, c.mask & own) for item in items for c in item if not c.match & ~own])
