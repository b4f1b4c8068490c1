"""Folders with the NIST/SUPERCOP API: they are checked and measured, and a wrong one gets no figure."""

import shlex

import pytest
from drop_ins import submission, toy_algorithm, toy_ise
from folders import TEST_DATA
from hypothesis import given
from hypothesis import strategies as st
from users_kernels import replace_once

from isecheck.backends import core
from isecheck.backends.riscv_cc import LIBRARY, compile_program
from isecheck.backends.software import firmware
from isecheck.errors import InputError
from isecheck.readers.drop_in import read_drop_ins
from isecheck.records.algorithm import Rule, Target

WORK = ("--work", "encrypt-16", "--json")
ODD_NAME = "my 'impl' $(x) <b>;é"


@pytest.mark.nightly
def test_a_folder_is_measured_and_competes_for_the_fastest_baseline(isecheck, tmp_path):
    toy_ise(tmp_path)
    submission(tmp_path / ODD_NAME)
    submission(tmp_path / "forger", "ACCEPTS_FORGERIES")
    run = isecheck("bench", "toy", "--ise", "mine", "--impl", ODD_NAME, "--impl", "forger", *WORK)
    own, ise = run.check("encrypt-16", ise=ODD_NAME), run.check("encrypt-16", ise="mine")
    assert own["status"] == ise["status"] == "pass"
    assert 0 < own["base_instructions"] <= own["base_cycles"] < ise["base_cycles"]
    assert own["base_bytes"] > 100
    assert int(own["details"]["checked"].split()[0]) > 1089
    assert "assumptions" not in own
    assert (ise["fastest_base"], ise["fastest_base_cycles"]) == (ODD_NAME, own["base_cycles"])
    assert ise["speedup_vs_fastest"] < ise["speedup"]

    forger = run.check("encrypt-16", ise="forger")
    assert (run.status, forger["status"]) == (1, "fail")
    assert "accepted a forgery" in forger["summary"]
    assert "base_cycles" not in forger
    assert {one["implementation"] for one in ise["baselines"]} == {"base", ODD_NAME}


@pytest.mark.parametrize(
    ("condition", "cause"),
    [
        ("mlen == 16", "crypto_aead_encrypt differs from the reference C"),
        ("mlen == 45", "no figure, since fuzz encrypt did not pass"),
        pytest.param("mlen == 17 && adlen == 5", "no figure, since kat core", marks=pytest.mark.nightly),
    ],
)
def test_a_wrong_folder_is_refused_a_figure(isecheck, tmp_path, condition, cause):
    submission(tmp_path / "wrong", f"WRONG_IF {condition}")
    run = isecheck("bench", toy_algorithm(tmp_path), "--impl", "wrong", *WORK)
    (check,) = run.checks
    assert (run.status, check["status"]) == (1, "fail")
    assert check["summary"].startswith(cause)
    assert "base_cycles" not in check
    if "fuzz" in cause:
        assert isecheck(*shlex.split(check["details"]["rerun"])[1:]).status == 1


@pytest.mark.nightly
def test_a_figure_says_which_rules_were_waived(isecheck, tmp_path):
    submission(tmp_path / "usual", "WORD_LOADS", "RELEASES")
    (check,) = isecheck("bench", toy_algorithm(tmp_path), "--impl", "usual", *WORK).checks
    assert (check["status"], check["assumptions"]) == (
        "pass",
        [Rule.ALIGNMENT.if_waived, Rule.WITHHOLDING.if_waived],
    )


def test_fuzz_holds_a_folder_to_every_rule_that_is_not_waived(isecheck, tmp_path):
    submission(tmp_path / "usual", "WORD_LOADS", "RELEASES", "SECRET_BRANCH")
    command = ("fuzz", toy_algorithm(tmp_path), "--impl", "usual", "--cases", 8, "--json")
    (trap,) = isecheck(*command, "--check", "encrypt").checks
    assert "misaligned load" in trap["summary"]
    assert "--waive alignment" in trap["details"]["hint"]
    run = isecheck(*command, "--waive", "alignment")
    assert run.statuses == {"encrypt": "pass", "decrypt": "pass", "forgery": "fail", "constant-time": "fail"}
    assert "--waive withholding" in run.check("forgery")["details"]["waiver"]
    assert run.check("encrypt")["assumptions"] == [Rule.ALIGNMENT.if_waived]


def test_a_folder_that_trusts_the_length_fails_unless_that_is_waived(isecheck, tmp_path):
    submission(tmp_path / "trusting", "TRUSTS_THE_LENGTH")
    command = ("fuzz", toy_algorithm(tmp_path), "--impl", "trusting", "--check", "forgery", "--cases", 16)
    (check,) = isecheck(*command, "--json").checks
    assert "isecheck_assertion_failed" in check["details"]["at"]
    assert "--waive truncation" in check["details"]["waiver"]
    assert isecheck(*command, "--waive", "truncation").status == 0


def test_an_overrun_is_waived_only_on_request_and_only_up_to_the_ciphertexts_length(isecheck, tmp_path):
    submission(tmp_path / "padding", "WRITES_AT clen - 1")
    submission(tmp_path / "beyond", "WRITES_AT clen")
    toy = toy_algorithm(tmp_path)
    (refused,) = isecheck("bench", toy, "--impl", "padding", *WORK).checks
    assert (refused["status"], "base_cycles" in refused) == ("fail", False)
    assert "--waive overrun" in refused["details"]["waiver"]
    command = ("fuzz", toy, "--waive", "overrun", "--check", "decrypt", "--cases", 24, "--json", "--impl")
    (waived,) = isecheck(*command, "padding").checks
    assert (waived["status"], waived["assumptions"]) == ("pass", [Rule.OVERRUN.if_waived])
    (beyond,) = isecheck(*command, "beyond").checks
    assert "guard byte 5 past the end of the output" in beyond["summary"]


@pytest.mark.from_debian("riscv-gcc")
def test_kat_runs_a_folder_with_each_compiler(isecheck, tmp_path):
    submission(tmp_path / "mine")
    compilers = ("--compiler", "clang", "--compiler", "gcc", "--opt", "Os")
    run = isecheck("kat", toy_algorithm(tmp_path), "--impl", "mine", *compilers, "--sample", 9, "--json")
    assert run.statuses == {"core [clang -Os zbk]": "pass", "core [gcc -Os zbk]": "pass"}
    assert run.document["tools"]["riscv-gcc"]


def test_a_source_has_supercops_sizes_without_including_api_h(isecheck, tmp_path):
    sizes = {"KEYBYTES": 4, "NSECBYTES": 0, "NPUBBYTES": 4, "ABYTES": 4}
    asserts = "".join(f'_Static_assert(crypto_aead_{name} == {n}, "");\n' for name, n in sizes.items())
    (submission(tmp_path / "mine") / "sizes.c").write_text(f'#include "crypto_aead.h"\n{asserts}')
    run = isecheck("kat", toy_algorithm(tmp_path), "--impl", "mine", "--sample", 2, "--json")
    assert run.statuses == {"core": "pass"}


def test_a_plain_figure_retired_nothing_of_zbkb(isecheck, tmp_path):
    submission(tmp_path / "hidden", "HIDDEN_ZBKB")
    arguments = (toy_algorithm(tmp_path), "--impl", "hidden", "--isa", "plain")
    for command in (("bench", *arguments, *WORK), ("kat", *arguments, "--sample", 2, "--json")):
        (check,) = isecheck(*command).checks
        assert (check["status"], "base_cycles" in check) == ("fail", False)
        assert "without Zbkb and Zbkx, but retired andn" in check["summary"]


@pytest.mark.parametrize(
    ("file", "old", "new", "complaint"),
    [
        ("api.h", "NPUBBYTES 4", "NPUBBYTES 12", "api.h: CRYPTO_NPUBBYTES is 12, but 4 for toy"),
        ("api.h", "CRYPTO_ABYTES", "CRYPTO_BYTES", "api.h does not define CRYPTO_ABYTES, which is 4 for toy"),
        ("api.h", "(32 / 8)", "key_bytes()", "api.h does not give its sizes as constants"),
        ("aead.c", "int crypto_aead_decrypt", "int open", "no source defines crypto_aead_decrypt"),
        ("aead.c", "<stdio.h>", "<immintrin_of_mine.h>", "aead.c does not compile"),
    ],
)
def test_a_folder_that_does_not_fit_is_bad_input(tmp_path, file, old, new, complaint):
    toy_algorithm(tmp_path)
    replace_once(submission(tmp_path / "mine") / file, old, new)
    (implementation,) = read_drop_ins([tmp_path / "mine"], str(tmp_path / "toy"))
    with pytest.raises(InputError, match=complaint):
        firmware.build(Target(implementation))


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (("bench", "esch256", "--impl", "absent"), "absent: no such folder"),
        (("bench", "esch256", "--impl", "package"), "has no api.h; name one that has: package/v1/ref"),
        (("fuzz", "--impl", "package/v1/ref"), "exactly one ALGORITHM"),
        (("fuzz", "x25519", "--impl", "package/v1/ref"), "x25519 has only kernels"),
        (
            ("kat", "esch256", "--impl", "package/v1/ref", "--on", "ref"),
            "--impl has no effect on the reference",
        ),
        (("fuzz", "esch256", "--waive", "alignment"), "for a folder that --impl names"),
    ],
)
def test_bad_usage_is_explained(isecheck, tmp_path, arguments, complaint):
    submission(tmp_path / "package" / "v1" / "ref")
    run = isecheck(*arguments)
    assert run.status == 2
    assert complaint in run.stderr


@given(
    names=st.lists(
        st.sampled_from(["ref", "base", "ascon", "a b", "a\nb", "-x", "é" * 99]), min_size=1, max_size=3
    )
)
def test_folders_get_distinct_printable_names_and_only_their_own_sources(tmp_path_factory, names):
    root = tmp_path_factory.mktemp("names")
    folders = [submission(root / str(n) / name) for n, name in enumerate(names)]
    (folders[0] / "._aead.c").write_bytes(b"\0\5\x16\7")
    (folders[0] / "lwc_crypto_aead.c").write_text('#include "lwc_crypto_aead.h"\n')
    found = read_drop_ins([*folders, folders[0] / "."], "gift-cofb")
    assert len({one.name for one in found} - {"ref", "base", "ascon"}) == len(found) == len(names)
    assert all(one.name.isprintable() and "/" not in one.name for one in found)
    assert [path.name for path in found[0].sources] == ["absorb.s", "aead.c", "demo.c", "speed.c"]


def test_the_library_computes_what_python_does():
    numbers = [0, 1, 7, 2**32 - 1, 2**32, 0x1234_5678_9ABC_DEF1, 2**63 + 5, 2**64 - 1]
    pairs = [(a, b) for a in numbers for b in numbers if b]
    program = compile_program([TEST_DATA / "core" / "arithmetic.c", LIBRARY / "arithmetic.c"])
    data = b"".join(n.to_bytes(8, "little") for pair in pairs for n in pair)
    output = core.run(core.build([]), program, input=data).output

    def expected(a, b):
        x, y = a - (a >> 63 << 64), b - (b >> 63 << 64)
        quotient = abs(x) // abs(y) * (-1 if (x < 0) != (y < 0) else 1)
        swapped = int.from_bytes(b.to_bytes(8, "big"), "little")
        bits = [swapped, b.bit_count(), 64 - b.bit_length(), (b & -b).bit_length() - 1]
        return [a // b, a % b, quotient, x - quotient * y, a << b % 64, a >> b % 64, x >> b % 64, *bits]

    assert output == b"".join((n % 2**64).to_bytes(8, "little") for pair in pairs for n in expected(*pair))
