"""What a run's status means, and how results are written."""

import json
from pathlib import Path

import pytest
from junitparser import Error, Failure, JUnitXml, Skipped

from isecheck.records.check import Check, Status, outcome
from isecheck.writers.junit import write_junit
from isecheck.writers.terminal import check_text


def check(status, **fields):
    return Check("prove", "op", "mine", status=Status(status), **fields)


@pytest.mark.parametrize(
    ("statuses", "exit_status"),
    [
        (["proved", "pass", "skipped"], 0),
        (["proved", "fail", "timeout"], 1),
        *((["proved", other], 3) for other in ("timeout", "error", "vacuous", "bounded")),
        (["skipped"], 3),
        ([], 3),
    ],
)
def test_exit_status(statuses, exit_status):
    assert outcome(map(check, statuses)).exit_status == exit_status


def test_bounded_passes_only_for_a_whole_core():
    assert outcome([check("bounded", core="rocket")]).exit_status == 0


def test_a_check_without_a_verdict_does_not_pass():
    assert not Check("prove", "op").passed


def test_json_leaves_out_what_does_not_apply_and_reads_back():
    original = check("pass", assumptions=("a",), data={"cases": 0})
    written = json.loads(
        json.dumps(check("pass", assumptions=("a",), data={"cases": 0, "x": None}).to_json())
    )
    assert written.keys() == {"stage", "name", "ise", "status", "seconds", "assumptions", "cases"}
    assert Check.from_json(written) == original


def test_junit_tells_failures_from_missing_verdicts_and_keeps_text_as_text(tmp_path):
    hostile = '<b a="1">&\x1b[2J'
    statuses = ("proved", "fail", "timeout", "bounded", "skipped")
    write_junit([check(status, summary=hostile) for status in statuses], Path("out"), tmp_path / "junit.xml")
    (suite,) = JUnitXml.fromfile(str(tmp_path / "junit.xml"))
    results = [[type(result) for result in case.result] for case in suite]
    assert results == [[], [Failure], [Error], [Error], [Skipped]]
    assert list(suite)[1].result[0].message.startswith('<b a="1">&')
    assert "\x1b" not in check_text(check("fail", summary=hostile), Path("out"))
