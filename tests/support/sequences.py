"""Sequences for ISEs with state, as steps and as files."""

import random

from folders import TEST_DATA

from isecheck.backends import sail
from isecheck.backends.unit import elaborate
from isecheck.backends.unit.executor import NOISY, UnitExecutor
from isecheck.readers.manifest import load_ise
from isecheck.records.instruction import Operands
from isecheck.records.sequence import Step
from isecheck.records.vector import vector_csv

DATA = TEST_DATA / "state"
WIDE = str(DATA / "wide")
FOREIGN = Step(Operands(0xFE00705B))


def step(name, mnemonic, rs1=0, *, immediates=None, sp=0, loads=(), reset=False):
    (instruction,) = (i for i in sail.table(load_ise(name)).instructions if i.mnemonic == mnemonic)
    variant = next(v for v in instruction.variants if immediates in (None, v.immediates))
    return Step(Operands(instruction.encode(variant, rd=10, rs1=11), rs1, 0, sp), loads, reset)


def random_steps(name, count, seed=1):
    """With any register numbers, a few resets and one word of another unit."""
    table, seeded = sail.table(load_ise(name)), random.Random(seed)

    def values(number):
        return tuple(seeded.getrandbits(table.xlen) for _ in range(number))

    def drawn(one):
        word = one.encode(seeded.choice(one.variants), **{r: seeded.randrange(32) for r in one.registers})
        return Step(Operands(word, *values(2 + table.has_rs3)), values(4), seeded.random() < 0.03)

    steps = [drawn(one) for one in seeded.choices(table.instructions, k=count - 1)]
    return [*steps[: count // 2], FOREIGN, *steps[count // 2 :]]


def on_unit(ise, rows):
    """The trace of these operands on a unit without state, under stalls."""
    return UnitExecutor(elaborate(ise), sail.table(ise), NOISY).run([Step(row) for row in rows])


def results(ise, rows):
    return [effect.rd for effect in on_unit(ise, rows).effects.values()]


def sequence_file(folder, name, steps, cycles=()):
    ise, path = load_ise(name), folder / "sequence.csv"
    path.write_text(vector_csv(sail.table(ise), steps, sail.model(ise).run(steps), cycles))
    return path
