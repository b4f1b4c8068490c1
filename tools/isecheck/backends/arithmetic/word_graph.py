"""A circuit of gates and of integer operations, in which equal structure is one node. Proofs trust it."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

__all__ = [
    "GATES",
    "OPERATIONS",
    "Node",
    "Vector",
    "WordGraph",
    "constant",
    "extended",
    "trimmed",
    "value_of",
]

# A literal is twice the number of a node, plus one if it is inverted. 0 and 1 are the constants.
# A vector is an integer in two's complement, as literals from the lowest up. Its last is the sign.
Vector = tuple[int, ...]

GATES = ("and", "xor", "mux")


def _quotient(a: int, b: int) -> int:
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


# None overflows. A divisor is a constant other than zero, and a quotient is rounded towards zero.
OPERATIONS: Mapping[str, Callable[[int, int], int]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": _quotient,
    "mod": lambda a, b: a - b * _quotient(a, b),
    "eq": lambda a, b: int(a == b),
}
# A comparison of so few bits becomes gates.
_NARROW = 6


class Node(NamedTuple):
    # One of GATES or OPERATIONS; "bit", which reads an operation; "input"; or "false".
    kind: str
    reads: tuple[int, ...] = ()
    # Of a bit or an input, its place. Of an operation, the length of its first operand.
    place: int = 0
    port: str = ""

    @property
    def operands(self) -> tuple[Vector, Vector]:
        return self.reads[: self.place], self.reads[self.place :]


def _width(number: int) -> int:
    return (~number if number < 0 else number).bit_length() + 1


def constant(number: int) -> Vector:
    return tuple(number >> place & 1 for place in range(_width(number)))


def value_of(vector: Sequence[int]) -> int | None:
    """None unless the vector is a constant."""
    if max(vector) > 1:
        return None
    return sum(bit << place for place, bit in enumerate(vector)) - (vector[-1] << len(vector))


def extended(vector: Sequence[int], width: int) -> Vector:
    """Exactly so many of its bits."""
    return (*vector[:width], *[vector[-1]] * (width - len(vector)))


def trimmed(vector: Sequence[int]) -> Vector:
    length = len(vector)
    while length > 1 and vector[length - 1] == vector[length - 2]:
        length -= 1
    return tuple(vector[:length])


class WordGraph:
    def __init__(self) -> None:
        # Each node comes after those that it reads.
        self.nodes = [Node("false")]
        # The result of each operation.
        self.results: dict[int, Vector] = {}
        self._literals: dict[Node, int] = {}
        self._ranges: dict[Vector, tuple[int, int]] = {}

    def _node(self, node: Node) -> int:
        if (literal := self._literals.get(node)) is None:
            literal = self._literals[node] = 2 * len(self.nodes)
            self.nodes.append(node)
        return literal

    def merge(self, literal: int, equal: int) -> None:
        """From now on, whoever builds `literal` gets `equal`. The caller has proved them equal."""
        self._literals[self.nodes[literal >> 1]] = equal ^ literal & 1

    def input(self, port: str, place: int) -> int:
        return self._node(Node("input", (), place, port))

    def both(self, a: int, b: int) -> int:
        if a < b:
            a, b = b, a
        if b == 0 or a == b ^ 1:
            return 0
        return a if b in (1, a) else self._node(Node("and", (a, b)))

    def either(self, a: int, b: int) -> int:
        return self.both(a ^ 1, b ^ 1) ^ 1

    def xor(self, a: int, b: int) -> int:
        if a < b:
            a, b = b, a
        if b < 2 or a >> 1 == b >> 1:
            return a ^ b
        return self._node(Node("xor", (a & ~1, b & ~1))) ^ (a ^ b) & 1

    def mux(self, select: int, then: int, otherwise: int) -> int:
        if select & 1:
            select, then, otherwise = select ^ 1, otherwise, then
        if select == 0 or then == otherwise:
            return otherwise
        if then == otherwise ^ 1:
            return self.xor(select, otherwise)
        if then < 2:
            return self.either(select, otherwise) if then else self.both(select ^ 1, otherwise)
        if otherwise < 2:
            return self.either(select ^ 1, then) if otherwise else self.both(select, then)
        return self._node(Node("mux", (select, then, otherwise)))

    def gate(self, kind: str, reads: Sequence[int]) -> int:
        return self.mux(*reads) if kind == "mux" else self.xor(*reads) if kind == "xor" else self.both(*reads)

    def all_of(self, literals: Iterable[int]) -> int:
        result = 1
        for literal in dict.fromkeys(literals):
            result = self.both(result, literal)
        return result

    def bounds(self, vector: Vector) -> tuple[int, int]:
        if vector in self._ranges:
            return self._ranges[vector]
        *rest, sign = vector
        low = sum(1 << place for place, bit in enumerate(rest) if bit == 1)
        high = sum(1 << place for place, bit in enumerate(rest) if bit != 0)
        return low - ((sign != 0) << len(rest)), high - ((sign == 1) << len(rest))

    def _range(self, kind: str, a: Vector, b: Vector) -> tuple[int, int]:
        if kind == "eq":
            return 0, 1
        if kind == "mod":
            (low, high), most = self.bounds(a), abs(self.bounds(b)[0]) - 1
            return max(min(low, 0), -most), min(max(high, 0), most)
        corners = [OPERATIONS[kind](x, y) for x in self.bounds(a) for y in self.bounds(b)]
        return min(corners), max(corners)

    def operation(self, kind: str, first: Sequence[int], second: Sequence[int]) -> Vector:
        a, b = trimmed(first), trimmed(second)
        if kind in ("add", "mul", "eq") and (max(a), a) < (max(b), b):
            a, b = b, a
        x, y = value_of(a), value_of(b)
        if x is not None and y is not None:
            return constant(OPERATIONS[kind](x, y))
        if kind in ("add", "sub") and y == 0:
            return a
        if kind == "mul" and y is not None and y > 0 and y & y - 1 == 0:
            return (0,) * (y.bit_length() - 1) + a
        low, high = (0, 0) if kind == "sub" and a == b else self._range(kind, a, b)
        if low == high:
            return constant(low)
        word = self._node(Node(kind, a + b, len(a)))
        width = max(_width(low), _width(high)) - (low >= 0)
        result = tuple(self._node(Node("bit", (word,), place)) for place in range(width)) + (0,) * (low >= 0)
        if word >> 1 not in self.results:
            self.results[word >> 1], self._ranges[result] = result, (low, high)
        return result

    def _pairs(self, a: Sequence[int], b: Sequence[int]) -> list[tuple[int, int]]:
        width = max(len(a), len(b))
        return list(zip(extended(a, width), extended(b, width), strict=True))

    def equal(self, a: Sequence[int], b: Sequence[int]) -> int:
        pairs = dict.fromkeys(pair for pair in self._pairs(a, b) if pair[0] != pair[1])
        if any(x == y ^ 1 for x, y in pairs):
            return 0
        if len(pairs) > _NARROW:
            return self.operation("eq", a, b)[0]
        return self.all_of(self.xor(x, y) ^ 1 for x, y in pairs)

    def less(self, a: Sequence[int], b: Sequence[int]) -> int:
        *pairs, signs = self._pairs(trimmed(a), trimmed(b))
        if len(pairs) > _NARROW:
            return self.operation("sub", a, b)[-1]
        result = 0
        for x, y in (*pairs, signs[::-1]):
            result = self.mux(self.xor(x, y), y, result)
        return result

    def cone(self, literals: Iterable[int], cut: Iterable[int] = ()) -> list[int]:
        """The nodes that these literals depend on, in order. It ends at the nodes of `cut`."""
        found, ends, waiting = set[int](), set(cut), [literal >> 1 for literal in literals]
        while waiting:
            if (node := waiting.pop()) not in found:
                found.add(node)
                if node not in ends:
                    waiting += [literal >> 1 for literal in self.nodes[node].reads]
        return sorted(found - {0})
