"""A job that splits into others is cached as a whole, if it says that its inputs cover them."""

from dataclasses import dataclass

import pytest

from isecheck.records.check import Check, Status
from isecheck.runtime.jobs import Job, Settings, run_jobs

RAN, FAILING = [], set()


@dataclass(frozen=True)
class Part(Job):
    """The part "b" splits again, and "c" waits for another job."""

    name: str
    waits: bool = False

    def expected_checks(self):
        return [Check("prove", self.name)]

    def needs(self):
        return [Part("needed")] if self.waits else []

    def given(self, results):
        return Part(self.name)

    def run(self, settings):
        RAN.append(self.name)
        if self.name == "b":
            return [Part("b1"), Part("b2")]
        (settings.out / "whole" / self.name).write_text("evidence")
        return [Check("prove", self.name, status=Status.FAIL if self.name in FAILING else Status.PROVED)]


@dataclass(frozen=True)
class Loose(Job):
    source: str

    def expected_checks(self):
        return []

    def inputs(self):
        return self.source

    def folder(self):
        return "whole"

    def run(self, settings):
        RAN.append("whole")
        (settings.out / "whole").mkdir(exist_ok=True)
        return [Part("a"), Check("prove", "own", status=Status.PROVED), Part("b"), Part("c", waits=True)]


class Covering(Loose):
    covers_follow_ups = True


@pytest.fixture
def run(tmp_path, monkeypatch):
    def run(job, failing=(), **settings):
        RAN.clear()
        FAILING.clear()
        FAILING.update(failing)
        checks = run_jobs([job], Settings(tmp_path / f"out{len(list(tmp_path.iterdir()))}", 2, **settings))
        assert [check.name for check in checks] == ["a", "own", "b1", "b2", "c"]
        return checks

    monkeypatch.setenv("ISECHECK_CACHE", str(tmp_path / "cache"))
    return run


def test_a_second_run_repeats_nothing_and_has_all_the_evidence(run, tmp_path):
    run(Covering("one"))
    assert all(check.cached for check in run(Covering("one"))) and RAN == []
    assert len(list(tmp_path.glob("out*/whole/b2"))) == 2
    run(Covering("two"))
    assert "whole" in RAN


def test_a_failed_part_keeps_the_whole_out_of_the_cache_and_withdraws_it(run):
    run(Covering("one"), failing=["b2"])
    assert run(Covering("one"), failing=["b2"])[3].status is Status.FAIL
    run(Covering("one"))
    run(Covering("one"), failing=["a"], use_cache=False)
    assert run(Covering("one"), failing=["a"])[0].status is Status.FAIL


def test_other_jobs_split_anew(run):
    run(Loose("one"))
    run(Loose("one"))
    assert "whole" in RAN
