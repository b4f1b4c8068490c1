"""`isecheck prove --core` without a depth: the proof for all time, and cores that have none."""

import dataclasses

import pytest
from folders import REPOSITORY
from test_prove_core import BLEND, assert_dependent_pair, planted_job

from isecheck.readers.manifest import load_ise, with_rtl
from isecheck.records.check import Status
from isecheck.runtime.jobs import Settings, run_jobs
from isecheck.stages.prove_core import unbounded
from isecheck.stages.prove_core.job import CoreJob

nightly = pytest.mark.nightly


def verdict(tmp_path, job, **settings):
    (check,) = run_jobs([job], Settings(out=tmp_path, **settings))
    return check


def counting(expression, bits, event):
    """For `planted_job`: the expression, and then a counter `seen` of the events since Rocket's reset."""
    return (
        f"{expression}; reg [{bits - 1}:0] seen; always @(posedge clock) seen <= reset ? 0 : seen + {event}"
    )


@pytest.mark.parametrize(
    ("ise", "core"),
    [
        ("xoodyak", "rocket"),
        *(
            pytest.param(*case, marks=nightly)
            for case in [
                ("ascon", "rocket"),
                ("grain", "rocket"),
                ("tests/data/core/blend", "rocket"),
                ("specs/examples/mp-full-two-stage", "rocket"),
                ("ascon", "ibex"),
                ("tests/data/core/blend", "ibex"),
                ("specs/examples/sparkle-pipelined", "ibex"),
            ]
        ),
    ],
)
def test_a_right_unit_is_proved_in_the_core(isecheck, tmp_path, ise, core):
    run = isecheck("prove", REPOSITORY / ise if "/" in ise else ise, "--core", core, "--json", "-j1")
    assert run.status == 0
    check = run.check(core, status="proved")
    assert "depth" not in check
    assert any(assumption.startswith("for progress") for assumption in check["assumptions"])
    assert_dependent_pair(check, tmp_path / "out")
    assert b"rvfi_valid" in (tmp_path / "out" / check["files"]["resume"]).read_bytes()
    if "/" not in ise:
        # A depth that is too short for one trace of all three would only waste a task.
        covers = ("dependent pair", "trap", "resume")
        assert len({(tmp_path / "out" / check["files"][name]).read_bytes() for name in covers}) == 1


@nightly
def test_a_forwarding_fault_after_many_instructions_is_refuted(tmp_path):
    late = counting(r"\2 & ~(hooks_id_execute_o & seen == 18)", 5, "wb_valid")
    check = verdict(tmp_path, planted_job("rocket", "rocket.v", "id_bypass_src_1_1", late))
    assert (check.status, check.data["assertion"]) == (Status.FAIL, "SourcesAreLastWritten")
    assert check.data["cycle"] > 20 and len(check.details["retired"].splitlines()) > 18
    assert "--depth" not in check.details["rerun"]


@nightly
def test_a_fault_beyond_the_search_is_no_pass(tmp_path):
    late = counting(r"\2 & ~(hooks_id_execute_o & seen == 100000)", 17, "wb_valid")
    check = verdict(tmp_path, planted_job("rocket", "rocket.v", "id_bypass_src_1_1", late), timeout=60)
    assert check.status is Status.TIMEOUT and not check.passed


@pytest.mark.parametrize(
    ("rule", "core", "file", "net", "expression"),
    [
        # A store is flushed while it waits for the bus.
        (
            "NoInstructionIsLost",
            "ibex",
            "ibex_controller.sv",
            "instr_valid_clear_o",
            r"\2 | instr_i[6:0] == 7'h23",
        ),
        *(
            pytest.param(*case, marks=nightly)
            for case in [
                # An instruction that gives way to a late load's result is not fetched again.
                ("NoInstructionIsLost", "rocket", "rocket.v", "replay_mem", "mem_reg_replay"),
                # A division waits in decode for ever.
                ("CoreMakesProgress", "rocket", "rocket.v", "ctrl_stalld", r"\2 | id_ctrl_div"),
            ]
        ),
    ],
)
def test_a_core_that_drops_or_holds_an_instruction_is_refuted(tmp_path, rule, core, file, net, expression):
    check = verdict(tmp_path, planted_job(core, file, net, expression))
    assert (check.status, check.data["assertion"]) == (Status.FAIL, rule)
    assert (tmp_path / check.files["waveform"]).is_file()


@nightly
def test_a_proof_that_misses_one_of_its_covers_is_vacuous(tmp_path):
    check = verdict(tmp_path, planted_job("ibex", "ibex_progress.sv", "resumes_o", r"\2 && lost_o"))
    assert check.status is Status.VACUOUS
    assert check.summary == "no instruction retires after a wait in which memory is fair"


@nightly
def test_a_false_helper_gives_no_verdict(tmp_path, monkeypatch):
    """HelpersHold fails, on a core that is right."""
    monkeypatch.setattr(unbounded, "_AFTERMATH", 3)
    job = planted_job("rocket", "rocket_helpers.sv", "broken_helpers_o", r"\2 | 32'(cycle_i == 5)")
    check = verdict(tmp_path, job)
    assert check.status is Status.ERROR
    assert "the helper ResetEmptiesEachStage fails in cycle 2" in check.summary
    assert (tmp_path / check.files["waveform"]).is_file()


@nightly
def test_a_unit_that_is_rarely_late_is_refuted(tmp_path):
    """UnitIsAsExpected fails. Rocket takes the answer after a fixed time, which simulation only samples."""
    files = [BLEND / "blend_unit.sv", BLEND / "blend_staged_unit.sv"]
    ise = with_rtl(load_ise(str(BLEND)), files, "blend_staged_unit")
    slow_on_zero = dataclasses.replace(ise, rtl=dataclasses.replace(ise.rtl, parameters={"FAULT": "4"}))
    check = verdict(tmp_path, CoreJob(slow_on_zero, "rocket", abstract=True))
    assert (check.status, check.summary) == (Status.FAIL, "result differs from the specification")


@nightly
def test_a_fault_that_breaks_a_helper_long_before_a_rule_is_no_pass(tmp_path):
    """The unit's instruction stays in decode, which counts as stuck only after 37 cycles."""
    check = verdict(tmp_path, planted_job("ibex", "isecheck_ibex_port.sv", "stall_o", "claimed_i"))
    assert (check.status, "the helper" in check.summary) == (Status.ERROR, True)


@nightly
def test_ibex_is_proved_with_the_renaming_register_file(tmp_path):
    ise = dataclasses.replace(load_ise("xoodyak"), core="ibex", register_file="renaming")
    assert verdict(tmp_path, CoreJob(ise, "ibex", abstract=True)).status is Status.PROVED
