"""Reading stored results, and what several runs say together."""

import contextlib
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from junitparser import JUnitXml
from stored_results import check, described, document, parsed, stored

from isecheck.errors import InputError
from isecheck.readers.results import read_results
from isecheck.writers.report import write_chapters, write_report
from isecheck.writers.results import merged_document


def merged(folder, *documents):
    return read_results(stored(folder, *documents))


def statuses(results):
    return [one.status for one in results.checks]


def shard(index, count=3, plan="p"):
    return document(check(f"op{index}"), shard={"index": index, "count": count, "plan": plan})


def test_a_stored_status_is_not_trusted(tmp_path):
    assert merged(tmp_path, document(check(status="fail"))).status == "fail"
    assert merged(tmp_path, document()).status == "inconclusive"
    assert merged(tmp_path, document(check(), status="fail")).status == "pass"


@pytest.mark.parametrize(
    ("older", "newer", "standing"),
    [
        ("timeout", "proved", ["proved"]),
        ("proved", "timeout", ["timeout"]),
        ("error", "skipped", ["error"]),
        ("fail", "timeout", ["fail"]),
        ("fail", "fail", ["fail"]),
        ("fail", "proved", ["fail", "proved"]),
        ("proved", "fail", ["proved", "fail"]),
    ],
)
def test_a_newer_verdict_replaces_all_but_a_failure(tmp_path, older, newer, standing):
    results = merged(tmp_path, document(check(status=newer), minute=1), document(check(status=older)))
    assert statuses(results) == standing
    assert len(results.conflicts) == len(standing) - 1


def test_a_check_that_a_budget_cut_off_replaces_no_verdict(tmp_path):
    cut_off = document(check(status="timeout", not_run=True), minute=1)
    assert statuses(merged(tmp_path, document(check()), cut_off)) == ["proved"]


@pytest.mark.parametrize(
    "other", [{"seed": 2}, {"on": "sail"}, {"assumptions": ["a filter"]}, {"core": "rocket"}]
)
def test_another_kind_of_the_check_replaces_nothing(tmp_path, other):
    results = merged(tmp_path, document(check(status="timeout")), document(check(**other), minute=1))
    assert statuses(results) == ["timeout", "proved"]


def test_a_verdict_on_other_or_unknown_inputs_replaces_nothing(tmp_path):
    old = document(check(status="timeout"))
    assert len(merged(tmp_path, old, document(check(), minute=1, rtl="module b")).checks) == 2
    assert len(merged(tmp_path, old | {"digests": {}}, document(check(), minute=1, digests={})).checks) == 2


def test_passes_on_two_versions_of_a_file_are_no_verdict_on_either(tmp_path):
    results = merged(tmp_path, document(check()), document(check(stage="archtest"), rtl="module b"))
    assert results.status == "inconclusive"
    assert "different versions of unit.sv" in results.gaps[0]


def test_all_shards_pass_even_if_one_is_empty(tmp_path):
    assert merged(tmp_path, shard(3) | {"checks": []}, shard(1), shard(2)).status == "pass"


@pytest.mark.parametrize("third", [shard(1), shard(2, plan="q"), shard(2, count=2), document(check("op2"))])
def test_nothing_stands_in_for_a_missing_shard(tmp_path, third):
    results = merged(tmp_path, shard(1), shard(3), third)
    assert results.status == "inconclusive"
    assert results.missing_shards[0] == {"plan": "p", "count": 3, "missing": [2]}


def test_every_output_shows_a_missing_shard(isecheck, tmp_path):
    for index in (1, 3):
        (tmp_path / "shards" / str(index)).mkdir(parents=True)
        (tmp_path / "shards" / str(index) / "results.json").write_text(json.dumps(shard(index)))
    run = isecheck("report", "shards", "--json", "--out", "site", "--junit", "junit.xml")
    assert (run.status, run.document["status"], len(run.checks)) == (3, "inconclusive", 2)
    verdict = parsed((tmp_path / "site" / "report.html").read_text()).one("verdict").text
    assert "INCONCLUSIVE" in verdict
    assert "missing shard 2 of 3" in verdict
    assert "missing shard 2 of 3" in run.stderr
    assert JUnitXml.fromfile(str(tmp_path / "junit.xml")).errors == 1


def test_a_damaged_file_in_a_folder_is_not_passed_over(tmp_path):
    stored(tmp_path, document(check()), {"other": "tool"})
    assert read_results([tmp_path]).status == "pass"
    (tmp_path / "run1.json").write_text(json.dumps(document(check(status="fail")))[:-9])
    with pytest.raises(InputError, match=r"run1\.json: line 1, column \d+: not JSON"):
        read_results([tmp_path])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_results_as_a_windows_shell_saves_them(tmp_path, encoding):
    (tmp_path / "r.json").write_text(json.dumps(document(check()), indent=1), encoding, newline="\r\n")
    assert read_results([tmp_path / "r.json"]).status == "pass"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("[]", 'has no "schema"'),
        ("[" * 100_000, "nested too deeply"),
        ('{"schema": 2, "checks": []}', "has schema 2, and this isecheck reads schema 1"),
        ('{"schema": 1}', 'has no "checks"'),
        ('{"schema": 1, "checks": [{"status": "fail", "status": "pass"}]}', "the key 'status' twice"),
        ('{"schema": 1, "runs": [], "checks": [{"stage": "a", "status": "pass"}]}', "checks[0].run must"),
        (document(check(status="passed")), "checks[0].status must be one of proved"),
        (document(check(), check(cases=-1)), "checks[1].cases must be a whole number"),
        (document(check(seconds=float("nan"))), "checks[0].seconds must be"),
        (shard(4), "index is at most its count"),
        (document(inputs={"a": "00"}), "inputs['a'] must be a SHA-256"),
    ],
    ids=range(12),
)
def test_broken_results_are_refused_with_the_place(tmp_path, text, message):
    (tmp_path / "r.json").write_text(text if isinstance(text, str) else json.dumps(text))
    with pytest.raises(InputError, match=rf"r\.json: .*{re.escape(message)}"):
        read_results([tmp_path / "r.json"])


def test_bad_usage(isecheck, tmp_path):
    run = isecheck("report")
    assert (run.status, "out/results.json: no such file" in run.stderr) == (2, True)
    (path,) = stored(tmp_path, document(check()))
    assert isecheck("report", path, "--out", path).status == 2
    assert read_results([path]).status == "pass"


_ANY_STATUS = st.sampled_from(["proved", "pass", "fail", "timeout", "error", "skipped", "bounded"])
_RUNS = st.lists(
    st.builds(
        lambda checks, minute, rtl: document(*checks, minute=minute, rtl=rtl),
        st.lists(st.builds(check, st.sampled_from("ab"), _ANY_STATUS), max_size=3),
        st.integers(0, 2),
        st.sampled_from("xy"),
    ),
    min_size=1,
    max_size=4,
)


@given(documents=_RUNS)
def test_merging_loses_no_failure_and_reads_back(tmp_path_factory, documents):
    folder = tmp_path_factory.mktemp("merge")
    results = merged(folder, *documents)
    failed = {one["name"] for run in documents for one in run["checks"] if one["status"] == "fail"}
    assert {one.name for one in results.checks if one.status == "fail"} == failed
    again = merged(folder, merged_document(results))
    assert (again.status, sorted(statuses(again))) == (results.status, sorted(statuses(results)))


def _places(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(item, dict | list):
            yield from _places(item)


_JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2),
    max_leaves=3,
)


@given(data=st.data())
def test_any_damage_gives_a_report_or_a_clear_refusal(tmp_path_factory, data):
    figures = {"base_cycles": 9, "ise_cycles": 3, "published_ise_cycles": 4, "luts": 50}
    whole = document(
        check(status="fail", counterexample={"expected": "0x01", "actual": "0x03"}, details={"a": "b"}),
        check("kernel", "pass", "bench", algorithm="x", **figures),
        check("mutate", "pass", "mutate", mutants=3, killed=2, equivalent=1, seed=1),
        ises={"mine": described(waivers=[{"finding": "f", "reason": "r"}], rtl=["u.sv"], sail={"s": "t"})},
    )
    container, key = data.draw(st.sampled_from(list(_places(whole))))
    if data.draw(st.booleans()):
        container[key] = data.draw(_JUNK)
    else:
        del container[key]
    folder = tmp_path_factory.mktemp("damage")
    with contextlib.suppress(InputError):
        results = merged(folder, whole)
        write_report(results, folder / "report.html")
        write_chapters(results, folder)
        assert results.status.upper() in parsed((folder / "report.html").read_text()).one("verdict").text
