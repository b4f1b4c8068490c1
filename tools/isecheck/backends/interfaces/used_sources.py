"""Finds which sources an instruction needs, since a word may name a register that the Sail ignores."""

import random

from isecheck.backends import sail
from isecheck.records.instruction import Instruction, InstructionSet, Operands
from isecheck.records.ise import Ise
from isecheck.records.sequence import Step
from isecheck.records.words import WordPattern
from isecheck.runtime import process

__all__ = ["words_by_source"]

_TRIALS = 64


def words_by_source(ise: Ise, table: InstructionSet) -> list[list[WordPattern]]:
    """For rs1 to rs3, the words of the instructions whose effect that source is seen to change.

    Only these can be blamed on a unit that does not wait for the source. If the trials miss a rare use,
    the proof still finds the wrong result, since an operand is anything until it is valid.
    """
    seeded = random.Random(0)

    def value(bits: int) -> int:
        return seeded.choice((0, (1 << bits) - 1, seeded.getrandbits(bits), seeded.getrandbits(bits)))

    def trial(instruction: Instruction, source: str) -> list[tuple[int, Step]]:
        pattern, state = seeded.choice(instruction.patterns), value(table.state_bits)
        word = pattern.match | seeded.getrandbits(32) & ~pattern.mask
        one = Operands(word, *(value(table.xlen) for _ in range(3)))
        return [(state, Step(one)), (state, Step(one._replace(**{source: value(table.xlen)})))]

    asked = [(one, source) for one in table.instructions for source in one.sources for _ in range(_TRIALS)]
    trials, model = [trial(*question) for question in asked], sail.model(ise)
    # The Sail may stop in a state that is never reached.
    stops = model.stops([step for pair in trials for step in pair], process.BUILD_SECONDS)
    kept = [n for n in range(len(asked)) if not any(stops[2 * n : 2 * n + 2])]
    effects = model.run_from([step for n in kept for step in trials[n]])
    used = {
        (asked[n][0].mnemonic, asked[n][1])
        for n, one, other in zip(kept, effects[::2], effects[1::2], strict=True)
        if one != other
    }
    return [
        [pattern for one in table.instructions if (one.mnemonic, source) in used for pattern in one.patterns]
        for source in ("rs1", "rs2", "rs3")
    ]
