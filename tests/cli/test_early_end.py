"""A run that ends early leaves results that say so, and never those of the run before it."""

import json
import shutil

import pytest
from faulty_tools import HANG, background, wait_until, wrapped
from junitparser import JUnitXml
from units import write_ise, xoodyak_unit

KAT = ("kat", "xoodyak-hash")
JUNIT = ("--junit", "junit.xml")


@pytest.fixture
def passed(isecheck, tmp_path):
    assert isecheck(*KAT, *JUNIT).status == 0
    assert JUnitXml.fromfile(str(tmp_path / "junit.xml")).errors == 0


def assert_ended_early(folder, cause, junit="junit.xml"):
    document = json.loads((folder / "out" / "results.json").read_text())
    assert document["status"] == "inconclusive"
    assert cause in document["ended_early"]
    if junit:
        assert JUnitXml.fromfile(str(folder / junit)).errors == 1
        assert cause in (folder / junit).read_text()
    return document


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["prove", "manifest"], "is missing"),
        (["prove", "rtl"], "unit.sv"),
        (["verify", "-j", "0"], "wants a whole number"),
        (["fuzz", "--sede=1"], "unrecognized arguments"),
        (["replay"], "are required"),
        (["mutate", "--seed", "-1"], "must be from 0"),
    ],
)
def test_bad_input_is_recorded(isecheck, tmp_path, passed, arguments, cause):
    write_ise(tmp_path / "rtl", "module broken(")
    (write_ise(tmp_path / "manifest", xoodyak_unit()) / "ise.toml").write_text("")
    run = isecheck(*arguments, *JUNIT, "--json")
    assert run.status == 2
    assert run.document == assert_ended_early(tmp_path, cause)


def test_a_missing_tool_is_recorded(isecheck, tmp_path, passed):
    assert isecheck(*KAT, *JUNIT, env={"ISECHECK_CC": tmp_path / "no-cc"}).status == 3
    assert_ended_early(tmp_path, "no-cc")


def test_one_bad_destination_does_not_keep_the_other_stale(isecheck, tmp_path, passed):
    assert isecheck(*KAT, "--junit", "out").status == 2
    assert_ended_early(tmp_path, "is a folder", junit=None)
    assert isecheck(*KAT, *JUNIT, "--out", "junit.xml/out").status == 2
    assert "cannot make the folder" in (tmp_path / "junit.xml").read_text()


def test_a_killed_run_is_recorded(isecheck, tmp_path, passed):
    env = {**wrapped(tmp_path, "cc"), "FAULT": HANG, "HANGING": tmp_path / "hanging", "TMPDIR": tmp_path}
    with background(tmp_path, *KAT, *JUNIT, env=env) as run:
        wait_until(env["HANGING"].exists, run)
        run.kill()
    assert_ended_early(tmp_path, "was killed")
    assert isecheck(*KAT, *JUNIT).status == 0
    assert not list(tmp_path.rglob("*.kept-*"))


def test_help_is_no_run(isecheck, tmp_path):
    assert isecheck("prove", "--help").status == 0
    assert not (tmp_path / "out").exists()


def test_figures_and_summaries_do_not_outlive_their_results(isecheck, tmp_path):
    out, stale = tmp_path / "out", ["bench.csv", "summary.md", "report.html"]
    out.mkdir()
    for name in stale:
        (out / name).write_text("pass")
    assert isecheck("bench", "no-such").status == 2
    assert isecheck("nightly", "no-such", "--baseline", "out").status == 2
    assert_ended_early(tmp_path, "neither a built-in ISE", "out/junit.xml")
    assert not any((out / name).exists() for name in stale)


def test_a_report_says_so_until_the_command_has_run_to_its_end(isecheck, tmp_path, passed):
    shutil.copytree(tmp_path / "out", tmp_path / "before")
    assert isecheck(*KAT, env={"ISECHECK_CC": tmp_path / "no-cc"}).status == 3
    shutil.copytree(tmp_path / "out", tmp_path / "ended")
    merged = isecheck("report", "before", "ended", "--json")
    assert (merged.status, "did not finish" in merged.stderr) == (3, True)
    assert "did not finish" in (tmp_path / "before" / "report.html").read_text()
    (tmp_path / "merged.json").write_text(merged.stdout)
    stale = isecheck("report", "merged.json", "--check")
    assert (stale.status, "did not finish" in stale.stdout) == (1, True)
    assert isecheck(*KAT).status == 0
    assert isecheck("report", "merged.json", "out").status == 0
