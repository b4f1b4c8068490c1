"""`isecheck equiv` as a user runs it."""

import json
import shlex

from users_kernels import ALGORITHM, planted_sigmas


def test_ascon_is_proved_and_bounded(isecheck):
    run = isecheck("equiv", ALGORITHM, "--ise", "ascon", "--length", 41, "--json")
    assert run.status == 0
    bounded = dict.fromkeys(["encrypt", "decrypt", "forgery", "constant-time"], "bounded")
    assert run.statuses == {"kernel": "proved", **bounded}
    assert {0, 7, 8, 9, 16, 41} <= set(run.check("decrypt")["lengths"])


def test_a_fault_of_one_input_is_found_placed_and_rerun_on_the_core(isecheck, tmp_path):
    planted = {"right": "", "rare": "is_input 0x89abcdef, 0x01234567; xor t3, t3, t6"}
    planted_sigmas(tmp_path / "my clé", planted)
    run = isecheck("equiv", "sigma", "--ise", "my clé", "--check", "kernel", "--json")
    assert (run.status, run.statuses) == (1, {"right/kernel": "proved", "rare/kernel": "fail"})
    failed = run.check("rare/kernel")
    (saved,) = json.loads((tmp_path / "out" / failed["files"]["case"]).read_text())["calls"]
    assert (saved["message"], failed["confirmed"]) == ("efcdab8967452301", True)
    assert failed["details"]["source"].endswith("rare/planted.h:2")
    again = isecheck(*shlex.split(failed["details"]["rerun"])[1:], "--json")
    assert (again.status, again.checks[0]["summary"]) == (1, failed["summary"])
