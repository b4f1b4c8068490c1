"""Evaluates a word graph on many inputs at once. Proofs use this to guess, never to conclude."""

from collections.abc import Callable, Iterable, Sequence

from isecheck.backends.arithmetic.word_graph import OPERATIONS, Node, WordGraph, extended, value_of
from isecheck.backends.netlist.lanes import slices

__all__ = ["Simulation"]


def _sum(a: Sequence[int], b: Sequence[int], carry: int = 0) -> list[int]:
    result = []
    for x, y in zip(a, b, strict=True):
        half = x ^ y
        result.append(half ^ carry)
        carry = x & y | half & carry
    return result


class Simulation:
    """A value is an integer with one bit for each lane."""

    def __init__(self, graph: WordGraph, lanes: int, inputs: Callable[[Node], int]) -> None:
        self.graph, self.lanes, self.ones, self._inputs = graph, lanes, (1 << lanes) - 1, inputs
        self._values = {0: 0}
        self._words: dict[int, Sequence[int]] = {}

    def __getitem__(self, literal: int) -> int:
        if literal >> 1 not in self._values:
            self.run(self.graph.cone([literal], self._values))
        return self._values[literal >> 1] ^ self.ones if literal & 1 else self._values[literal >> 1]

    def numbers(self, vector: Sequence[int]) -> list[int]:
        """The vector's value in each lane."""
        unsigned = slices([self[literal] for literal in vector], self.lanes)
        return [number - (number >> len(vector) - 1 << len(vector)) for number in unsigned]

    def run(self, nodes: Iterable[int]) -> None:
        """Evaluate these nodes, which are in order."""
        for number in nodes:
            if number not in self._values:
                self._values[number] = self._value(number, self.graph.nodes[number])

    def _value(self, number: int, node: Node) -> int:
        if node.kind == "and":
            return self[node.reads[0]] & self[node.reads[1]]
        if node.kind == "xor":
            return self[node.reads[0]] ^ self[node.reads[1]]
        if node.kind == "mux":
            select, then, otherwise = (self[literal] for literal in node.reads)
            return otherwise ^ select & (then ^ otherwise)
        if node.kind == "bit":
            return self._words[node.reads[0] >> 1][node.place]
        if node.kind == "input":
            return self._inputs(node)
        self._words[number] = self._operation(node, len(self.graph.results[number]))
        return 0

    def _operation(self, node: Node, width: int) -> Sequence[int]:
        first, second = node.operands
        if node.kind in ("div", "mod"):
            divisor = value_of(second) or 1
            return slices([OPERATIONS[node.kind](number, divisor) for number in self.numbers(first)], width)
        width = max(len(first), len(second)) if node.kind == "eq" else width
        a, b = ([self[literal] for literal in extended(vector, width)] for vector in node.operands)
        if node.kind == "add":
            return _sum(a, b)
        if node.kind == "sub":
            return _sum(a, [bit ^ self.ones for bit in b], self.ones)
        if node.kind == "eq":
            different = 0
            for x, y in zip(a, b, strict=True):
                different |= x ^ y
            return [different ^ self.ones]
        product = [0] * width
        for place, select in enumerate(b):
            if select:
                product[place:] = _sum(product[place:], [bit & select for bit in a[: width - place]])
        return product
