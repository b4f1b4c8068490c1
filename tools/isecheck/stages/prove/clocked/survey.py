"""A first look at a unit: how its registers are wired, and how long it takes."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from isecheck.backends.transition import Step
from isecheck.records.instruction import REGISTER_FIELDS, Table
from isecheck.records.words import WordPattern, subtract
from isecheck.stages.prove.clocked.samples import Sampler, WordClass, slices

__all__ = ["MAX_LATENCY", "Survey", "survey"]

MAX_LATENCY = 1024
_WORDS_OF_AN_INSTRUCTION = 64
_NEAR_MISSES = 256


@dataclass(frozen=True)
class Survey:
    # The bits of the state that can reach the handshake, and those that can reach any output.
    handshake_bits: tuple[int, ...]
    visible_bits: tuple[int, ...]
    # A mask of the bits that no operand can reach.
    blind_mask: int
    claim_reads_only_the_word: bool
    # The claimed words as one class, by instruction, and by immediate too.
    partitions: tuple[tuple[WordClass, ...], ...]
    unclaimed_words: tuple[int, ...]
    # The words that the Sail leaves illegal, with any samples that the unit claims all the same.
    strays: WordClass
    # The cycles from reset to the answer to a lone request, or None if there is none in time.
    cycles: int | None


def _closure(mask: int, reads: Sequence[int]) -> tuple[int, ...]:
    found, fresh = 0, mask & (1 << len(reads)) - 1
    while fresh:
        bit = fresh.bit_length() - 1
        found |= 1 << bit
        fresh = (fresh | reads[bit]) & ~found & (1 << len(reads)) - 1
    return tuple(bit for bit in range(len(reads)) if found >> bit & 1)


def _union(masks: Sequence[int]) -> int:
    union = 0
    for mask in masks:
        union |= mask
    return union


def _wiring(step: Step) -> tuple[tuple[int, ...], tuple[int, ...], int, bool]:
    operand, other = 1 << step.state_bits, 2 << step.state_bits
    reads = step.circuit.reach(
        {
            "state_i": [1 << bit for bit in range(step.state_bits)],
            "free_i": [other] * step.free_bits,
            **dict.fromkeys(("rs1_i", "rs2_i", "rs3_i"), [operand] * step.xlen),
            **dict.fromkeys(("rst_ni", "req_valid_i", "rsp_ready_i"), (other,)),
        }
    )
    following = reads["state_o"]
    handshake = _union([*reads["req_ready_o"], *reads["rsp_valid_o"], *reads["claim_o"]])
    reached, before = operand, 0
    while reached != before:
        before = reached
        reached |= sum(1 << bit for bit, mask in enumerate(following) if mask & before)
    visible = _closure(handshake | _union(reads["rd_o"]), following)
    return _closure(handshake, following), visible, ~reached & operand - 1, not reads["claim_o"][0]


def _claimed(step: Step, words: Sequence[int]) -> set[int]:
    lanes = Sampler(step, len(words)).claims(words)
    return {word for lane, word in enumerate(words) if lanes >> lane & 1}


def _latency(step: Step, words: Sequence[int]) -> int | None:
    sampler = Sampler(step, max(len(words), 256))
    request = {"insn_i": slices(sampler.words(words), 32), **sampler.operands()}
    run = sampler.lone_run(request, MAX_LATENCY, until_answered=True)
    return len(run) if _union([cycle.valid for cycle in run]) == sampler.ones else None


def survey(step: Step, table: Table) -> Survey:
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
    return Survey(*_wiring(step), tuple(partitions), unclaimed, strays, cycles)
