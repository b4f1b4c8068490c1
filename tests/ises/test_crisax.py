"""CrISA-X's block and procedure levels are proved and confirmed, and the published faults are refuted."""

import random
import re
import shlex

import pytest
from units import planted

from isecheck.backends import sail
from isecheck.readers.algorithm import all_implementations
from isecheck.readers.manifest import load_ise
from isecheck.records.instruction import Operands
from isecheck.records.sequence import Access, Step
from isecheck.resources import ROOT

BLOCK, PROCEDURE = "crisax-block", "crisax-procedure"
LEVELS = [BLOCK, PROCEDURE]

# What our unit has, and what the authors' equations do in its place.
PUBLISHED_FAULTS = {
    "plain[2*i+:2];\n    return result;": "plain[2*i+:2];\n    return result & {2{32'h1f}};",
    "t * (t + 1) / 2);": "t * (t + 1) / 2) & 8'h1f;",
    "~a[y][(x+1)%5] & a[y][(x+2)%5]": "~a[y<4 ? y+(x+1)/5 : y][(x+1)%5] & a[y<4 ? y+(x+2)/5 : y][(x+2)%5]",
    "c = s[2] ^ (a | b);": "c = s[2] ^ a | b;",
    ", s[t+96]}": "}",
    "s2 << 17": "s2 << 27",
}
STRUCK = {
    BLOCK: "ascon.linear keccak.rho keccak.chi gift.subcells grain.lfsr tinyjambu.rotorblock",
    PROCEDURE: "ascon.round keccak.round gift.round gift.quintuple grain.keystream tinyjambu.update",
}


@pytest.mark.nightly
@pytest.mark.parametrize("level", LEVELS)
def test_the_published_faults_are_refuted_on_their_instructions(isecheck, tmp_path, level):
    run = isecheck("prove", level, *planted(tmp_path, level, PUBLISHED_FAULTS), "--json")
    struck = {f"crisax.{name}" for name in STRUCK[level].split()}
    assert run.status == 1
    assert {name for name, status in run.statuses.items() if status == "fail"} == struck
    for name in struck:
        check = run.check(name)
        assert check["details"]["sequence"].splitlines()[-1].split()[0] == name
        assert isecheck(*shlex.split(check["details"]["rerun"])[1:]).status == 1
        assert isecheck("replay", level, tmp_path / "out" / check["files"]["case"]).status == 0


@pytest.mark.nightly
@pytest.mark.parametrize("level", LEVELS)
def test_the_kernels_match_the_reference_c(isecheck, level):
    run = isecheck("fuzz", "--ise", level, "--check", "kernel", "--cases", 2, "--json")
    assert (run.status, len(run.checks)) == (0, 9)


@pytest.mark.nightly
@pytest.mark.parametrize("level", LEVELS)
def test_the_level_is_verified_and_its_kernels_use_its_instructions(isecheck, level):
    run = isecheck("verify", level, "--json")
    assert run.status == 0
    assert {check["stage"] for check in run.checks} >= {"prove", "archtest", "fuzz"}
    assert {check["status"] for check in run.checks if check["stage"] == "prove"} == {"proved"}
    unused = set.intersection(*(set(check["never_used"]) for check in run.checks if "never_used" in check))
    # The procedures add their own constants.
    spare = {"crisax.xor"} if level == PROCEDURE else set()
    assert {name for name in unused if " with " not in name} == spare


def test_both_levels_have_the_same_nine_algorithms():
    block, procedure = (
        {one.algorithm.name for one in all_implementations() if one.ise == level}
        for level in (BLOCK, PROCEDURE)
    )
    assert (block, len(block)) == (procedure, 9)


@pytest.mark.parametrize("level", LEVELS)
def test_the_manual_has_every_instruction(level):
    page = (ROOT / "docs" / "reference" / "crisax.md").read_text()
    named = set(re.findall(r"^\| `(crisax\.[\w.]+)", page, re.MULTILINE))
    assert {instruction.mnemonic for instruction in sail.table(load_ise(level)).instructions} <= named


# The rest is about operands that no kernel uses, and that the reference C therefore does not confirm.

WORDS = random.Random(1).sample(range(1 << 32), 16)


def step(mnemonic, *immediates, rs1=0, rs2=0, loads=()):
    (instruction,) = (i for i in sail.table(load_ise(BLOCK)).instructions if i.mnemonic == mnemonic)
    (variant,) = (v for v in instruction.variants if v.immediates == immediates)
    return Step(Operands(variant.word, rs1, rs2), loads)


def run_on_words(*steps):
    """The last step's effect, and the state file after it."""
    state = sum(word << 32 * i for i, word in enumerate(WORDS))
    effect = sail.model(load_ise(BLOCK)).run(steps, state)[-1]
    return effect, [effect.state >> 32 * i & 0xFFFFFFFF for i in range(16)]


def after(*steps):
    return run_on_words(*steps)[1]


@pytest.mark.parametrize("tk", [1, 2, 3])
def test_longer_tweakey_schedules_agree_with_that_of_four_rounds(tk):
    by = {rounds: step("crisax.skinny.permutetk", tk, rounds) for rounds in (4, 6, 8, 10)}
    assert after(by[8]) == after(by[4], by[4]) != WORDS
    assert after(by[6], by[6]) == after(by[4], by[4], by[4])
    assert after(by[10]) == after(by[6], by[4])


def test_swapmove_exchanges_bits_of_two_words():
    a, b = WORDS[6], WORDS[1]
    expected = list(WORDS)
    expected[6], expected[1] = a & 0x00FFFFFF | (b & 0xFF) << 24, b & 0xFFFFFF00 | a >> 24
    assert after(step("crisax.swapmove", 6, 1, rs1=0xFF, rs2=32 + 24)) == expected


@pytest.mark.parametrize(("mnemonic", "newest"), [("crisax.grain.lfsr", 3), ("crisax.grain.nfsr", 7)])
def test_rs1_joins_the_feedback_of_grain(mnemonic, newest):
    expected = after(step(mnemonic))
    expected[newest] ^= 0x80000003
    assert after(step(mnemonic, rs1=0x80000003)) == expected


def test_keccak_keeps_the_bytes_beyond_its_state():
    words = after(*(step(f"crisax.keccak.{name}") for name in ("theta", "rho", "pi", "chi")))
    assert (words[6] >> 8, words[7:]) == (WORDS[6] >> 8, WORDS[7:])


def test_a_quad_moves_in_rising_order_and_wraps_round_the_address_space():
    addresses = (0xFFFFFFF8, 0xFFFFFFFC, 0, 4)
    stored, words = run_on_words(step("crisax.store128", 3, rs1=0xFFFFFFFB))
    assert stored.accesses == tuple(Access(True, *pair) for pair in zip(addresses, WORDS[12:], strict=True))
    assert words == WORDS
    loaded, words = run_on_words(step("crisax.load128", 2, rs1=0xFFFFFFF8, loads=(1, 2, 3, 4)))
    assert tuple(access.address for access in loaded.accesses) == addresses
    assert words == [*WORDS[:8], 1, 2, 3, 4, *WORDS[12:]]
