"""Operands for multi-precision kernels. A carry that random ones reach once in 2^64 is common in these."""

import contextlib
import itertools
import math
import random
from collections.abc import Iterator

from isecheck.records.algorithm import Kernel
from isecheck.records.operand import Arithmetic, Operand, Relation

__all__ = ["Carries"]

_ATTEMPTS = 8


def _largest_value(operand: Operand) -> int:
    return sum(
        operand.largest << (operand.radix or 0) * n for n in range(operand.count if operand.radix else 1)
    )


def _numbers(operand: Operand, value: int) -> list[int]:
    """The operand that has this value. Its limbs overlap only as far as they must."""
    if operand.radix is None:
        return [value] * operand.count
    limbs = []
    for n in reversed(range(operand.count)):
        limbs.append(min(value >> operand.radix * n, operand.largest))
        value -= limbs[-1] << operand.radix * n
    return limbs[::-1]


def _square_root(value: int, prime: int) -> int:
    """Of the value or its negative. For a prime that is 1 modulo 8 this is just another operand."""
    if prime % 4 == 3:
        return pow(value, (prime + 1) // 4, prime)
    return pow(value, (prime + 3) // 8, prime)


class Carries:
    def __init__(self, arithmetic: Arithmetic, kernel: Kernel, rng: random.Random) -> None:
        self.arithmetic, self.kernel, self.random = arithmetic, kernel, rng
        self.modulus, self.radix = arithmetic.modulus, arithmetic.radices[0]

    def _input(self, numbers: list[list[int]]) -> bytes:
        return b"".join(operand.encode(n) for operand, n in zip(self.kernel.operands, numbers, strict=True))

    def corners(self) -> list[bytes]:
        """The ends of each range, the modulus and its neighbours, and all ones; in every pairing."""
        p, operands = self.modulus, self.kernel.operands
        choices = []
        for operand in operands:
            top = _largest_value(operand)
            values = (top, 0, p + 1, 1, p, p - 1, (1 << (top + 1).bit_length() - 1) - 1)
            choices.append([_numbers(operand, min(value, top)) for value in values])
        alike = list(zip(*choices, strict=True))
        mixed = itertools.product(*choices) if len(operands) == 2 else ()
        return list(dict.fromkeys(self._input(list(numbers)) for numbers in (*alike, *mixed)))

    def _small(self) -> int:
        return self.random.getrandbits(self.random.choice((0, 1, 2, 4, 6, 8, 10)))

    def _limbs(self, bits: int) -> int:
        """Mostly all ones or all zeros, in runs, so that a carry or borrow travels."""
        ones, value, style = (1 << self.radix) - 1, 0, 0
        for shift in range(0, bits, self.radix):
            own = self.modulus >> shift & ones
            styles = (ones, ones, ones, 0, 0, 1, ones - 1, ones + 1 >> 1, ones >> 1, own, own, ones - own)
            if not shift or self.random.random() < 0.6:
                style = self.random.randrange(len(styles) + 2)
            value |= (styles[style] if style < len(styles) else self.random.getrandbits(self.radix)) << shift
        return value % (1 << bits)

    def _edge(self, top: int) -> int:
        """A value up to `top` at which something overflows, or only just does not."""
        bits, style = top.bit_length(), self.random.randrange(8)
        if style < 4:
            value = self._limbs(bits)
            return value if value <= top else value % (1 << bits - 1)
        limb = 1 << self.radix * self.random.randrange(bits // self.radix + 1)
        multiples = top // self.modulus
        multiple = self.modulus * self.random.choice((1, multiples, self.random.randint(0, multiples)))
        centre = (0, top, multiple, self.random.choice((limb, 1 << self.modulus.bit_length())))[style - 4]
        step = self.random.choice((1, -1)) * self.random.choice((self._small(), self._small(), limb))
        return next((value for value in (centre + step, centre - step) if 0 <= value <= top), top)

    def _operand(self, operand: Operand) -> list[int]:
        top = operand.largest
        if operand.count == 1 or (operand.radix and self.random.random() < 0.3):
            return _numbers(operand, self._edge(_largest_value(operand)))
        full = min(1 << (operand.radix or 0), top)
        edges = (top, top, top, max(top - self._small(), 0), full, max(full - 1, 0), 0)
        return [self.random.choice((*edges, self.random.randint(0, top))) for _ in range(operand.count)]

    def _solve(self, relation: Relation, first: int, top: int) -> int:
        """The last operand, up to `top` with luck, that puts the result or a step towards it on an edge."""
        p, way = self.modulus, self.random.randrange(4)
        width = -(-p.bit_length() // self.radix) * self.radix
        scale = 1 << width if self.arithmetic.montgomery else 1
        result = self._edge(2 * p) if self.random.random() < 0.7 else self._small() + self._small()
        if relation is Relation.SUM:
            return (self._edge(first + top) - first) % (top + 1)
        if relation is Relation.DIFFERENCE:
            return (first + self.random.choice((1, -1)) * self._edge(top)) % (top + 1)
        if relation is Relation.REMAINDER:
            # Montgomery's reduction adds this multiple of the modulus.
            return result * scale - self._limbs(width) * p if way else result * scale % p
        if relation is Relation.SQUARE:
            return (
                _square_root(result * scale, p) if way else math.isqrt(self._limbs((top * top).bit_length()))
            )
        if way == 0:
            # The high half of the whole product.
            return self._limbs((first * top).bit_length()) // max(first, 1) + self.random.randrange(2)
        if way == 1:
            # The low half, or the multiple of the modulus that clears it.
            low = self._limbs(width) * (-p if self.arithmetic.montgomery else 1)
            return low * pow(first, -1, 1 << width) % (1 << width)
        return result * scale * pow(first, -1, p) % p + p * self.random.randint(0, top // p)

    def _steered(self, relation: Relation) -> list[list[int]] | None:
        *others, last = self.kernel.operands
        most, top = _largest_value(self.kernel.operands[0]), _largest_value(last)
        for _ in range(_ATTEMPTS):
            first = self._edge(most) if self.random.random() < 0.3 else self.random.randint(0, most)
            # Not every number has an inverse.
            with contextlib.suppress(ValueError):
                if 0 <= (value := self._solve(relation, self.kernel.factor or first, top)) <= top:
                    return [*(_numbers(other, first) for other in others), _numbers(last, value)]
        return None

    def endless(self) -> Iterator[bytes]:
        """In turn: operands on edges, a result on an edge, and some random operands among edges."""
        operands, relation = self.kernel.operands, self.kernel.computes
        for turn in itertools.count():
            self.radix = self.random.choice(self.arithmetic.radices)
            numbers = self._steered(relation) if relation and turn % 2 else None
            numbers = numbers or [self._operand(operand) for operand in operands]
            for n, operand in enumerate(operands if turn % 8 == 6 else ()):
                if self.random.random() < 0.7:
                    numbers[n] = [self.random.randint(0, operand.largest) for _ in range(operand.count)]
            yield self._input(numbers)
