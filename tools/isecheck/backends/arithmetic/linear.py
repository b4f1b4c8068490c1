"""Polynomials over the integers, and facts about them in linear arithmetic. Proofs trust it.

A product of unknowns is one more unknown to the solver. Every fact holds for the true product too, so
what the solver rules out cannot happen. Samples only suggest lemmas, each of which the solver proves.
"""

import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

__all__ = ["Polynomial", "Problem", "TooLarge", "number", "total"]

# The coefficient of each product of variables, whose numbers are in order. None is zero.
Polynomial = Mapping[tuple[int, ...], int]

# A quotient that takes up to so many values is a sum of comparisons, and no unknown.
_FEW_VALUES = 4
_MAX_TERMS = 20_000


class TooLarge(Exception):
    """The circuit is not one for integer arithmetic."""


def number(value: int) -> Polynomial:
    return {(): value} if value else {}


def total(*parts: tuple[int, Polynomial]) -> Polynomial:
    """The sum of polynomials, each given after its factor."""
    result: dict[tuple[int, ...], int] = {}
    for factor, polynomial in parts:
        for product, coefficient in polynomial.items():
            result[product] = result.get(product, 0) + factor * coefficient
    return {product: coefficient for product, coefficient in sorted(result.items()) if coefficient}


def _numeral(value: int) -> str:
    return str(value) if value >= 0 else f"(- {-value})"


@dataclass(frozen=True)
class _Variable:
    samples: Sequence[int]
    # A flag is a Boolean to the solver, and 0 or 1 in a polynomial.
    is_flag: bool = False
    bounds: tuple[int, int] | None = None
    # Of a quotient, what is divided and by what.
    fraction: tuple[Polynomial, int] | None = None


class Problem:
    def __init__(self, lanes: int, rules_out: Callable[["Problem", str], bool]) -> None:
        """`rules_out` says whether the facts so far are proved to contradict a formula."""
        self.lines = ["(set-logic QF_LIA)"]
        self._lanes, self._rules_out = lanes, rules_out
        self._variables: list[_Variable] = []
        self._known: dict[object, Polynomial] = {}
        self._pairs: dict[tuple[int, ...], Polynomial | None] = {}
        self._products: set[tuple[int, ...]] = set()

    def script(self, formulas: Sequence[str], definitions: Sequence[str] = ()) -> str:
        asserted = [f"(assert {formula})" for formula in formulas]
        return "\n".join([*self.lines, *definitions, *asserted, "(check-sat)\n"])

    def samples(self, polynomial: Polynomial) -> list[int]:
        result = [0] * self._lanes
        for product, coefficient in polynomial.items():
            values = [coefficient] * self._lanes
            for variable in product:
                values = [a * b for a, b in zip(values, self._variables[variable].samples, strict=True)]
            result = [a + b for a, b in zip(result, values, strict=True)]
        return result

    def _new(self, variable: _Variable) -> Polynomial:
        self._variables.append(variable)
        return {(len(self._variables) - 1,): 1}

    def unknown(self, samples: Sequence[int], low: int, high: int) -> Polynomial:
        return self._unknown(_Variable(samples, bounds=(low, high)))

    def _unknown(self, variable: _Variable) -> Polynomial:
        self.lines.append(f"(declare-const v{len(self._variables)} Int)")
        result = self._new(variable)
        if variable.bounds:
            self.state(self.within(result, *variable.bounds))
        return result

    def flag(self, samples: Sequence[int], formula: str | None = None) -> Polynomial:
        name = f"v{len(self._variables)}"
        self.lines.append(
            f"(define-fun {name} () Bool {formula})" if formula else f"(declare-const {name} Bool)"
        )
        return self._new(_Variable(samples, is_flag=True))

    def state(self, formula: str) -> None:
        self.lines.append(f"(assert {formula})")

    def times(self, a: Polynomial, b: Polynomial) -> Polynomial:
        if len(a) * len(b) > _MAX_TERMS:
            raise TooLarge

        def joined(p: tuple[int, ...], q: tuple[int, ...]) -> tuple[int, ...]:
            return tuple(sorted(p + tuple(v for v in q if not (v in p and self._variables[v].is_flag))))

        return total(*((x * y, self._simpler(joined(p, q))) for p, x in a.items() for q, y in b.items()))

    def _simpler(self, product: tuple[int, ...]) -> Polynomial:
        """Without two flags of which one decides the other, as a branch rules out its own overflow."""
        for pair in itertools.combinations((v for v in product if self._variables[v].is_flag), 2):
            if pair not in self._pairs:
                self._pairs[pair] = self._linear(*pair)
            if (equal := self._pairs[pair]) is not None:
                return self.times(equal, {tuple(v for v in product if v not in pair): 1})
        return {product: 1}

    def _linear(self, f: int, g: int) -> Polynomial | None:
        """What the product of two flags is proved to equal, if one of their four cases cannot occur."""
        both: Polynomial = {(f, g): 1}
        guesses: list[Polynomial] = [{}, {(f,): 1}, {(g,): 1}, {(): -1, (f,): 1, (g,): 1}]
        guess = next((one for one in guesses if self.samples(one) == self.samples(both)), None)
        holds = guess is not None and self.proves(self.within(total((1, both), (-1, guess)), 0, 0))
        return guess if holds else None

    def _atom(self, unknowns: tuple[int, ...]) -> str:
        name = "v" + "_".join(map(str, unknowns))
        if len(unknowns) > 1 and unknowns not in self._products:
            self._products.add(unknowns)
            self.lines.append(f"(declare-const {name} Int)")
            bounds = [b for v in unknowns if (b := self._variables[v].bounds) and b[0] >= 0]
            if len(bounds) == len(unknowns):
                self.state(self.within({unknowns: 1}, 0, math.prod(high for _, high in bounds)))
        return name if unknowns else "1"

    def term(self, polynomial: Polynomial) -> str:
        parts = []
        for product, coefficient in polynomial.items():
            flags = " ".join(f"v{v}" for v in product if self._variables[v].is_flag)
            atom = self._atom(tuple(v for v in product if not self._variables[v].is_flag))
            parts.append(f"(* {_numeral(coefficient)} {f'(ite (and {flags}) {atom} 0)' if flags else atom})")
        return f"(+ 0 {' '.join(parts)})" if parts else "0"

    def within(self, polynomial: Polynomial, low: int, high: int) -> str:
        return f"(<= {_numeral(low)} {self.term(polynomial)} {_numeral(high)})"

    def formula(self, truth: Polynomial) -> str:
        """That a polynomial which is 0 or 1 is 1."""
        if not any(truth):
            return "true" if truth else "false"
        *_, product = truth
        if len(product) == 1 and self._variables[product[0]].is_flag:
            if truth == {product: 1}:
                return f"v{product[0]}"
            if truth == {(): 1, product: -1}:
                return f"(not v{product[0]})"
        return f"(<= 1 {self.term(truth)})"

    def proves(self, formula: str) -> bool:
        """Whether the solver proves it, after which it is a fact."""
        if proved := self._rules_out(self, f"(not {formula})"):
            self.state(formula)
        return proved

    def not_negative(self, polynomial: Polynomial) -> Polynomial:
        """1 where it is so, and else 0."""
        varying = [coefficient for product, coefficient in polynomial.items() if product]
        if not varying:
            return number(int(polynomial.get((), 0) >= 0))
        if varying[0] < 0:
            return total((1, number(1)), (-1, self.not_negative(total((-1, polynomial), (-1, number(1))))))
        # Rounding the constant down is what tells the solver that a multiple of q below q is zero.
        divisor = math.gcd(*varying)
        reduced = total((1, {product: c // divisor for product, c in polynomial.items()}))
        if (key := tuple(reduced.items())) not in self._known:
            samples, formula = [int(v >= 0) for v in self.samples(reduced)], f"(<= 0 {self.term(reduced)})"
            if len(set(samples)) == 1 and self.proves(formula if samples[0] else f"(not {formula})"):
                self._known[key] = number(samples[0])
            else:
                self._known[key] = self.flag(samples, formula)
        return self._known[key]

    def quotient(self, polynomial: Polynomial, divisor: int) -> Polynomial:
        """Rounded down. The divisor is positive."""
        whole = {p: c // divisor for p, c in polynomial.items() if c % divisor == 0 or not p}
        rest = total((1, polynomial), (-divisor, whole))
        if not any(rest):
            return total((1, whole))
        common = math.gcd(divisor, *(c for product, c in rest.items() if product))
        rest, divisor = total((1, {p: c // common for p, c in rest.items()})), divisor // common
        if (key := (tuple(rest.items()), divisor)) not in self._known:
            self._known[key] = self._quotient(rest, divisor)
        return total((1, whole), (1, self._known[key]))

    def _quotient(self, polynomial: Polynomial, divisor: int) -> Polynomial:
        samples = [value // divisor for value in self.samples(polynomial)]
        for estimate in self._estimates(polynomial, divisor):
            errors = {a - b for a, b in zip(samples, self.samples(estimate), strict=True)}
            if max(errors) - min(errors) >= _FEW_VALUES:
                continue
            rest = total((1, polynomial), (-divisor, estimate))
            for low, high in ((min(errors), max(errors)), (min(errors) - 1, max(errors) + 1)):
                if self.proves(self.within(rest, low * divisor, (high + 1) * divisor - 1)):
                    passed = (total((1, rest), (-k * divisor, number(1))) for k in range(low + 1, high + 1))
                    return total(
                        (1, estimate), (1, number(low)), *((1, self.not_negative(p)) for p in passed)
                    )
        result = self._unknown(_Variable(samples, fraction=(polynomial, divisor)))
        self.state(self.within(total((1, polynomial), (-divisor, result)), 0, divisor - 1))
        return result

    def _estimates(self, polynomial: Polynomial, divisor: int) -> Iterable[Polynomial]:
        """Guesses at a quotient. Any polynomial would be sound."""
        guesses = [{}, *self._rounded(polynomial, divisor)]
        guesses += [{(n,): 1} for n, variable in enumerate(self._variables) if variable.fraction]
        return {tuple(guess.items()): guess for guess in guesses}.values()

    def _rounded(self, polynomial: Polynomial, divisor: int) -> Iterator[Polynomial]:
        """The quotient in fractions, rounded, as earlier quotients give way to their own fractions."""
        exact = {product: Fraction(c, divisor) for product, c in polynomial.items()}
        while True:
            yield total((1, {product: round(c) for product, c in exact.items() if product}))
            inner = [
                (product, fraction)
                for product, c in sorted(exact.items())
                if len(product) == 1
                and c.denominator > 1
                and (fraction := self._variables[product[0]].fraction)
            ]
            if not inner:
                return
            last, (numerator, denominator) = inner[-1]
            factor = exact.pop(last) / denominator
            for product, c in numerator.items():
                exact[product] = exact.get(product, Fraction(0)) + factor * c
