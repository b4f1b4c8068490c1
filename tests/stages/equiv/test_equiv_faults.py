"""Faults in the built-in kernels and in the cases that others wrote: none is proved."""

import json
import random
from dataclasses import replace

import pytest
from elftools.elf.elffile import ELFFile
from users_kernels import ALGORITHM, ascon_copy, replace_once

from isecheck.backends.equiv.task import subject_of
from isecheck.backends.riscv_cc import Program
from isecheck.backends.software.scoreboard import Scoreboard
from isecheck.readers.algorithm import select
from isecheck.records.call import Call, Operation
from isecheck.records.check import Status
from isecheck.runtime.jobs import Settings
from isecheck.stages.equiv import EquivJob
from isecheck.stages.fuzz.cases import plan
from isecheck.stages.fuzz.search import search

pytestmark = pytest.mark.nightly

KERNELS = [
    (ALGORITHM, "ascon"),
    ("xoodyak-aead", "xoodyak"),
    ("schwaemm256-128", "sparkle"),
    ("gift-cofb", "gift-bs"),
    ("grain-128aeadv2", "grain"),
]
MUTANTS_EACH = 21


def with_word(program, pc, word, size, path):
    image = bytearray(program.elf.read_bytes())
    with program.elf.open("rb") as file:
        (at,) = ELFFile(file).address_offsets(pc)
    image[at : at + size] = word.to_bytes(size, "little")
    path.write_bytes(image)
    return Program(path)


@pytest.mark.parametrize(("algorithm", "ise"), KERNELS)
def test_each_mutant_is_refuted_or_equivalent(tmp_path, monkeypatch, algorithm, ise):
    """A mutant has one bit of one instruction flipped, and keeps that instruction's length."""
    # A changed program has no build with debugging information.
    monkeypatch.setattr("isecheck.stages.equiv.failures.source_line", lambda *_: None)
    (target,) = select([algorithm], ise)
    settings, draw = Settings(tmp_path / "out"), random.Random(ise)
    (job,) = EquivJob(target, only=("kernel",)).run(settings)
    subject, oracle = job.built
    code = subject.firmware
    call = Call(Operation.KERNEL, bytes(target.algorithm.kernel("kernel").input_bytes), kernel="kernel")
    words = sorted({(retired.pc, retired.insn) for retired in code.trace([call])[2:-1]})
    verdicts = []
    for number in range(MUTANTS_EACH):
        pc, word = draw.choice(words)
        size = 4 if word & 3 == 3 else 2
        word ^= 1 << draw.randrange(2, 8 * size)
        mutant = replace(code, program=with_word(code.program, pc, word, size, tmp_path / f"{number}.elf"))
        built = replace(subject_of(mutant, subject.reference, target.build), frames=subject.frames)
        (check,) = replace(job, built=(built, oracle)).run(settings)
        assert check.status in (Status.FAIL, Status.PROVED), (hex(pc), hex(word), check.summary)
        if check.status is Status.PROVED:
            assert not search(Scoreboard(mutant, oracle, 600), plan(target.algorithm, "kernel", 1), 50).fault
        verdicts.append((check.status.value, check.data.get("confirmed")))
    print(ise, {verdict: verdicts.count(verdict) for verdict in set(verdicts)})


def test_twenty_faults_of_one_state_in_2_to_the_64_each_give_their_input(tmp_path):
    """Each tests two words of Ascon's state after a round, and flips a bit of another if they match."""
    folder, draw = ascon_copy(tmp_path / "mine"), random.Random(64)
    source = folder / "ascon" / "permutation.S"
    right = source.read_text()
    words = [f"X{lane}_{half}" for lane in range(5) for half in ("LO", "HI")]
    for number in range(20):
        one, other, victim = draw.sample(words, 3)
        source.write_text(right)
        fault = (
            f"    .if \\number == {6 + number % 6}\n    li TEMP, {draw.getrandbits(32)}\n"
            f"    li Y2_LO, {draw.getrandbits(32)}\n"
            f"    xor TEMP, TEMP, {one}\n    xor Y2_LO, Y2_LO, {other}\n"
            f"    or TEMP, TEMP, Y2_LO\n    seqz TEMP, TEMP\n    slli TEMP, TEMP, {draw.randrange(32)}\n"
            f"    xor {victim}, {victim}, TEMP\n    .endif\n    .endr\n"
        )
        replace_once(source, "    .endr\n", fault)
        (target,) = (
            t for t in select([ALGORITHM], str(folder)) if t.implementation.manifest.parent == folder
        )
        settings = Settings(tmp_path / "out")
        (job,) = EquivJob(target, only=("kernel",)).run(settings)
        (check,) = job.run(settings)
        assert (number, check.status, check.data.get("confirmed")) == (number, Status.FAIL, True), (
            check.summary
        )
        assert "permutation.S" in check.data["source"]


def test_of_the_flawed_toys_only_the_clean_one_passes(isecheck, shared):
    run = isecheck("equiv", "toy", "--ise", shared / "cases" / "kernels" / "flaws", "--json")
    names = {name.partition("/")[0] for name in run.statuses}
    failed = {name for name, status in run.statuses.items() if status == "fail"}
    leaky = names - {"clean", "tag-sum"}
    assert (len(names), failed) == (11, {"tag-sum/forgery", *(f"{name}/constant-time" for name in leaky)})
    assert set(run.statuses.values()) == {"bounded", "fail"}


def test_a_tag_that_is_folded_with_xor_gets_a_forgery(isecheck, shared, tmp_path):
    run = isecheck(
        "equiv", "ascon-aead128", "--impl", shared / "cases" / "kernels" / "tag-xor-fold", "--json"
    )
    assert [name for name, status in run.statuses.items() if status != "bounded"] == ["forgery"]
    (saved,) = json.loads((tmp_path / "out" / run.check("forgery")["files"]["case"]).read_text())["calls"]
    assert saved["forgery"]["part"] == "tag"
