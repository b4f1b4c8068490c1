"""`isecheck fuzz` on Rocket: planted faults are caught, blamed, shrunk and run again."""

import json
import shlex
import shutil

import pytest
from users_kernels import ALGORITHM, DATA, ascon_copy, own_algorithm, replace_once, wrong_round_constant

from isecheck.backends.software import firmware, reference
from isecheck.backends.software.scoreboard import Scoreboard
from isecheck.readers.algorithm import select
from isecheck.records.call import Call, Operation
from isecheck.records.case import FuzzCase
from isecheck.resources import ROOT
from isecheck.stages.fuzz import constant_time
from isecheck.stages.fuzz.cases import plan
from isecheck.stages.fuzz.search import search
from isecheck.stages.fuzz.shrink import shrink

CHECKS = ["kernel", "encrypt", "decrypt", "forgery", "constant-time"]


def judge_of(folder):
    (target,) = select([ALGORITHM], str(folder))
    return Scoreboard(firmware.build(target), reference.build(target.algorithm), seconds=1000)


def found_by(judge, check, cases=None):
    return search(judge, plan(judge.reference.algorithm, check, seed=1), cases)


def rerun(isecheck, command):
    return isecheck(*shlex.split(command)[1:], "--json")


def test_right_kernels_pass_with_exactly_the_cases_asked_for(isecheck):
    run = isecheck("fuzz", ALGORITHM, "--ise", "ascon", "--cases", 3, "--seed", 77, "--no-cache", "--json")
    assert run.status == 0
    assert run.statuses == dict.fromkeys(CHECKS, "pass")
    assert {(c["stage"], c["ise"], c["cases"], c["seed"]) for c in run.checks} == {("fuzz", "ascon", 3, 77)}
    assert run.check("encrypt")["never_used"] == []


def test_a_fault_at_one_length_is_found_by_default_shrunk_and_rerun(isecheck, tmp_path):
    folder = ascon_copy(tmp_path / "my clé", ONE_LENGTH=37)
    run = isecheck("fuzz", ALGORITHM, "--ise", "my clé", "--json")
    assert run.status == 1
    assert run.statuses == dict.fromkeys(CHECKS, "pass") | {"encrypt": "fail"}
    failed = run.check("encrypt")
    assert failed["blame"] == "kernel"
    assert "differs from the reference C from byte 5" in failed["summary"]
    assert failed["details"]["input"] == "encrypt of 37 bytes"
    (saved,) = json.loads((tmp_path / "out" / failed["files"]["case"]).read_text())["calls"]
    assert (saved["message"], saved["associated"], saved["key"]) == ("00" * 37, "", "00" * 16)

    again = rerun(isecheck, failed["details"]["rerun"])
    assert (again.status, again.check("encrypt")["summary"]) == (1, failed["summary"])
    replace_once(folder / "kernels.toml", ", ONE_LENGTH = 37", "")
    mended = rerun(isecheck, failed["details"]["rerun"])
    assert (mended.status, mended.statuses, mended.checks[0]["cases"]) == (0, {"encrypt": "pass"}, 1)


def test_a_wrong_round_constant_is_blamed_on_the_kernel(tmp_path):
    judge = judge_of(wrong_round_constant(ascon_copy(tmp_path / "mine")))
    for check in ("kernel", "encrypt"):
        fault = found_by(judge, check).fault
        assert (fault.blame, fault.kind) == ("kernel", "output")


@pytest.mark.parametrize(
    ("planted", "check", "reason"),
    [
        ({"OVERRUN": 1}, "encrypt", "overwrote guard byte 1 past the end of the output"),
        ({"CLOBBER": 1}, "encrypt", "did not preserve the callee-saved register s9"),
        ({"IGNORED_TAG_BYTE": 6}, "forgery", "accepted a forgery"),
        ({"RELEASE": 1}, "forgery", "released plaintext"),
    ],
)
def test_a_broken_rule_is_blamed_on_the_kernel(tmp_path, planted, check, reason):
    fault = found_by(judge_of(ascon_copy(tmp_path / "mine", **planted)), check).fault
    assert fault.blame == "kernel"
    assert reason in fault.summary


@pytest.fixture(scope="module")
def picked(tmp_path_factory):
    return judge_of(ascon_copy(tmp_path_factory.mktemp("picked"), "max_cycles = 50000", PICKED=1))


def picking(which):
    return FuzzCase(Call(Operation.ENCRYPT, b"text", bytes(which), bytes(16), bytes(16)))


@pytest.mark.parametrize(
    ("which", "reason"),
    [
        (1, "overwrote guard byte 1 before the start of the output"),
        (2, "changed byte 0 of the key, which is an input"),
        (3, "reported a length of 19 bytes in place of 20"),
        (4, "trap: misaligned load"),
        (5, "does not return"),
        (6, "trap: illegal instruction"),
    ],
)
def test_stray_writes_traps_and_hangs_end_in_a_verdict(picked, which, reason):
    trial = picked.run([picking(0), picking(which)])
    assert (len(trial.answers), trial.fault.blame) == (1, "kernel")
    assert reason in trial.fault.summary


def test_a_batch_that_outlasts_its_cycle_limit_is_no_hang(picked, monkeypatch):
    monkeypatch.setattr(firmware, "_SLICE_CYCLES", 0)
    trial = picked.run([picking(n) for n in range(8, 48)])
    assert sum(timing.cycles for timing in trial.timings) > picked.firmware.implementation.max_cycles
    assert (len(trial.answers), trial.fault) == (40, None)


def test_a_failure_that_needs_an_earlier_call_keeps_it(picked):
    cases = [picking(0), picking(8), picking(7), picking(9)]
    kept, _ = shrink(picked, cases, picked.run(cases).fault)
    assert [len(case.call.associated) for case in kept] == [7, 0]


def test_a_secret_branch_is_named_and_rerun(isecheck, tmp_path):
    ascon_copy(tmp_path / "mine", SECRET_BRANCH=1)
    run = isecheck("fuzz", ALGORITHM, "--ise", "mine", "--cases", 2, "--json")
    assert run.statuses == dict.fromkeys(CHECKS, "pass") | {"constant-time": "fail"}
    failed = run.check("constant-time")
    assert (failed["blame"], failed["summary"]) == ("kernel", "a branch depends on a secret in leaky_helper")
    assert "pc 0x4" in failed["details"]["at"]
    assert rerun(isecheck, failed["details"]["rerun"]).check("constant-time")["summary"] == failed["summary"]


@pytest.mark.parametrize(
    ("planted", "summary"),
    [
        ("SECRET_ADDRESS", "an address depends on a secret in leaky_helper"),
        ("SECRET_DIVISION", "the time of a multiplication or division depends on a secret in leaky_helper"),
        ("EARLY_EXIT", "a branch depends on a secret in "),
    ],
)
def test_other_leaks_are_blamed_on_the_kernel(tmp_path, planted, summary):
    found = constant_time.vary_secrets(judge_of(ascon_copy(tmp_path / "mine", **{planted: 1})), 1, None)
    assert found.fault.blame == "kernel"
    assert found.fault.summary.startswith(summary)
    assert (found.calls[-1].forgery is not None) == (planted == "EARLY_EXIT")


def test_a_fault_in_the_unit_is_blamed_on_the_hardware(isecheck, tmp_path):
    for name in ("ise_pkg.sv", "ascon_unit.sv"):
        shutil.copy(ROOT / "rtl" / "units" / name, tmp_path)
    replace_once(tmp_path / "ascon_unit.sv", "ring[17+:32]", "ring[18+:32]")
    rtl = ["--rtl", "ise_pkg.sv", "--rtl", "ascon_unit.sv"]
    run = isecheck("fuzz", ALGORITHM, "--ise", "ascon", *rtl, "--cases", 1, "--json")
    assert run.status == 1
    assert {check["blame"] for check in run.checks} == {"hardware"}
    failed = run.check("kernel")
    assert failed["details"]["instruction"].startswith("ascon.sigma.")
    assert failed["details"]["instruction"].endswith(", 3")
    assert failed["counterexample"]["expected"] != failed["counterexample"]["actual"]
    assert rerun(isecheck, failed["details"]["replay"]).status == 1
    assert isecheck("replay", "ascon", tmp_path / "out" / failed["files"]["vector"]).status == 0


def fuzz_sigma(isecheck, *options):
    return isecheck("fuzz", "sigma", "--ise", "mine", "--cases", 4, "--json", *options)


@pytest.mark.nightly
def test_a_fault_in_zbkb_is_blamed_on_the_hardware(isecheck):
    units = [ROOT / "rtl" / "units" / name for name in ("ise_pkg.sv", "zbkb_unit.sv")]
    rtl = [word for path in (*units, DATA / "faulty_zbkb.sv") for word in ("--rtl", path)]
    run = isecheck("fuzz", ALGORITHM, "--ise", "zbkb", *rtl, "--top", "faulty_zbkb", "--cases", 1, "--json")
    failed = run.check("base/kernel")
    assert (failed["blame"], failed["details"]["instruction"].split()[0]) == ("hardware", "orn")


def test_a_latency_that_depends_on_a_secret_is_blamed_on_the_hardware(isecheck, tmp_path):
    manifest = own_algorithm(tmp_path / "mine") / "ise.toml"
    replace_once(manifest, 'ascon_unit.sv"', f'ascon_unit.sv", "{DATA / "hasty_ascon.sv"}"')
    replace_once(manifest, '"ascon_unit"', '"hasty_ascon"')
    run = fuzz_sigma(isecheck)
    assert run.statuses == {"kernel": "pass", "constant-time": "fail"}
    failed = run.check("constant-time")
    assert (failed["blame"], failed["summary"]) == (
        "hardware",
        "a unit's latency depends on a secret in sigma",
    )


def test_built_in_kernels_are_skipped_on_a_subset(isecheck, tmp_path):
    manifest = own_algorithm(tmp_path / "mine") / "ise.toml"
    replace_once(manifest, "[spec]", '[spec]\ninstructions = ["ascon.sigma.lo"]')
    run = isecheck("fuzz", ALGORITHM, "--ise", "mine", "--json")
    assert (run.status, run.statuses) == (3, dict.fromkeys(CHECKS, "skipped"))


def test_unused_immediates_are_reported_and_tables_are_skipped(isecheck, tmp_path):
    own_algorithm(tmp_path / "mine", 'lookup_tables = "an S-box"')
    run = fuzz_sigma(isecheck)
    assert (run.status, run.statuses) == (0, {"kernel": "pass", "constant-time": "skipped"})
    assert "an S-box" in run.check("constant-time")["summary"]
    assert run.check("kernel")["never_used"] == ["ascon.sigma.lo with 1..4", "ascon.sigma.hi with 1..4"]


def test_a_changed_source_is_not_served_from_the_cache(isecheck, tmp_path):
    folder = own_algorithm(tmp_path / "mine")
    assert fuzz_sigma(isecheck).status == 0
    replace_once(folder / "sigma" / "sigma_ref.c", "x >> 19 | x << 45", "x >> 18 | x << 46")
    assert fuzz_sigma(isecheck).status == 1


def test_a_kernel_that_never_uses_its_ise_is_vacuous(isecheck, tmp_path):
    own_algorithm(tmp_path / "mine", WITHOUT_ISE=1)
    run = fuzz_sigma(isecheck)
    assert (run.status, set(run.statuses.values())) == (3, {"vacuous"})


def test_a_kernel_that_is_not_measured_cannot_pass_as_constant_time(isecheck, tmp_path):
    own_algorithm(tmp_path / "mine", UNMEASURED=1)
    assert "0 calls through ISECHECK_MEASURE" in fuzz_sigma(isecheck).check("constant-time")["summary"]


def test_a_crash_of_the_reference_is_no_verdict(isecheck, tmp_path):
    source = own_algorithm(tmp_path / "mine") / "sigma" / "sigma_ref.c"
    source.write_text("#define CRASH\n" + source.read_text())
    run = fuzz_sigma(isecheck)
    assert (run.status, run.check("kernel")["status"]) == (3, "error")
    assert "the reference C crashed" in run.check("kernel")["summary"]


def test_an_undefined_immediate_does_not_compile(isecheck, tmp_path):
    own_algorithm(tmp_path / "mine", LANE=5)
    run = fuzz_sigma(isecheck)
    assert run.status == 2
    assert "ascon.sigma.lo: the specification does not define this immediate" in run.stderr


def test_running_out_of_time_is_no_verdict(isecheck):
    run = isecheck("fuzz", ALGORITHM, "--ise", "ascon", "--timeout", 0.0001, "--no-cache", "--json")
    assert (run.status, run.statuses) == (3, dict.fromkeys(CHECKS, "timeout"))


@pytest.mark.nightly
def test_every_implementation_passes(isecheck):
    assert isecheck("fuzz").status == 0
