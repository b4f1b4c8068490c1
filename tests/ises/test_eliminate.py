"""eLIMInate's Sail against the published facts, and its units against faults."""

import pytest
from planted import with_fault

from isecheck.backends import sail
from isecheck.readers.manifest import load_ise
from isecheck.records.check import Status
from isecheck.records.instruction import Operands
from isecheck.records.sequence import Access, Step
from isecheck.runtime.jobs import Settings, run_jobs
from isecheck.stages.prove.job import ProveJob

LATENCY, AREA = load_ise("eliminate"), load_ise("eliminate-area")
BOTH = pytest.mark.parametrize("ise", [LATENCY, AREA], ids=lambda ise: ise.name)

# From the authors' decoder.
WORDS = {
    "sec.and": (0x0000000B, 0xFE00707F),
    "sec.andi": (0x0000100B, 0x0000707F),
    "sec.or": (0x0000200B, 0xFE00707F),
    "sec.ori": (0x0000300B, 0x0000707F),
    "sec.xor": (0x0000400B, 0xFE00707F),
    "sec.xori": (0x0000500B, 0x0000707F),
    "sec.slli": (0x0000600B, 0xFE00707F),
    "sec.srli": (0x0000700B, 0xFE00707F),
    "sec.lw": (0x0000002B, 0x0000707F),
    "sec.sw": (0x0000102B, 0x0000707F),
}
# Address, seed and mask, from the authors' generator.
MASKS = [
    (0x00000000, 0x00000000, 0x00081813),
    (0x00100000, 0x12345678, 0x3B3E8E0D),
    (0x8000FFFC, 0xFFFFFFFF, 0xD0D837F3),
]


def csr(funct3, number, value=0, field=1):
    """The standard Zicsr word."""
    return Step(Operands(number << 20 | field << 15 | funct3 << 12 | 0x73, value))


def store(base, share, offset=0, ms=0):
    return Step(Operands(ms << 30 | offset >> 5 << 25 | (offset & 31) << 7 | WORDS["sec.sw"][0], base, share))


def load(base, loads, offset=0, ms=0, sp=0):
    return Step(Operands(ms << 30 | offset << 20 | WORDS["sec.lw"][0], base, 0, sp), loads)


@BOTH
def test_the_ten_words_are_the_published_ones(ise):
    words = {i.mnemonic: (i.match, i.mask) for i in sail.table(ise).instructions}
    assert {name: word for name, word in words.items() if "csr" not in name} == WORDS
    assert len(words) == (16 if ise is LATENCY else 10)


@BOTH
def test_the_logic_is_that_of_the_base_instructions(ise):
    a, b = 0x8F0F1234, 0x00FF00FF
    minus_two, four = 0xFFE << 20, 4 << 20
    cases = {
        "sec.and": (0, a & b), "sec.or": (0, a | b), "sec.xor": (0, a ^ b),
        "sec.andi": (minus_two, a), "sec.ori": (minus_two, 0xFFFFFFFE), "sec.xori": (minus_two, 0x70F0EDCA),
        "sec.slli": (four, 0xF0F12340), "sec.srli": (four, 0x08F0F123),
    }  # fmt: skip
    steps = [Step(Operands(WORDS[name][0] | immediate, a, b)) for name, (immediate, _) in cases.items()]
    assert [effect.rd for effect in sail.model(ise).run(steps)] == [result for _, result in cases.values()]


@pytest.mark.parametrize(("address", "seed", "mask"), MASKS)
@pytest.mark.parametrize("ms", [0, 3])
def test_the_mask_is_the_authors(address, seed, mask, ms):
    # The offset is unsigned, and the two low bits of the sum do not count.
    base = (address + 3 - 1023) % 2**32
    steps = [csr(1, 0x800 + ms, seed), store(base, 0xFF, 1023, ms), load(base, (0xF0,), 1023, ms)]
    _, stored, loaded = sail.model(LATENCY).run(steps)
    assert stored.accesses == (Access(True, address, mask ^ 0xFF),)
    assert (loaded.accesses, loaded.rd) == ((Access(False, address, 0xF0),), mask ^ 0xF0)


def test_the_seeds_are_four_csrs_of_the_latency_optimised_configuration():
    steps = [csr(1, 0x802, 0xF0), csr(2, 0x802, 0x0F), csr(3, 0x802, 0x11), csr(7, 0x802, field=2)]
    steps += [csr(6, 0x802, field=1), csr(5, 0x802, field=31), csr(2, 0x802), csr(2, 0x801)]
    effects = sail.model(LATENCY).run([*steps, csr(1, 0x804), csr(1, 0x7FF)])
    assert [effect.rd for effect in effects] == [0, 0xF0, 0xFF, 0xEE, 0xEC, 0xED, 31, 0, None, None]
    assert not any(effect.claimed for effect in sail.model(AREA).run(steps))


def test_the_area_optimised_accesses_send_a_zero_ahead():
    stored, loaded = sail.model(AREA).run([store(0x100, 7, 6, ms=2), load(0x100, (0, 7), 6, ms=1, sp=0x802)])
    assert stored.accesses == (Access(True, 0x104, 0), Access(True, 0x104, 7))
    assert loaded.accesses == (Access(True, 0x7FC, 0), Access(False, 0x7FC, 0), Access(False, 0x104, 7))
    assert loaded.rd == 7


def test_a_load_of_the_scratch_word_comes_after_its_clearing():
    (loaded,) = sail.model(AREA).run([load(0x7FC, (0, 0), sp=0x800)])
    assert loaded.accesses == (Access(True, 0x7FC, 0), Access(False, 0x7FC, 0), Access(False, 0x7FC, 0))


def test_one_seed_leaves_neighbouring_words_with_related_masks():
    """The thesis asks only that address or seed differ, which is too little (docs/reference/eliminate.md)."""
    seeds = [seed * 0x9E3779B1 % 2**32 for seed in range(1, 1001)]
    steps = [step for seed in seeds for step in (csr(1, 0x800, seed), store(0x1000, 0), store(0x1004, 0))]
    words = [effect.accesses[0].value for effect in sail.model(LATENCY).run(steps) if effect.accesses]
    flips = [first ^ second for first, second in zip(words[::2], words[1::2], strict=True)]
    rates = [sum(flip >> bit & 1 for flip in flips) / len(flips) for bit in range(32)]
    assert max(abs(rate - 0.5) for rate in rates) > 0.1


def failures(ise, tmp_path):
    checks = run_jobs([ProveJob(ise)], Settings(tmp_path / "out"))
    return {check.name: check for check in checks if check.status is Status.FAIL}


@pytest.mark.nightly
def test_a_store_with_the_wrong_seed_is_refuted(tmp_path):
    wrong = "seeds_q[is_store(insn_i) ? 2'd0 : insn_i[31:30]]"
    failed = failures(with_fault(LATENCY, tmp_path, "seeds_q[insn_i[31:30]]", wrong), tmp_path)
    assert list(failed) == ["sec.sw"]


@pytest.mark.nightly
def test_a_seed_that_survives_reset_is_refuted(tmp_path):
    right = "if (!rst_ni)             seeds_q                <= '0;"
    failed = failures(with_fault(LATENCY, tmp_path, right, "if (!rst_ni) seeds_q[2:0] <= '0;"), tmp_path)
    assert any(
        "reset" in check.summary and "mask_seeds[3]" in str(check.details) for check in failed.values()
    )
