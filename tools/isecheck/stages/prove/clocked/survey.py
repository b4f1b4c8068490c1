"""A first look at a unit: how its registers are wired, and how long it takes."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from isecheck.backends.netlist.lanes import slices
from isecheck.backends.netlist.transition import TransitionFunction
from isecheck.records.instruction import REGISTER_FIELDS, InstructionSet
from isecheck.records.words import WordPattern, subtract
from isecheck.stages.prove.clocked.samples import Sampler, WordClass
from isecheck.stages.prove.wiring import Wiring, union, wiring_of

__all__ = ["MAX_LATENCY", "LatencySurvey", "survey"]

MAX_LATENCY = 1024
_WORDS_OF_AN_INSTRUCTION = 64
_NEAR_MISSES = 256


@dataclass(frozen=True)
class LatencySurvey(Wiring):
    # The claimed words as one class, by instruction, and by immediate too.
    partitions: tuple[tuple[WordClass, ...], ...]
    unclaimed_words: tuple[int, ...]
    # The words that the Sail leaves illegal, with any samples that the unit claims all the same.
    strays: WordClass
    # The cycles from reset to the answer to a single request, or None if there is none in time.
    cycles: int | None


def _claimed(step: TransitionFunction, words: Sequence[int]) -> set[int]:
    lanes = Sampler(step, len(words)).claims(words)
    return {word for lane, word in enumerate(words) if lanes >> lane & 1}


def _latency(step: TransitionFunction, words: Sequence[int]) -> int | None:
    sampler = Sampler(step, max(len(words), 256))
    request = {"insn_i": slices(sampler.words(words), 32), **sampler.operands()}
    run = sampler.single_request(request, MAX_LATENCY, until_answered=True)
    return len(run) if union([cycle.valid for cycle in run]) == sampler.ones else None


def survey(step: TransitionFunction, table: InstructionSet) -> LatencySurvey:
    seeded = random.Random(0)
    by_instruction, by_variant = [], []
    for instruction in table.instructions:
        repeats = max(_WORDS_OF_AN_INSTRUCTION // len(instruction.variants), 8)
        own: list[int] = []
        for variant in instruction.variants:
            numbers = [{name: seeded.randrange(32) for name in REGISTER_FIELDS} for _ in range(repeats)]
            words = [instruction.encode(variant, **chosen) for chosen in numbers]
            by_variant.append(
                ([WordPattern(variant.word, instruction.mask | instruction.immediate_mask)], words)
            )
            own += words
        by_instruction.append((instruction.patterns, own))
    legal = [word for _, words in by_instruction for word in words]
    near = [seeded.choice(legal) ^ 1 << n % 32 for n in range(_NEAR_MISSES)]
    near += [seeded.getrandbits(32) for _ in range(_NEAR_MISSES)]
    claimed = _claimed(step, legal + near)

    partitions: list[tuple[WordClass, ...]] = []
    for partition in ([(table.patterns, legal)], by_instruction, by_variant):
        classes = [WordClass(tuple(p), tuple(w for w in words if w in claimed)) for p, words in partition]
        classes = [word_class for word_class in classes if word_class.words]
        if classes and not (partitions and len(partitions[-1]) == len(classes)):
            partitions.append(tuple(classes))
    unclaimed = tuple(word for word in near if word not in claimed)
    illegal = subtract([WordPattern(0, 0)], table.patterns)
    strays = WordClass(tuple(illegal), tuple(w for w in near if w in claimed and table.find(w) is None))
    cycles = _latency(step, partitions[0][0].words) if partitions else 1
    return LatencySurvey(
        **vars(wiring_of(step)),
        partitions=tuple(partitions),
        unclaimed_words=unclaimed,
        strays=strays,
        cycles=cycles,
    )
