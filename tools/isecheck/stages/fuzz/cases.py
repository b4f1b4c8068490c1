"""The cases of each check. They depend on the seed and the algorithm alone."""

import dataclasses
import itertools
import random
from collections.abc import Iterator
from dataclasses import dataclass

from isecheck.backends.software.tag_sweep import forged_tags
from isecheck.records.algorithm import Algorithm, Kernel, Kind
from isecheck.records.call import Call, Offsets, Operation
from isecheck.records.case import FORGERY, Forgery, FuzzCase
from isecheck.records.operand import fitted
from isecheck.stages.fuzz.carries import Carries

__all__ = ["FORGERY", "FuzzPlan", "boundaries", "plan", "swept"]

# Each passes a point at which a count of bytes, words or 16-byte blocks outgrows a byte.
_LONG, _VERY_LONG = 257, (1025, 4113)
# Longer "blocks" are thresholds, such as those of a length's encoding, and do not repeat.
_LONGEST_REPEATING_BLOCK = 64
# What a kernel on numbers may spend, and how many cases one that takes longer than that gets.
_NUMBER_CYCLES, _LONG_KERNEL_CASES = 400_000, 4
_CORNER_WORDS = (0, 1, 0x7FFF_FFFF, 0x8000_0000, 0xFFFF_FFFF)


@dataclass(frozen=True)
class FuzzPlan:
    # Run by default whatever they cost.
    essential: list[FuzzCase]
    # Endless, the most telling first.
    further: Iterator[FuzzCase]
    # What the check may spend by default.
    cycles: int


def boundaries(algorithm: Algorithm) -> list[int]:
    """Lengths at and beside the first block boundaries."""
    edges = [b * n for b in algorithm.block_bytes for n in (1, 2) if n == 1 or b <= _LONGEST_REPEATING_BLOCK]
    return sorted({0, 1, *(edge + step for edge in edges for step in (-1, 0, 1))})


class _Maker:
    def __init__(self, algorithm: Algorithm, seed: str) -> None:
        self.algorithm, self.random = algorithm, random.Random(seed)
        self.turns = itertools.count()
        blocks = [b for b in algorithm.block_bytes if b <= _LONGEST_REPEATING_BLOCK]
        self.block = max(blocks, default=_LONGEST_REPEATING_BLOCK)

    def data(self, size: int) -> bytes:
        style = self.random.randrange(12)
        if style < 2:
            return bytes([0xFF * style]) * size
        if style == 2:
            words = self.random.choices(_CORNER_WORDS, k=size // 4 + 1)
            return b"".join(word.to_bytes(4, "little") for word in words)[:size]
        return self.random.randbytes(size)

    def offsets(self, turn: int) -> Offsets:
        """In turn: all aligned, none aligned, and one not aligned."""
        unaligned = [self.random.choice((1, 2, 3, 5, 6, 7)) for _ in Offsets._fields]
        chosen = self.random.randrange(len(unaligned))
        aligned = [self.random.choice((0, 0, 4, 8)) for _ in unaligned]
        mixed = [offset * (n == chosen) for n, offset in enumerate(unaligned)]
        return Offsets(*(aligned, unaligned, mixed)[turn % 3])

    def case(self, operation: Operation, length: int, other: int, forgery: Forgery | None = None) -> FuzzCase:
        """`other` is the length of the associated data; or else of an XOF's output."""
        kind, turn = self.algorithm.kind, next(self.turns)
        output_bytes = {Kind.XOF: other, Kind.CXOF: self.random.randrange(4 * self.block + 2)}.get(kind)
        call = Call(
            operation,
            message=self.data(length),
            associated=self.data(other) if kind in (Kind.AEAD, Kind.CXOF) else b"",
            key=self.data(self.algorithm.key_bytes),
            nonce=self.data(self.algorithm.nonce_bytes),
            output_bytes=output_bytes,
            offsets=self.offsets(turn),
            in_place=kind is Kind.AEAD and turn % 2 == 1,
            null_if_empty=turn % 4 in (0, 3),
        )
        if output_bytes == 0 and turn == 0:
            # A first case without output would check nothing when it is the only one.
            call = dataclasses.replace(call, output_bytes=None)
        return FuzzCase(call, forgery)

    def pairs(self, lengths: list[int]) -> list[tuple[int, int]]:
        """Each length once in either place."""
        return list(zip(lengths, self.random.sample(lengths, len(lengths)), strict=True))

    def length(self) -> int:
        near_boundary = self.random.choice(self.algorithm.block_bytes) * self.random.randint(1, 8)
        choices = (self.random.randrange(3 * self.block), near_boundary + self.random.randint(-1, 1))
        return self.random.randrange(1100) if self.random.random() < 0.03 else self.random.choice(choices)

    def bit_flip(self, part: str, position: int) -> Forgery:
        return Forgery(part, position, bytes([1 << self.random.randrange(8)]))

    def forged(self, forgery: Forgery, longest: int) -> FuzzCase:
        other = self.random.randint(1, longest) if forgery.part == "associated" else 0
        return self.case(Operation.DECRYPT, self.random.randint(1, longest), other, forgery)


def _mode(make: _Maker, operation: Operation) -> FuzzPlan:
    edges = boundaries(make.algorithm)
    long = _LONG + make.random.randrange(make.block)
    essential = [(0, 0), (0, make.block + 1), *make.pairs(edges[1:]), (make.block, 0), (long, 0)]
    if make.algorithm.kind is Kind.XOF:
        essential[-1] = (long, make.block)
    if operation is not Operation.DECRYPT and make.algorithm.kind is not Kind.HASH:
        essential.append((1, long))

    def further() -> Iterator[tuple[int, int]]:
        for length in _VERY_LONG:
            yield length, 3
        yield from make.pairs([n for n in range(max(4 * make.block, 64) + 2) if n not in edges])
        for length in _VERY_LONG:
            yield 3, length
        while True:
            yield make.length(), make.length()

    first = [make.case(operation, *lengths) for lengths in essential]
    cycles = 450_000 if operation is Operation.DECRYPT else 550_000
    return FuzzPlan(first, (make.case(operation, *lengths) for lengths in further()), cycles)


def _forgeries(make: _Maker) -> FuzzPlan:
    tag, block = make.algorithm.tag_bytes, make.block
    tags = [make.bit_flip("tag", position) for position in reversed(range(tag))]
    essential = [make.forged(forgery, min(block, 7)) for forgery in tags]
    for part in ("ciphertext", "associated", "nonce", "key"):
        essential.append(make.forged(make.bit_flip(part, make.random.randrange(64)), 2 * block))
    # All of a longer plaintext must be withheld, in each way of laying it out.
    essential += [make.case(Operation.DECRYPT, 2 * block + 3 + n, 0, tags[0]) for n in range(2)]
    essential += [make.case(Operation.DECRYPT, 1, 1, Forgery("length", n)) for n in (0, tag - 1, tag)]
    # The tag sweep has aligned buffers and no plaintext, and other layouts may compare in other ways.
    for gap in (gap for gap in (1, 4, 8) if gap < tag):
        pair = Forgery("tag", 0, b"\x80" + bytes(gap - 1) + b"\x80")
        for offset in (0, 1):
            call = make.case(Operation.DECRYPT, 8, 0).call
            essential.append(FuzzCase(dataclasses.replace(call, offsets=Offsets(message=offset)), pair))

    def further() -> Iterator[FuzzCase]:
        yield make.case(Operation.DECRYPT, 0, 0, tags[0])
        yield make.case(Operation.DECRYPT, _LONG, 0, tags[-1])
        while True:
            part = make.random.choice(("tag", "tag", "ciphertext", "associated", "nonce", "key", "length"))
            length = make.length() + 1
            forgery = make.bit_flip(part, make.random.randrange(length + tag))
            yield make.case(Operation.DECRYPT, length, make.length() + 1, forgery)

    return FuzzPlan(essential, further(), 200_000)


def swept(call: Call, tag: bytes) -> list[FuzzCase]:
    """The tag sweep, on the encryption of an empty message that gives this tag."""
    opening = dataclasses.replace(call, operation=Operation.DECRYPT)
    masks = (bytes(a ^ b for a, b in zip(tag, other, strict=True)) for other in forged_tags(tag))
    return [FuzzCase(opening, Forgery("tag", 0, mask)) for mask in masks]


def _kernel(make: _Maker, kernel: Kernel) -> FuzzPlan:
    def case(data: bytes) -> FuzzCase:
        return FuzzCase(Call(Operation.KERNEL, data, kernel=kernel.name))

    size = kernel.input_bytes
    if kernel.operands and make.algorithm.arithmetic:
        carries = Carries(make.algorithm.arithmetic, kernel, make.random)
        inputs = [fitted(kernel.operands, make.random.randbytes(size)), *carries.corners()]
        count = (
            1 if kernel.on_request else _LONG_KERNEL_CASES if kernel.cycles > _NUMBER_CYCLES else len(inputs)
        )
        later = map(case, itertools.chain(inputs[count:], carries.endless()))
        return FuzzPlan([case(data) for data in inputs[:count]], later, _NUMBER_CYCLES)
    first = [make.random.randbytes(size), bytes(size), b"\xff" * size, make.random.randbytes(size)]
    further = (case(make.random.randbytes(size) if n % 2 else make.data(size)) for n in itertools.count())
    alone = make.algorithm.kind is Kind.KERNELS
    return FuzzPlan([case(data) for data in first], further, 500_000 if alone else 50_000)


def plan(algorithm: Algorithm, check: str, seed: int) -> FuzzPlan:
    """`check` is a kernel's name, an operation, or FORGERY."""
    make = _Maker(algorithm, f"{seed}/{algorithm.name}/{check}")
    if check in algorithm.kind.operations:
        return _mode(make, Operation(check))
    return _forgeries(make) if check == FORGERY else _kernel(make, algorithm.kernel(check))
