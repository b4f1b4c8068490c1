"""The nightly run: its budget, its saved cases, its comparison and its summary."""

import json
from dataclasses import dataclass
from html.parser import HTMLParser

import pytest
from faulty_tools import HANG, assert_all_gone, background, own_cache, wrapped
from hypothesis import example, given
from hypothesis import strategies as st
from junitparser import JUnitXml
from markdown_it import MarkdownIt
from users_kernels import own_algorithm, replace_once

from isecheck.backends.software.tag_sweep import borrows
from isecheck.cli.commands.checks import nightly as command
from isecheck.cli.main import main
from isecheck.flows.nightly import changes, keep_cases, nightly_jobs, status_of_changes
from isecheck.flows.nightly.corpus import saved_jobs
from isecheck.readers.manifest import builtin_names, load_ise
from isecheck.records.check import Check, Status
from isecheck.records.results import Change, ChangeKind
from isecheck.runtime.jobs import Job, Settings, run_jobs
from isecheck.stages import fuzz
from isecheck.writers.markdown import summary

STAGES = {"prove", "kat", "archtest", "fuzz", "equiv", "bench", "mutate"}
ABOUT = {"started": "today", "seconds": 1, "budget": 2, "seed": 3}


@dataclass(frozen=True)
class Decided(Job):
    checks: tuple[Check, ...]

    def expected_checks(self):
        return self.checks

    def run(self, settings):
        return self.checks


def check(status, seconds=1, assumptions=(), **data):
    return Check(
        "prove", "op", "mine", status=Status(status), seconds=seconds, assumptions=assumptions, data=data
    )


@pytest.mark.parametrize(
    ("before", "after", "kinds"),
    [
        (check("proved"), check("proved"), []),
        (check("fail"), check("fail"), []),
        (check("timeout"), check("proved", seconds=99), []),
        (check("proved"), check("fail"), ["new failure"]),
        (None, check("fail"), ["new failure"]),
        (check("fail", wrong=2), check("fail", wrong=3), ["new failure"]),
        (check("fail", wrong=3), check("fail", wrong=2), []),
        (check("fail", findings=[{"cause": "a"}]), check("fail", findings=[{"cause": "b"}]), ["new failure"]),
        *((check("proved"), check(s), ["lost proof"]) for s in ("pass", "bounded", "timeout", "skipped")),
        (check("proved"), check("proved", assumptions=("a filter",)), ["lost proof"]),
        (check("bounded", depth=12), check("bounded", depth=10), ["lost proof"]),
        (check("pass"), check("error"), ["lost verdict"]),
        (check("fail"), check("skipped"), ["lost verdict"]),
        (check("fail"), check("proved"), ["fixed"]),
        (check("proved"), None, ["vanished"]),
        (check("proved", seconds=1), check("proved", seconds=4), []),
        (check("proved", seconds=10), check("proved", seconds=21), ["slower proof"]),
        (
            check("pass", ise_cycles=9, base_cycles=9),
            check("pass", ise_cycles=10, base_cycles=8),
            ["more cycles"],
        ),
    ],
)
def test_changes(before, after, kinds):
    assert [c.kind for c in changes([before] if before else [], [after] if after else [])] == kinds


@pytest.mark.parametrize(
    ("before", "after", "status"),
    [
        (check("fail"), check("fail"), 0),
        (check("timeout"), check("timeout"), 0),
        (check("fail"), check("proved"), 0),
        (check("proved"), check("fail"), 1),
        (check("timeout"), check("fail"), 1),
        (None, check("fail"), 1),
        (None, check("error"), 3),
        (check("timeout"), check("error"), 3),
        (check("fail"), check("timeout"), 3),
        (check("proved"), check("skipped"), 3),
        (check("proved"), None, 3),
        (check("timeout", not_run=True), check("timeout", not_run=True), 3),
    ],
)
def test_a_known_failure_is_excused_and_hides_nothing(before, after, status):
    known = Check("kat", "known", status=Status.FAIL)
    baseline, checks = ([known, one] if one else [known] for one in (before, after))
    assert status_of_changes(baseline, checks, changes(baseline, checks)).exit_status == status


def test_a_night_without_any_verdict_is_never_excused():
    assert status_of_changes([check("error")], [check("error")], []).exit_status == 3


@pytest.mark.parametrize(("now", "status"), [("pass", 0), ("fail", 1)])
def test_the_exit_status_follows_the_changes_on_request(tmp_path, monkeypatch, capsys, now, status):
    def night(second, *options):
        checks = [Check("kat", "known", status=Status.FAIL), Check("kat", "second", status=Status(second))]
        monkeypatch.setattr(command, "nightly_jobs", lambda *_: [Decided(tuple(checks))])
        return main(["nightly", "xoodyak", *options])

    monkeypatch.chdir(tmp_path)
    assert night("pass", "--out", "known") == night("pass", "--baseline", "known") == 1
    assert night(now, "--baseline", "known", "--exit-by-changes") == status
    assert f"Against the baseline: {now.upper()}" in capsys.readouterr().out
    document = json.loads((tmp_path / "out/results.json").read_text())
    assert (document["status"], document["status_of_changes"]) == ("fail", now)


def test_a_shard_does_not_miss_the_checks_of_others():
    assert changes([check("proved")], [], whole=False) == []


def tags(markdown):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append(tag)
    parser.feed(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown))
    return found


@given(st.text("`*_<>[]()|\\#&!~ \n\x1bab").map(lambda text: f"{text}a"))
@example("` <img src=x> ``\n\n# [a](b) | *c*")
def test_users_text_stays_text_in_the_summary(text):
    def page(name):
        failed = Check(
            "prove", name, name, None, Status.FAIL, name, details={"rerun": name}, assumptions=(name,)
        )
        return summary([failed], ABOUT, [Change(ChangeKind.NEW_FAILURE, name, name, name)])

    assert tags(page(text)) == tags(page("plain"))


def test_the_plan_has_every_stage_with_proofs_first_and_whole_files(tmp_path):
    jobs = nightly_jobs([load_ise(name) for name in builtin_names()], 77, tmp_path)
    jobs = [getattr(job, "job", job) for job in jobs]
    stages = list(dict.fromkeys(type(job).__module__.split(".")[2] for job in jobs))
    assert set(stages[:2]) == {"prove", "properties"}
    assert stages[2:] == [
        "kat",
        "cosimulation",
        "archtest",
        "fuzz",
        "equiv",
        "bench",
        "mutate",
        "prove_core",
    ]
    sampled = [job.target for job in jobs if getattr(job, "sample", None)]
    assert sampled
    assert all(borrows(target.implementation, target.ise) for target in sampled)
    assert {job.seed for job in jobs if hasattr(job, "seed")} == {77}


def test_the_ises_take_turns_and_lose_no_job(tmp_path):
    def fuzzed(*names):
        jobs = nightly_jobs([load_ise(name) for name in names], 1, tmp_path)
        return [job.target.ise_name for job in jobs if type(job).__name__ == "FuzzJob"]

    both = fuzzed("ascon", "xoodyak")
    assert set(both[:2]) == set(both[2:4]) == {"ascon", "xoodyak"}
    assert sorted(both) == fuzzed("ascon") + fuzzed("xoodyak")


def test_what_the_budget_cuts_off_is_shown_and_is_no_pass(isecheck, tmp_path, tmp_path_factory):
    env = own_cache(tmp_path / "cache", tmp_path_factory)
    assert isecheck("prove", "xoodyak", env=env).status == 0
    env |= {**wrapped(tmp_path, "bitwuzla"), "FAULT": HANG, "HANGING": tmp_path / "hanging"}
    arguments = ("nightly", "xoodyak", "-j1", "--budget", 5, "--baseline", "out", "--json")
    with background(tmp_path, *arguments, env=env) as run:
        document = json.loads(run.communicate()[0])
        assert_all_gone(run)
    checks, out = document["checks"], tmp_path / "out"
    assert (run.returncode, document["status"]) == (3, "inconclusive")
    assert {(check["status"], check["not_run"]) for check in checks} == {("timeout", True)}
    assert {check["stage"] for check in checks} == STAGES
    assert [(c["kind"], c["after"]) for c in document["changes"]] == [("lost proof", "not run")] * 2
    assert document["command"][-2:] == ["--seed", str(document["seed"])]
    assert JUnitXml.fromfile(str(out / "junit.xml")).errors == len(checks)
    assert "**lost proof** ` xoodyak prove decode `" in (out / "summary.md").read_text()
    assert "xoodyak.xorrol" in (out / "report.html").read_text()


def test_a_failing_case_is_kept_and_runs_until_and_after_it_is_fixed(tmp_path):
    folder, corpus = own_algorithm(tmp_path / "mine", LANE=1), tmp_path / "corpus"
    settings = Settings(tmp_path / "out")

    def saved():
        return run_jobs(saved_jobs(load_ise(str(folder)), corpus), settings)

    jobs = [job for job in fuzz.jobs_for(load_ise(str(folder)), 5, 2) if job.target.algorithm.name == "sigma"]
    keep_cases(run_jobs(jobs, settings), settings.out, corpus)
    failed = saved()
    assert {check.status for check in failed} == {Status.FAIL}
    assert all(check.name.startswith("saved/") for check in failed)
    replace_once(folder / "kernels.toml", "LANE = 1", "LANE = 0")
    (corpus / "mine" / "torn.json").write_text('{"version": 1, "ca')
    assert [check.status for check in saved()] == [Status.PASS] * len(failed) + [Status.ERROR]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--baseline", "none.json"], "no such file"),
        (["--exit-by-changes"], "needs --baseline"),
        (["--shard", "1/2"], "needs --seed"),
        (["--budget", "0"], "above 0"),
    ],
)
def test_bad_options_are_refused_at_once(isecheck, options, said):
    run = isecheck("nightly", "xoodyak", *options)
    assert (run.status, said in run.stderr) == (2, True)


@pytest.mark.nightly
def test_a_whole_night_passes(isecheck, tmp_path):
    run = isecheck("nightly", "xoodyak", "--json")
    assert run.status == 0
    checks = [Check.from_json(check) for check in run.checks]
    assert len({check.identity for check in checks}) == len(checks)
    assert all((tmp_path / "out" / file).exists() for check in checks for file in check.files.values())
    assert {check.stage for check in checks} == STAGES
