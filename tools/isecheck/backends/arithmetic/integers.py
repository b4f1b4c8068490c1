"""Gives the vectors of a word graph their values as integer polynomials. Proofs trust it."""

import collections
import functools
import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from isecheck.backends.arithmetic.linear import Polynomial, Problem, TooLarge, number, total
from isecheck.backends.arithmetic.simulation import Simulation
from isecheck.backends.arithmetic.word_graph import GATES, OPERATIONS, Vector, extended, trimmed, value_of

__all__ = ["IntegerModel", "Product", "integer_model"]

# How many gates may lie between a vector's bit and the select of its multiplexer.
_SELECT_DEPTH = 3
_ONE = number(1)


@dataclass(frozen=True)
class Product:
    first: Polynomial
    second: Polynomial
    value: Polynomial


class IntegerModel:
    def __init__(self, samples: Simulation, problem: Problem, cuts: Mapping[str, set[int]] | None) -> None:
        """Each input port is one unknown between each two of its `cuts`. With None, they are only noted."""
        self.problem, self._graph, self._samples = problem, samples.graph, samples
        self.cuts: dict[str, set[int]] = collections.defaultdict(set, cuts or {})
        self._notes_cuts = cuts is None
        # By port and lowest bit.
        self.fields: dict[tuple[str, int], Polynomial] = {}
        self.products: list[Product] = []
        self._factors: dict[tuple[int, ...], Polynomial] = {}
        self.value = functools.cache(self._value)
        self._result = functools.cache(self._operation)
        self._node_truth = functools.cache(self._truth)

    def truth(self, literal: int) -> Polynomial:
        """1 or 0."""
        value = self._node_truth(literal >> 1)
        return total((1, _ONE), (-1, value)) if literal & 1 else value

    def _truth(self, index: int) -> Polynomial:
        node, problem = self._graph.nodes[index], self.problem
        if node.kind == "false":
            return {}
        if node.kind not in GATES:
            return self._slice(index, 1, signed=False)
        reads = [self.truth(literal) for literal in node.reads]
        if not all(map(any, reads)):
            # A lemma has shown one input to be constant, and the gate may be a wire.
            known = [r.get((), 0) if not any(r) else one for r, one in zip(reads, node.reads, strict=True)]
            if (simpler := self._graph.gate(node.kind, known)) >> 1 != index:
                return self.truth(simpler)
        formula = f"({node.kind.replace('mux', 'ite')} {' '.join(map(problem.formula, reads))})"
        return problem.flag(self._samples.numbers((2 * index, 0)), formula)

    def _field(self, port: str, low: int, high: int) -> Polynomial:
        if (port, low) not in self.fields or self._notes_cuts:
            samples = self._samples.numbers([*(self._graph.input(port, n) for n in range(low, high)), 0])
            self.fields[port, low] = (
                self.problem.unknown(samples, 0, (1 << high - low) - 1)
                if high - low > 1
                else self.problem.flag(samples)
            )
        return self.fields[port, low]

    def _input_slice(self, port: str, low: int, high: int) -> Polynomial:
        if self._notes_cuts:
            self.cuts[port] |= {low, high}
            return self._field(port, low, high)
        if not {low, high} <= self.cuts[port]:
            raise TooLarge("the second reading slices an input where the first did not")
        ends = sorted(cut for cut in self.cuts[port] if low <= cut <= high)
        return total(*((1 << a - low, self._field(port, a, b)) for a, b in itertools.pairwise(ends)))

    def _slice(self, index: int, width: int, *, signed: bool) -> Polynomial:
        """So many bits of an input or a result, from this node up."""
        node, problem = self._graph.nodes[index], self.problem
        low, high = node.place, node.place + width
        if node.kind == "input":
            value = self._input_slice(node.port, low, high)
            sign = self._input_slice(node.port, high - 1, high) if signed else {}
            return total((1, value), (-1 << width, sign))
        word = node.reads[0] >> 1
        value, (least, most) = self._result(word), self._graph.bounds(self._graph.results[word])
        # What is cut off above a signed slice is rounded to the nearest.
        half = 1 << high - 1 if signed else 0
        if least + half >> high == most + half >> high:
            above = number(least + half >> high)
        else:
            above = problem.quotient(total((1, value), (half, _ONE)), 1 << high)
        return total((1, problem.quotient(value, 1 << low)), (-1 << width, above))

    def _follows(self, literal: int, following: int) -> bool:
        """Whether they are neighbours in an input or a result, and both inverted or neither."""
        node = self._graph.nodes[literal >> 1]
        is_next = self._graph.nodes[following >> 1] == node._replace(place=node.place + 1)
        return node.kind in ("input", "bit") and is_next and literal & 1 == following & 1

    def _near(self, literal: int, depth: int) -> set[int]:
        node = self._graph.nodes[literal >> 1]
        if node.kind not in GATES or not depth:
            return set()
        return {n for read in node.reads for n in (read >> 1, *self._near(read, depth - 1))}

    def _select(self, bits: Sequence[int]) -> tuple[int, int] | None:
        """A node on which the first bits are likely to be multiplexed, and how many. Any would be sound."""
        for depth in range(1, _SELECT_DEPTH + 1):
            if not (nodes := self._near(bits[0], depth)):
                return None
            places: dict[int, list[int]] = {node: [] for node in nodes}
            for place, literal in enumerate(bits):
                for node in nodes & {literal >> 1, *self._near(literal, depth)}:
                    if (
                        not places[node]
                        or place - places[node][-1] <= _SELECT_DEPTH
                        or not any(bit > 1 for bit in bits[places[node][-1] + 1 : place])
                    ):
                        places[node].append(place)
            count, node = max((len({bits[p] for p in found}), node) for node, found in places.items())
            if count > 1:
                return node, places[node][-1] + 1
        return None

    def _cofactor(self, literal: int, select: int, value: int, depth: int = _SELECT_DEPTH) -> int:
        """A literal that equals this one whenever the node `select` has this value."""
        if literal >> 1 == select:
            return value ^ literal & 1
        node = self._graph.nodes[literal >> 1]
        if select not in self._near(literal, depth):
            return literal
        reads = [self._cofactor(read, select, value, depth - 1) for read in node.reads]
        return self._graph.gate(node.kind, reads) ^ literal & 1

    def _pieces(self, vector: Vector) -> Iterator[tuple[int, int, int | None]]:
        """Cuts a vector into slices, multiplexers and single bits. Each is a start, an end and a select."""
        start = 0
        while start < len(vector):
            select, length = self._select(vector[start:]) or (None, 1)
            end = start + length
            while select is None and end < len(vector) and self._follows(vector[end - 1], vector[end]):
                end += 1
            while end < len(vector) and vector[end] == vector[end - 1]:
                end += 1
            yield start, end, select
            start = end

    def _piece(self, bits: Vector, select: int | None) -> Polynomial:
        """`bits` is a vector of its own, which may end in a zero that is not of the piece."""
        if select is not None:
            then, otherwise = (
                self.value(trimmed([self._cofactor(bit, select, value) for bit in bits])) for value in (1, 0)
            )
            difference = total((1, then), (-1, otherwise))
            return total((1, otherwise), (1, self.problem.times(self.truth(2 * select), difference)))
        own = bits if bits[-1] else bits[:-1]
        run = trimmed(own)
        signed = bool(bits[-1]) or len(run) < len(own)
        if len(run) == 1:
            value = total((-1 if signed else 1, self.truth(run[0])))
        else:
            value = self._slice(run[0] >> 1, len(run), signed=signed)
            if run[0] & 1:
                value = total((-1, value), (-1 if signed else (1 << len(run)) - 1, _ONE))
        if signed and not bits[-1]:
            # Copies of a sign that end in a zero: a negative number has wrapped around.
            return total((1, value), (1 << len(own), self.truth(run[-1])))
        return value

    def _value(self, vector: Vector) -> Polynomial:
        if (known := value_of(vector)) is not None:
            return number(known)
        return total(
            *(
                (1 << start, self._piece(vector[start:end] + (0,) * (end < len(vector)), select))
                for start, end, select in self._pieces(vector)
                if any(vector[start:end])
            )
        )

    def _equal(self, a: Vector, b: Vector) -> Polynomial:
        """Field by field, where both vectors are packed alike."""
        width, problem = max(len(a), len(b)), self.problem
        a, b = extended(a, width), extended(b, width)
        starts = [{start for start, *_ in self._pieces(v) if v[start] > 1} for v in (a, b)]
        truths = []
        for low, high in itertools.pairwise(sorted({0, width} | starts[0] & starts[1])):
            x, y = (self.value(trimmed(v[low:high] + (0,) * (high < width))) for v in (a, b))
            truths += [problem.not_negative(total((sign, x), (-sign, y))) for sign in (1, -1)]
        if not all(truths) or not any(map(any, truths)):
            return number(int(all(truths)))
        samples = [int(all(lane)) for lane in zip(*map(problem.samples, truths), strict=True)]
        return problem.flag(samples, f"(and {' '.join(map(problem.formula, truths))})")

    def _factor(self, vector: Vector) -> Polynomial:
        """An earlier factor if it is proved equal, so that both products are the same unknowns."""
        value, problem = self.value(vector), self.problem
        earlier = self._factors.setdefault(tuple(problem.samples(value)), value)
        same = earlier == value or problem.proves(problem.within(total((1, value), (-1, earlier)), 0, 0))
        return earlier if same else value

    def _product(self, first: Vector, second: Vector) -> Polynomial:
        problem = self.problem
        if value_of(second) is not None:
            return problem.times(self.value(first), self.value(second))
        a, b = self._factor(first), self._factor(second)
        product = problem.times(a, b)
        self.products.append(Product(a, b, product))
        seen = [(min(values), max(values)) for values in map(problem.samples, (a, b))]
        for of_a, of_b in dict.fromkeys(
            [(self._graph.bounds(first), self._graph.bounds(second)), tuple(seen)]
        ):
            corners = [x * y for x in of_a for y in of_b]
            premise = f"(and {problem.within(a, *of_a)} {problem.within(b, *of_b)})"
            problem.state(f"(=> {premise} {problem.within(product, min(corners), max(corners))})")
        return product

    def _operation(self, index: int) -> Polynomial:
        node, problem = self._graph.nodes[index], self.problem
        first, second = node.operands
        if node.kind == "eq":
            return self._equal(first, second)
        if node.kind == "mul":
            return self._product(first, second)
        a, b = self.value(first), self.value(second)
        if node.kind in ("add", "sub"):
            return total((1, a), (1 if node.kind == "add" else -1, b))
        divisor = b[()]
        quotient = problem.quotient(a, abs(divisor))
        if self._graph.bounds(first)[0] < 0:
            # Towards zero, a negative number with a remainder is rounded up.
            negative = problem.not_negative(total((-1, a), (-1, _ONE)))
            inexact = problem.not_negative(total((1, a), (-abs(divisor), quotient), (-1, _ONE)))
            quotient = total((1, quotient), (1, problem.times(negative, inexact)))
        if node.kind == "div":
            return total((1 if divisor > 0 else -1, quotient))
        return total((1, a), (-abs(divisor), quotient))

    def read(self, goal: int) -> str:
        """The formula that says that the goal is true."""
        # In order, so that a long chain of operations is no deep recursion.
        for index in self._graph.cone([goal]):
            if self._graph.nodes[index].kind in OPERATIONS:
                self._result(index)
        return self.problem.formula(self.truth(goal))


def integer_model(
    samples: Simulation, goals: Sequence[int], rules_out: Callable[["IntegerModel", str], bool]
) -> IntegerModel:
    """A model that can read these goals. Raises TooLarge."""
    # Both sides must cut an input into the same fields, so a first reading only looks for the cuts.
    draft = IntegerModel(samples, Problem(samples.lanes, lambda *_: False), None)
    for goal in goals:
        draft.read(goal)
    model = IntegerModel(samples, Problem(samples.lanes, lambda _, f: rules_out(model, f)), draft.cuts)
    return model
