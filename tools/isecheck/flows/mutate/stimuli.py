"""The inputs that the architectural tests and the known answers give a unit."""

import random

from isecheck.backends.software import firmware
from isecheck.records.instruction import Operands
from isecheck.records.ise import Ise
from isecheck.stages import archtest, kat

__all__ = ["stimuli"]

_KAT_RECORDS = 2
# A kernel repeats a few words thousands of times, and further values of one word rarely show more.
_KAT_ROWS = 8192


def stimuli(ise: Ise) -> dict[str, list[Operands]]:
    """By stage, shuffled so that the first rows are a fair sample. A stage with no input is left out."""
    seeded = random.Random(0)
    tests = archtest.stimulus(ise)
    try:
        answers = kat.stimulus(ise, _KAT_RECORDS)
    except firmware.CannotAttach:
        answers = []
    for rows in (tests, answers):
        seeded.shuffle(rows)
    each_word = {row.insn: row for row in answers}
    answers = list(dict.fromkeys([*each_word.values(), *answers[:_KAT_ROWS]]))
    return {stage: rows for stage, rows in (("archtest", tests), ("kat", answers)) if rows}
