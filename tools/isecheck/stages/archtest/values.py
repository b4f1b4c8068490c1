"""Operand values: corners, walking bits, and samples on which a wrong operand shows in the result."""

import itertools
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from isecheck.records.instruction import Instruction, Operands, Variant

__all__ = ["RANDOM_ROWS", "Sample", "corners", "telling_samples", "walking"]

RANDOM_ROWS = 64
_CANDIDATES, _KEPT = 160, 24
_DISTINCT = {"rd": 1, "rs1": 2, "rs2": 3, "rs3": 4}


def corners(xlen: int) -> tuple[int, ...]:
    ones, sign = (1 << xlen) - 1, 1 << xlen - 1
    return 0, 1, ones, sign, sign - 1, ones // 3, ones // 3 << 1, ones >> xlen // 2


def walking(xlen: int) -> dict[int, str]:
    """Each value with a single one or a single zero, and its name."""
    ones = (1 << xlen) - 1
    return {1 << bit: f"one at bit {bit}" for bit in range(xlen)} | {
        ones ^ 1 << bit: f"zero at bit {bit}" for bit in range(xlen)
    }


@dataclass(frozen=True)
class Sample:
    variant: Variant
    # By source.
    values: Mapping[str, int]
    # What each source's register holds before its value arrives.
    stale: Mapping[str, int]


def _shaped(rng: random.Random, xlen: int) -> int:
    """Mostly uniform. Table look-ups need small bytes or nibbles to give anything but zero."""
    byte = rng.choice((0xFF, 0xFF, 0xFF, 0x77, 0x07, 0x03))
    return rng.getrandbits(xlen) & (1 << xlen) // 0xFF * byte


def telling_samples(
    instruction: Instruction,
    xlen: int,
    evaluate: Callable[[list[Operands]], Sequence[object]],
    rng: random.Random,
    placed: Callable[[Variant, Mapping[str, int]], Mapping[str, int]] = lambda variant, values: values,
) -> list[Sample]:
    """Samples whose result is not zero and changes with each source, as far as the Sail allows.

    A test of a bypass proves nothing if the stale value gives the same result.
    `placed` makes addresses valid.
    """
    sources = instruction.sources

    def draw(variant: Variant) -> Sample:
        return Sample(variant, *(placed(variant, {s: _shaped(rng, xlen) for s in sources}) for _ in range(2)))

    candidates = [draw(rng.choice(instruction.variants)) for _ in range(_CANDIDATES)]
    rows = [
        Operands(instruction.encode(sample.variant, **_DISTINCT), **{**sample.values, **change})
        for sample in candidates
        for change in ({}, *({source: sample.stale[source]} for source in sources))
    ]
    results = iter(evaluate(rows))
    scores = []
    for _ in candidates:
        right, *wrong = itertools.islice(results, 1 + len(sources))
        scores.append(sum(result != right for result in (0, *wrong)))
    best = max(scores)
    return [sample for sample, score in zip(candidates, scores, strict=True) if score == best][:_KEPT]
