"""Runs a command's jobs, here or on a cluster, and writes their results wherever the options say."""

import argparse
import dataclasses
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from isecheck.cli.record import ResultFiles
from isecheck.errors import ToolError
from isecheck.flows.describe import describe, pin
from isecheck.records.check import Check, RunStatus, outcome
from isecheck.runtime import progress, toolchain
from isecheck.runtime.jobs import Job, Settings, run_jobs
from isecheck.writers import terminal

__all__ = ["FinishedRun", "execute", "publish", "settings_of"]


@dataclass(frozen=True)
class FinishedRun:
    checks: list[Check]
    # The other keys of the results document.
    about: Mapping[str, Any]


def settings_of(arguments: argparse.Namespace) -> Settings:
    return Settings(arguments.out, arguments.jobs, arguments.timeout, not arguments.no_cache)


def _own_share(
    phases: Sequence[Sequence[Job]], arguments: argparse.Namespace
) -> tuple[Sequence[Sequence[Job]], dict[str, object]]:
    if arguments.shard is None:
        return phases, {}
    from isecheck.runtime.jobs.shards import Shard, plan_digest

    shard = Shard(*arguments.shard)
    numbered = [(number, job) for number, phase in enumerate(phases) for job in phase]
    jobs = [job for _, job in numbered]
    mine = [numbered[index] for index in sorted(shard.share(jobs))]
    if not mine:
        progress.note(f"this shard has none of the {len(jobs)} jobs; merge it with the others all the same")
    shares = [[job for number, job in mine if number == phase] for phase in range(len(phases))]
    return shares, {"shard": {**dataclasses.asdict(shard), "plan": plan_digest(jobs)}}


def _checks(
    phases: Sequence[Sequence[Job]], settings: Settings, show: Callable[[Check], None], scheduler: str | None
) -> tuple[list[Check], dict[str, str]]:
    """The checks, and the versions of any tools that ran elsewhere."""
    if scheduler is None:
        return [check for phase in phases for check in run_jobs(phase, settings, show)], {}
    from isecheck.runtime.jobs.cluster import JOBS_IN_FLIGHT, connect

    with connect(scheduler, settings, lambda job: pin([job])) as cluster:
        settings = dataclasses.replace(settings, workers=JOBS_IN_FLIGHT)
        checks = [check for phase in phases for check in run_jobs(phase, settings, show, cluster.execute)]
        return checks, cluster.tool_versions()


def execute(
    phases: Sequence[Sequence[Job]], settings: Settings, arguments: argparse.Namespace
) -> FinishedRun:
    """Run one list of jobs after the other."""
    record: ResultFiles = arguments.record
    record.begin()
    colour = sys.stdout.isatty() and "NO_COLOR" not in os.environ

    def show(check: Check) -> None:
        record.checks.append(check)
        arguments.display.checks_done += 1
        if not arguments.json:
            print(terminal.check_text(check, settings.out, colour), flush=True)

    phases, about_the_shard = _own_share(phases, arguments)
    pin([job for phase in phases for job in phase])
    checks, remote_tools = _checks(phases, settings, show, arguments.scheduler)
    about = {
        **record.about(),
        "command": ["isecheck", *arguments.argv],
        **about_the_shard,
        **describe([job for phase in phases for job in phase], checks, record.started.timestamp()),
        "tools": dict(sorted((toolchain.used_versions() | remote_tools).items())),
    }
    return FinishedRun(checks, about)


def publish(
    run: FinishedRun,
    arguments: argparse.Namespace,
    more: Sequence[Callable[[], None]] = (),
    status: RunStatus | None = None,
) -> None:
    """Write the results, and then `more`. A file that cannot be written hides no verdict."""
    unwritten = arguments.record.finish(run.checks, run.about, more)
    if not arguments.json:
        print(terminal.summary_text(run.checks, run.about["seconds"]))
    if unwritten and (status or outcome(run.checks)) is not RunStatus.FAIL:
        raise ToolError("; ".join(unwritten))
    for cause in unwritten:
        print(f"error: {cause}", file=sys.stderr)
