"""Tag comparisons that accept some other tag are caught by `kat` and by `fuzz`."""

import itertools
import re
import shlex
import shutil

import pytest
from folders import TEST_DATA
from hypothesis import given
from hypothesis import strategies as st

from isecheck.backends.software import reference
from isecheck.backends.software.tag_sweep import forged_tags, genuine_message
from isecheck.readers.algorithm import load_algorithm
from isecheck.readers.manifest import load_ise
from isecheck.records.call import Call, Operation
from isecheck.stages import fuzz, kat

SOURCE = TEST_DATA / "kat" / "comparisons.c"
FLAWS = re.findall(r"case (\w+):", SOURCE.read_text())


def write_code(folder, flaw):
    """A folder that is an algorithm, and also fits --impl."""
    folder.mkdir()
    shutil.copy(SOURCE, folder)
    sizes = {"CRYPTO_KEYBYTES": 4, "CRYPTO_NPUBBYTES": 4, "CRYPTO_ABYTES": 16, "FLAW": flaw}
    (folder / "api.h").write_text("".join(f"#define {name} {value}\n" for name, value in sizes.items()))
    (folder / "algorithm.toml").write_text(
        'version = 1\nkind = "aead"\nsources = ["comparisons.c"]\nblock_bytes = [4]\n'
        "key_bytes = 4\nnonce_bytes = 4\ntag_bytes = 16\n"
    )
    return folder


@pytest.mark.parametrize("flaw", FLAWS)
def test_the_sweep_alone_gets_a_forgery_past_each_flawed_comparison(tmp_path, flaw):
    code = reference.build(load_algorithm(str(write_code(tmp_path / "toy", flaw))))
    call, tag = genuine_message(code, 600)
    calls = [Call(Operation.DECRYPT, t, key=call.key, nonce=call.nonce) for t in (tag, *forged_tags(tag))]
    genuine, *forged = (answer.status for answer in code.run(calls).answers)
    assert (genuine, len(forged)) == (0, len(calls) - 1)
    assert (0 in forged) == (flaw != "NONE")


@given(st.binary(min_size=1, max_size=20))
def test_the_sweep_has_each_bit_and_each_pair_of_bytes_but_never_the_tag(tag):
    masks = {int.from_bytes(tag) ^ int.from_bytes(other) for other in forged_tags(tag)}
    tops = [0x80 << 8 * at for at in range(len(tag))]
    assert {len(other) for other in forged_tags(tag)} == {len(tag)}
    assert 0 not in masks
    assert masks >= {1 << bit for bit in range(8 * len(tag))}
    assert masks >= {one | other for one, other in itertools.combinations(tops, 2)}


def test_a_flawed_reference_fails_kat(isecheck, tmp_path):
    run = isecheck("kat", write_code(tmp_path / "toy", "XOR_OF_TWO_BYTES"), "--json")
    assert run.status == 1
    assert run.check("ref")["summary"] == (
        "tag sweep, the top bits of bytes 5 and 14 flipped: a forgery with changed tag is accepted"
    )


def test_flawed_code_on_the_core_fails_kat_and_fuzz_and_its_twin_passes(isecheck, tmp_path):
    write_code(tmp_path / "toy", "NONE")
    write_code(tmp_path / "right", "NONE")
    write_code(tmp_path / "wrong", "XOR_OF_TWO_BYTES")
    both = ("toy", "--impl", "right", "--impl", "wrong", "--json")

    answers = isecheck("kat", *both, "--sample", 2)
    swept = answers.check("core", ise="right", status="pass")["swept_tags"]
    assert swept > 128 + 120
    assert "bytes 5 and 14" in answers.check("core", ise="wrong", status="fail")["summary"]

    fuzzed = isecheck("fuzz", *both, "--check", "forgery")
    assert fuzzed.check("forgery", ise="right", status="pass")["swept_tags"] == swept
    failed = fuzzed.check("forgery", ise="wrong", status="fail")
    assert f"XOR {'00' * 5}80{'00' * 8}8000 " in failed["details"]["input"]
    assert isecheck(*shlex.split(failed["details"]["rerun"])[1:]).status == 1

    few = isecheck("fuzz", "toy", "--impl", "wrong", "--check", "forgery", "--cases", 3, "--json")
    assert f"--cases leaves out {swept} of" in few.check("forgery")["summary"]


def test_verify_sweeps_all_but_the_built_in_code_that_only_borrows_the_unit():
    for name, expected in (("ascon", True), ("zbkb", False)):
        jobs = [*kat.jobs_for(load_ise(name)), *fuzz.jobs_for(load_ise(name))]
        assert {job.sweep for job in jobs if job.target} == {expected}
