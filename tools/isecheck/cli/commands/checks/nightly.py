"""isecheck nightly"""

import argparse
import dataclasses
import secrets
import time
from collections.abc import Sequence
from pathlib import Path

from isecheck.cli.checking import add_check_options, named_ises, positive_seconds
from isecheck.cli.out_folder import make_writable, writing
from isecheck.cli.record import REPORT, RESULTS, SUMMARY
from isecheck.cli.running import FinishedRun, execute, publish, settings_of
from isecheck.errors import InputError, ToolError
from isecheck.flows.nightly import changes, keep_cases, nightly_jobs, status_of_changes
from isecheck.readers.results import read_results
from isecheck.records.check import RunStatus, outcome
from isecheck.records.results import Change
from isecheck.writers import markdown, terminal
from isecheck.writers.report import write_report

__all__ = ["add_arguments", "run"]

# GitHub ends a job after six hours.
_DEFAULT_BUDGET = 5 * 3600.0
# Yosys takes a C int.
_SEEDS = range(2**31)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("ises", nargs="*", metavar="ISE", help="a built-in name or a folder (default: all)")
    add(
        "--budget",
        type=positive_seconds,
        default=_DEFAULT_BUDGET,
        metavar="SECONDS",
        help=f"the time for the whole run (default: {_DEFAULT_BUDGET:.0f})",
    )
    add("--baseline", type=Path, metavar="RESULTS", help="an earlier run's results.json, or its folder")
    add(
        "--exit-by-changes",
        action="store_true",
        help="let the exit status excuse the failures that the baseline lists",
    )
    add("--seed", type=int, metavar="N", help="chooses fuzz cases and mutants (default: a new one)")
    add("--corpus", type=Path, metavar="DIR", help="keeps failing fuzz cases (default: corpus, under --out)")
    add_check_options(parser)


def _seed(arguments: argparse.Namespace) -> int:
    if arguments.seed is None and arguments.shard:
        raise InputError("--shard needs --seed here, so that all shards split the same jobs")
    seed: int = secrets.choice(_SEEDS) if arguments.seed is None else arguments.seed
    if seed not in _SEEDS:
        raise InputError(f"--seed: must be from 0 to {_SEEDS[-1]}")
    return seed


def _publish(
    done: FinishedRun,
    changed: Sequence[Change] | None,
    status: RunStatus,
    corpus: Path,
    arguments: argparse.Namespace,
) -> None:
    out = arguments.out

    def cases() -> None:
        try:
            keep_cases(done.checks, out, corpus)
        except OSError as error:
            raise ToolError(f"cannot add to {corpus}: {error.strerror}") from error

    def summary() -> None:
        arguments.record.write(SUMMARY, markdown.summary(done.checks, done.about, changed))

    def report() -> None:
        if (out / RESULTS).is_file():
            with writing(out / REPORT):
                write_report(read_results([out / RESULTS]), out / REPORT)

    if changed and not arguments.json:
        print(terminal.columns([[c.kind.upper(), c.check, f"{c.before} -> {c.after}"] for c in changed]))
    publish(done, arguments, [cases, summary, report], status)
    if arguments.exit_by_changes and not arguments.json:
        print(f"Against the baseline: {status.upper()}")


def run(arguments: argparse.Namespace) -> int:
    deadline, seed, out = time.monotonic() + arguments.budget, _seed(arguments), arguments.out
    if arguments.exit_by_changes and not arguments.baseline:
        raise InputError("--exit-by-changes needs --baseline")
    # It may be in the output folder, so it is read before anything is cleared.
    baseline = read_results([arguments.baseline]).verdicts if arguments.baseline else None
    arguments.record.begin()
    ises = named_ises(arguments.ises, arguments)
    corpus = arguments.corpus or out / "corpus"
    if arguments.seed is None:
        arguments.argv = [*arguments.argv, "--seed", str(seed)]
    settings = dataclasses.replace(settings_of(arguments), deadline=deadline, in_order=True, keep_going=True)
    make_writable(corpus, "--corpus")
    done = execute([nightly_jobs(ises, seed, corpus)], settings, arguments)
    about = {**done.about, "seed": seed, "budget": arguments.budget}
    changed = None if baseline is None else changes(baseline, done.checks, whole=not arguments.shard)
    if changed is not None:
        about["changes"] = [dataclasses.asdict(change) for change in changed]
    status = outcome(done.checks)
    if arguments.exit_by_changes:
        status = about["status_of_changes"] = status_of_changes(baseline or (), done.checks, changed or ())
    _publish(FinishedRun(done.checks, about), changed, status, corpus, arguments)
    return status.exit_status
