"""A job that names the jobs that it needs."""

import time
from dataclasses import dataclass, field, replace

from isecheck.flows.nightly.apart import Apart
from isecheck.records.check import Check, Status
from isecheck.runtime.jobs import Job, Settings, run_jobs
from isecheck.runtime.jobs.verdicts import execute


@dataclass(frozen=True)
class Step(Job):
    """It passes if it is right and all that it needs has passed."""

    name: str
    first: tuple[Job, ...] = ()
    is_right: bool = field(default=True, compare=False)
    in_two_parts: bool = False
    seen: tuple[Check, ...] = ()
    runs: list[str] = field(default_factory=list)

    def expected_checks(self):
        return [Check("prove", self.name, files={"proof": self.name})]

    def needs(self):
        return self.first

    def given(self, results):
        return replace(self, first=(), seen=tuple(check for checks in results for check in checks))

    def run(self, settings):
        if self.in_two_parts:
            return [replace(self, in_two_parts=False)]
        self.runs.append(self.name)
        status = Status.PASS if self.is_right and all(check.passed for check in self.seen) else Status.FAIL
        summary = " ".join(check.files["proof"] for check in self.seen)
        return [check.verdict(status, summary) for check in self.expected_checks()]


def verdicts(jobs, settings):
    shown = []
    checks = run_jobs(jobs, settings, shown.append)
    assert sorted(check.name for check in shown) == sorted(check.name for check in checks)
    return [(check.name, check.status, check.summary) for check in checks]


def test_a_needed_job_ends_first_runs_once_and_is_not_reported(tmp_path):
    base = Step("base", in_two_parts=True)
    jobs = [Step("top", (Step("middle", (base,)), base)), Step("other", (base,))]
    assert verdicts(jobs, Settings(tmp_path)) == [("top", "pass", "middle base"), ("other", "pass", "base")]
    assert base.runs == ["base"]


def test_jobs_that_only_compare_equal_are_not_taken_for_one(tmp_path):
    right, wrong = Step("unit"), Step("unit", is_right=False)
    assert right == wrong
    found = verdicts([Step("a", (right,)), Step("b", (wrong,))], Settings(tmp_path, workers=2))
    assert found == [("a", "pass", "unit"), ("b", "fail", "unit")]


def test_a_job_that_still_waits_when_the_budget_ends_has_timed_out(tmp_path):
    found = verdicts([Step("top", (Step("base"),))], Settings(tmp_path, deadline=time.monotonic()))
    assert found == [("top", "timeout", "not run: the time budget ran out")]


def test_a_job_never_runs_without_what_it_needs(tmp_path):
    (check,) = execute(Step("top", (Step("base", is_right=False),)), Settings(tmp_path))
    assert check.status is Status.ERROR


def test_a_job_in_a_subfolder_sees_its_needs_unfiltered_and_under_their_own_names(tmp_path):
    top = Step("top", (Step("base", is_right=False),))
    assert verdicts([Apart(top, "in-core", "x/")], Settings(tmp_path)) == [("x/top", "fail", "base")]
