"""Proves a case in linear integer arithmetic, or turns the solver's model into real operands."""

import collections
import functools
import itertools
import math
import operator
from collections.abc import Iterator, Sequence

from isecheck.backends.arithmetic import smt
from isecheck.backends.arithmetic.bit_vectors import BitVectorScript
from isecheck.backends.arithmetic.integers import IntegerModel, Product, integer_model
from isecheck.backends.arithmetic.linear import TooLarge, number, total
from isecheck.backends.arithmetic.miter import Case, Proof, Witness
from isecheck.backends.arithmetic.word_graph import GATES, OPERATIONS

__all__ = ["by_integers"]

_SAMPLES = 384
# Past these, the circuit adds with gates, and the solver would be lost in single bits.
_MAX_GATES, _MAX_XORS = 20_000, 400
_LEMMA_SECONDS = 2.0
# Z3's time on one problem varies widely with its seed, so it starts afresh with more each time.
_FIRST_SECONDS = 3.0
_SEARCHED_MODELS = 6
_RHO_STEPS = 1 << 15


class _Found(Exception):
    def __init__(self, witness: Witness) -> None:
        self.witness = witness


def _factors(value: int) -> list[int]:
    """Primes, but for a large part that Pollard's rho does not split."""
    for prime in range(2, min(math.isqrt(value), 1 << 12) + 1):
        if value % prime == 0:
            return [prime, *_factors(value // prime)]
    slow = fast = 2
    for _ in range(_RHO_STEPS if value >> 24 else 0):
        slow, fast = (slow * slow + 1) % value, ((fast * fast + 1) ** 2 + 1) % value
        if 1 < (found := math.gcd(slow - fast, value)) < value:
            return _factors(found) + _factors(value // found)
    return [value]


def _divisors(value: int) -> set[int]:
    found = {1}
    for factor in _factors(abs(value)) if value else ():
        found |= {divisor * factor for divisor in itertools.islice(found, 1000)}
    return found | {-divisor for divisor in found}


class _Attempt:
    def __init__(self, case: Case) -> None:
        self._case, self._deadline = case, case.miter.deadline
        self._searches = _SEARCHED_MODELS
        self._samples = case.simulation(case.rows(_SAMPLES))
        # Lanes ask the same questions.
        self._answers: dict[tuple[str, int], smt.Answer] = {}
        self.scripts: list[tuple[str, str]] = []

    def _ask(self, model: IntegerModel, formulas: Sequence[str], seconds: float, seed: int = 0) -> smt.Answer:
        problem = model.problem
        shown = {f"field{n}": value for n, value in enumerate(model.fields.values())}
        for n, product in enumerate(model.products):
            shown |= {f"second{n}": product.second, f"product{n}": product.value}
        names = [f"(define-fun {name} () Int {problem.term(value)})" for name, value in shown.items()]
        script = problem.script(formulas, names)
        options = (f"smt.random_seed={seed}", f"smt.arith.solver={2 if seed % 2 else 6}")
        if (script, seed) not in self._answers:
            self._answers[script, seed] = smt.ask(
                "z3", script, list(shown), seconds, self._deadline, *options
            )
        return self._answers[script, seed]

    def _confirm(self, model: IntegerModel, values: dict[str, int]) -> None:
        (row,) = self._case.rows(1)
        for n, (port, low) in enumerate(model.fields):
            high = min(cut for cut in model.cuts[port] if cut > low)
            row[port] = row.get(port, 0) & ~((1 << high) - (1 << low)) | values.get(f"field{n}", 0) << low
        if witness := self._case.confirmed(row):
            raise _Found(witness)

    def _second_factors(
        self, model: IntegerModel, product: Product, value: int, second: int
    ) -> Iterator[int]:
        """Those that divide the product's value come first."""
        firsts, seconds = (model.problem.samples(factor) for factor in (product.first, product.second))
        fitting = (
            divisor
            for divisor in sorted(_divisors(value), reverse=True)
            if min(seconds) <= divisor <= max(seconds) and min(firsts) <= value // divisor <= max(firsts)
        )
        yield from dict.fromkeys(
            [*itertools.islice(fitting, 1), second, *self._case.seeded.sample(seconds, 2)]
        )

    def _realise(self, model: IntegerModel, formula: str, values: dict[str, int]) -> None:
        """Raises _Found. With one factor fixed a product is linear, so a model then has real operands."""
        self._confirm(model, values)
        problem, pinned = model.problem, [formula]
        for n, product in enumerate(model.products):
            value, chosen = values.get(f"product{n}", 0), values.get(f"second{n}", 0)
            for second in self._second_factors(model, product, value, chosen):
                parts = (
                    total((1, product.second), (-1, number(second))),
                    total((1, product.value), (-second, product.first)),
                )
                more = [problem.within(part, 0, 0) for part in parts]
                if (found := self._ask(model, pinned + more, _LEMMA_SECONDS).model) is not None:
                    pinned, values = pinned + more, found
                    self._confirm(model, values)
                    break
            else:
                return

    def rules_out(
        self, model: IntegerModel, formula: str, seconds: float = _LEMMA_SECONDS, seed: int = 0
    ) -> bool | None:
        """None if the solver gives up. Raises _Found, since what breaks a lemma is often a fault."""
        answer = self._ask(model, [formula], seconds, seed)
        if answer.unsatisfiable:
            self.scripts.append(("z3", model.problem.script([formula])))
            return True
        if answer.model is None:
            return None
        self._searches -= 1
        if self._searches >= 0 or seconds > _LEMMA_SECONDS:
            self._realise(model, formula, answer.model)
        return False

    def _refutes(self, goal: int) -> bool:
        """Whether the goal is proved to be false on every input."""
        case, samples = self._case, self._samples
        model = integer_model(samples, [goal], lambda m, formula: bool(self.rules_out(m, formula)))
        formula = model.read(goal)
        for seed in itertools.count():
            if (proved := self.rules_out(model, formula, _FIRST_SECONDS * 1.5**seed, seed)) is not None:
                break
        if not proved:
            # A fault on one residue may need several models before a product can be factored.
            for seed in range(2, 2 * _SEARCHED_MODELS, 2):
                self.rules_out(model, formula, _FIRST_SECONDS, seed)
            return False
        # With all its lemmas, the model must show a fault that inverts the comparison on one input.
        lane = case.seeded.randrange(samples.lanes)
        values = [(field, model.problem.samples(field)[lane]) for field in model.fields.values()]
        faulty = [f"(not {formula})", *(model.problem.within(field, value, value) for field, value in values)]
        case.refuse_proof_of_fault(self._ask(model, faulty, _LEMMA_SECONDS).unsatisfiable)
        return True

    def _by_lanes(self, lanes: Sequence[Sequence[int]]) -> bool:
        """A solver that gets independent lanes at once searches the product of their cases."""
        case, graph, equal = self._case, self._case.graph, []
        results = case.ports["spec_rd"], case.ports["unit_rd"]
        for places in lanes:
            equal.append(graph.equal(*([*(result[place] for place in places), 0] for result in results)))
            if equal[-1] != 1 and not self._refutes(equal[-1] ^ 1):
                return False
            case.miter.findings.lemmas[f"the lane that starts at bit {places[0]} is proved"] = None
        cut = {literal >> 1 for result in results for literal in result}
        script = BitVectorScript(graph, [graph.all_of([case.goal, *equal])], cut).text
        if not smt.ask("bitwuzla", script, (), self._deadline.seconds_left(), self._deadline).unsatisfiable:
            return False
        self.scripts.append(("bitwuzla", script))
        return True

    def prove(self) -> bool:
        lanes = _lanes(self._case)
        return (len(lanes) > 1 and self._by_lanes(lanes)) or self._refutes(self._case.goal)


def _lanes(case: Case) -> list[list[int]]:
    """The places of the result's bits, in groups that have no bit of an operand in common."""
    graph, pairs = case.graph, list(zip(case.ports["spec_rd"], case.ports["unit_rd"], strict=True))
    supports = {0: 0}
    for index in graph.cone(itertools.chain(*pairs)):
        node = graph.nodes[index]
        own = 1 << index if node.kind == "input" and node.port != "word" else 0
        supports[index] = functools.reduce(operator.or_, (supports[read >> 1] for read in node.reads), own)
    lanes: dict[int, list[int]] = {}
    support = 0
    for place, (a, b) in enumerate(pairs):
        # Padding stays with the bit below it.
        support = supports[a >> 1] | supports[b >> 1] or support
        joined = [other for other in lanes if other & support or other == support]
        support = functools.reduce(operator.or_, joined, support)
        lanes[support] = sorted([place, *(one for other in joined for one in lanes.pop(other))])
    return list(lanes.values())


def by_integers(case: Case) -> Proof | Witness | None:
    nodes = [case.graph.nodes[number] for number in case.graph.cone([case.goal])]
    kinds = collections.Counter(node.kind for node in nodes)
    if kinds["xor"] > _MAX_XORS or sum(kinds[kind] for kind in GATES) > _MAX_GATES:
        return None
    if not any(kinds[kind] for kind in OPERATIONS if kind != "eq"):
        return None
    attempt = _Attempt(case)
    try:
        return Proof("z3 integers", list(dict.fromkeys(attempt.scripts))) if attempt.prove() else None
    except _Found as found:
        return found.witness
    except (TooLarge, RecursionError):
        return None
