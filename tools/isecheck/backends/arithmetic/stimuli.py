"""Inputs that arithmetic gets wrong: long carries, the constants of the circuit, and their multiples."""

import collections
import math
import random
from collections.abc import Mapping, Sequence

from isecheck.backends.arithmetic.simulation import Simulation
from isecheck.backends.arithmetic.word_graph import OPERATIONS, Node, Vector, WordGraph, value_of
from isecheck.backends.netlist.lanes import slices

__all__ = ["Row", "Stimuli", "simulate_rows"]

# A value for each input port.
Row = dict[str, int]


def simulate_rows(graph: WordGraph, rows: Sequence[Mapping[str, int]], seeded: random.Random) -> Simulation:
    """A port that the first row lacks, such as an x, gets random values."""
    columns: dict[str, list[int]] = {}

    def inputs(node: Node) -> int:
        if node.port not in rows[0]:
            return seeded.getrandbits(len(rows))
        if node.port not in columns:
            values = [row.get(node.port, 0) for row in rows]
            columns[node.port] = slices(values, max(values).bit_length())
        return columns[node.port][node.place] if node.place < len(columns[node.port]) else 0

    return Simulation(graph, len(rows), inputs)


class Stimuli:
    def __init__(self, graph: WordGraph, cone: Sequence[int], seeded: random.Random) -> None:
        self._graph, self._seeded = graph, seeded
        nodes = [graph.nodes[number] for number in cone]
        self._widths = {node.port: 0 for node in nodes if node.kind == "input"}
        for node in nodes:
            if node.kind == "input":
                self._widths[node.port] = max(self._widths[node.port], node.place + 1)
        operations = [node for node in nodes if node.kind in OPERATIONS]
        operands = [vector for node in operations for vector in node.operands]
        self._constants = sorted({abs(n) for vector in operands if (n := value_of(vector)) and abs(n) > 2})
        self._moduli = [abs(value_of(n.operands[1]) or 1) for n in operations if n.kind in ("div", "mod")]
        self._fields = list(dict.fromkeys(filter(None, map(self._field, operands))))
        factors = (tuple(map(self._field, node.operands)) for node in operations if node.kind == "mul")
        self._factors = [pair for pair in factors if all(pair)]

    def _field(self, vector: Vector) -> Vector:
        """The inputs that an operand starts with."""
        is_input = [self._graph.nodes[literal >> 1].kind == "input" for literal in vector]
        return vector[: [*is_input, False].index(False)]

    def assign(self, row: Row, vector: Sequence[int], value: int) -> None:
        """Give the vector this value, as far as it consists of inputs."""
        for place, literal in enumerate(vector):
            if (node := self._graph.nodes[literal >> 1]).kind == "input":
                bit = (value >> place ^ literal) & 1
                row[node.port] = row.get(node.port, 0) & ~(1 << node.place) | bit << node.place

    def _value(self, width: int) -> int:
        seeded = self._seeded
        style, near = seeded.randrange(8), seeded.choice((-1, -1, 0, 0, 1, -2, 2))
        if style < 2 and self._constants:
            base = seeded.choice(self._moduli if style and self._moduli else self._constants)
            most = max((1 << width) // base, 1)
            value = seeded.choice(
                (base, base, base, -base, base // 2, base * most, base * seeded.randrange(most))
            )
        elif style < 4:
            value = seeded.choice((0, 0, 1 << width - 1, 1 << seeded.randrange(width)))
        elif style == 4:
            # Runs of ones and of zeros.
            value = 0
            for _ in range(seeded.randrange(1, 6)):
                value ^= -1 << seeded.randrange(width)
        elif style == 5:
            value = seeded.getrandbits(width) & seeded.getrandbits(width) & seeded.getrandbits(width)
            value ^= -seeded.getrandbits(1)
        else:
            value = seeded.getrandbits(width)
        return value + near & (1 << width) - 1

    def _aim(self, row: Row, first: Vector, second: Vector) -> None:
        """Choose the factors so that it is their product that has a corner value."""
        seeded = self._seeded
        b, style = seeded.getrandbits(len(second)) | 1, seeded.randrange(3)
        modulus = seeded.choice(self._moduli) if self._moduli and style else 1 << len(first)
        if style == 2 or math.gcd(b, modulus) > 1:
            a = self._value(len(first) + len(second)) // b + seeded.getrandbits(1)
        else:
            a = self._value(modulus.bit_length()) * pow(b, -1, modulus) % modulus
            a += modulus * seeded.randrange(max((1 << len(first)) // modulus, 1))
        self.assign(row, first, a)
        self.assign(row, second, b)

    def rows(self, count: int) -> list[Row]:
        seeded, rows = self._seeded, []
        for _ in range(count):
            row: Row = collections.defaultdict(int)
            row |= {port: self._value(width) for port, width in self._widths.items()}
            if seeded.randrange(4):
                for field in seeded.sample(self._fields, min(len(self._fields), 6)):
                    self.assign(row, field, self._value(len(field)))
            if self._factors and not seeded.randrange(3):
                self._aim(row, *seeded.sample(seeded.choice(self._factors), 2))
            rows.append(row)
        return rows
