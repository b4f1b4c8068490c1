"""`isecheck equiv` as a user runs it."""

import json
import shlex

import pytest
from users_kernels import ALGORITHM, own_algorithm, planted_sigmas, replace_once


def test_ascon_is_proved_and_bounded(isecheck):
    run = isecheck("equiv", ALGORITHM, "--ise", "ascon", "--length", 41, "--json")
    assert run.status == 0
    bounded = dict.fromkeys(["encrypt", "decrypt", "forgery", "constant-time"], "bounded")
    assert run.statuses == {"kernel": "proved", **bounded}
    assert {0, 7, 8, 9, 16, 41} <= set(run.check("decrypt")["lengths"])


def test_a_fault_of_one_input_is_found_placed_and_rerun_on_the_core(isecheck, tmp_path):
    planted = {"kernel": "", "rare": "is_input 0x89abcdef, 0x01234567; xor t3, t3, t6"}
    planted_sigmas(tmp_path / "my clé", planted)
    run = isecheck("equiv", "sigma", "--ise", "my clé", "--json")
    statuses = {"kernel": "proved", "rare": "fail", "constant-time": "proved"}
    assert (run.status, run.statuses) == (1, statuses)
    failed = run.check("rare")
    (saved,) = json.loads((tmp_path / "out" / failed["files"]["case"]).read_text())["calls"]
    assert (saved["message"], failed["confirmed"]) == ("efcdab8967452301", True)
    assert failed["details"]["source"].startswith("my clé/planted.h:")
    again = isecheck(*shlex.split(failed["details"]["rerun"])[1:], "--json")
    assert (again.status, again.checks[0]["summary"]) == (1, failed["summary"])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("x ^= sizeof(long) - 4;", "other bytes on RISC-V than on the host"),
        ("x = (unsigned __int128)x;", "does not build for RV32"),
    ],
)
def test_a_reference_that_is_not_portable_is_no_standard(isecheck, tmp_path, line, cause):
    folder = own_algorithm(tmp_path / "mine")
    replace_once(folder / "sigma" / "sigma_ref.c", "#ifdef CRASH", f"{line}\n#ifdef CRASH")
    run = isecheck("equiv", "sigma", "--ise", "mine", "--check", "kernel", "--json")
    assert (run.status, run.statuses) == (3, {"kernel": "error"})
    assert cause in run.checks[0]["summary"]
