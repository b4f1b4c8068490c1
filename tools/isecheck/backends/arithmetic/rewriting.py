"""The checker of algebraic rewriting. Proofs trust it, and nothing that chooses its steps.

A polynomial over the bits of a circuit keeps its value when a bit is replaced by a polynomial that equals
it. If such steps leave no term modulo 2^width, then the polynomial is zero on every input.
"""

import functools
from collections.abc import Callable, Iterable, Sequence

from isecheck.backends.arithmetic.word_graph import GATES, WordGraph

__all__ = ["Step", "Term", "truth_table", "vanishes", "weighted"]

# A coefficient, and the nodes whose product it multiplies.
Term = tuple[int, tuple[int, ...]]
# The node to replace. A gate is written over these other nodes, which cut it off from the inputs.
Step = tuple[int, tuple[int, ...]]


def weighted(bits: Iterable[tuple[int, int]]) -> list[Term]:
    """The sum of literals, each given after its weight."""
    terms: list[Term] = []
    for weight, literal in bits:
        if literal & 1:
            terms.append((weight, ()))
        if literal > 1:
            terms.append((-weight if literal & 1 else weight, (literal >> 1,)))
    return terms


def _number(vector: Sequence[int], factor: int = 1) -> list[Term]:
    weights = [*(factor << place for place in range(len(vector) - 1)), -factor << len(vector) - 1]
    return weighted(zip(weights, vector, strict=True))


@functools.cache
def _columns(count: int) -> list[int]:
    return [sum(1 << row for row in range(1 << count) if row >> leaf & 1) for leaf in range(count)]


def truth_table(graph: WordGraph, node: int, leaves: Sequence[int]) -> int:
    """Raises ValueError unless only gates lie between the node and the leaves."""
    ones, tables = (1 << (1 << len(leaves))) - 1, dict(zip(leaves, _columns(len(leaves)), strict=True))

    def table(number: int) -> int:
        if number not in tables:
            kind, reads, *_ = graph.nodes[number]
            if kind not in GATES:
                raise ValueError("the leaves are no cut")
            a, b, *c = (table(literal >> 1) ^ (ones if literal & 1 else 0) for literal in reads)
            tables[number] = a & b if kind == "and" else a ^ b if kind == "xor" else a & b | ~a & c[0]
        return tables[number]

    return table(node)


@functools.cache
def _interpolated(table: int, count: int) -> list[Term]:
    """The polynomial with this truth table, over the places of the leaves."""
    values = [table >> row & 1 for row in range(1 << count)]
    for leaf in range(count):
        values = [v - values[row ^ 1 << leaf] if row >> leaf & 1 else v for row, v in enumerate(values)]
    return [(v, tuple(n for n in range(count) if row >> n & 1)) for row, v in enumerate(values) if v]


def _definition(graph: WordGraph, number: int, leaves: Sequence[int]) -> list[Term] | None:
    node = graph.nodes[number]
    if node.kind in GATES:
        terms = _interpolated(truth_table(graph, number, leaves), len(leaves))
        return [(factor, tuple(leaves[place] for place in places)) for factor, places in terms]
    if node.kind != "bit":
        return None
    operation, result = graph.nodes[node.reads[0] >> 1], graph.results[node.reads[0] >> 1]
    if node.place or len(result) == 1 or operation.kind not in ("add", "sub", "mul"):
        return None
    # The lowest bit of a result is what is left of it without the others.
    (a, b), others = operation.operands, _number((0, *result[1:]), -1)
    if operation.kind == "mul":
        return others + [(x * y, p + q) for x, p in _number(a) for y, q in _number(b)]
    return others + _number(a) + _number(b, 1 if operation.kind == "add" else -1)


def vanishes(
    graph: WordGraph,
    polynomial: Iterable[Term],
    width: int,
    steps: Sequence[Step],
    gives_up: Callable[[int], bool],
) -> bool:
    """Whether the steps show it. `gives_up` is asked before each, with the terms written by its end."""
    mask, written = (1 << width) - 1, 0
    turns = {node: turn for turn, (node, _) in enumerate(steps)}
    # Each term waits for the first step that replaces one of its nodes. Those with none wait last.
    waiting: list[dict[frozenset[int], int]] = [{} for _ in range(len(steps) + 1)]

    def add(factor: int, nodes: frozenset[int]) -> None:
        terms = waiting[min((turns.get(node, len(steps)) for node in nodes), default=len(steps))]
        if total := terms.pop(nodes, 0) + factor & mask:
            terms[nodes] = total

    for factor, product in polynomial:
        add(factor, frozenset(product))
    for turn, (node, leaves) in enumerate(steps):
        if terms := waiting[turn]:
            definition = _definition(graph, node, leaves)
            if definition is None or gives_up(written := written + len(terms) * len(definition)):
                return False
            waiting[turn] = {}
            for nodes, factor in terms.items():
                rest = nodes - {node}
                for weight, product in definition:
                    # A bit is its own square.
                    add(factor * weight, rest.union(product))
    return not any(waiting)
