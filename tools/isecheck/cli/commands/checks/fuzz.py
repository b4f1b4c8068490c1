"""isecheck fuzz"""

import argparse
from dataclasses import replace
from pathlib import Path

from isecheck.cli.builds import add_build_options, add_drop_in_options, targets_of
from isecheck.cli.checking import (
    add_check_options,
    add_rtl_options,
    exit_status,
    positive_integer,
    run_checks,
)
from isecheck.cli.platform import add_platform_options
from isecheck.errors import InputError, suggestion
from isecheck.readers.case import read_case, saved_names
from isecheck.stages.fuzz import DEFAULT_SEED, FuzzJob

__all__ = ["add_arguments", "run"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("algorithms", nargs="*", metavar="ALGORITHM", help="default: all, or all of the ISE")
    add("--ise", metavar="ISE", help='only the implementations for this ISE, or a base one such as "base"')
    add("--seed", type=int, metavar="N", help=f"chooses the cases (default: {DEFAULT_SEED})")
    add("--cases", type=positive_integer, metavar="N", help="for each check (default: chosen by their cost)")
    add("--check", action="append", default=[], metavar="NAME", help="only this check; may repeat")
    add("--case", type=Path, metavar="FILE", help="run only this saved case")
    add_build_options(parser)
    add_drop_in_options(parser)
    add_platform_options(parser)
    add_rtl_options(parser)
    add_check_options(parser)


def _saved_jobs(arguments: argparse.Namespace) -> list[FuzzJob]:
    if arguments.seed is not None or arguments.cases or arguments.check:
        raise InputError("--case runs one saved case, so it takes none of --seed, --cases and --check")
    algorithm, name = saved_names(arguments.case)
    targets = targets_of(arguments, arguments.algorithms or [algorithm])
    targets = [target for target in targets if target.implementation.name == name] or targets
    return [FuzzJob(t, saved=(read_case(arguments.case, t.algorithm), arguments.case)) for t in targets]


def _narrowed(jobs: list[FuzzJob], names: list[str]) -> list[FuzzJob]:
    offered = list(dict.fromkeys(name for job in jobs for name in job.offered()))
    for name in names:
        if name not in offered:
            hint = suggestion(name, offered) or f"; there are {', '.join(offered)}"
            raise InputError(f'--check: nothing that was named has the check "{name}"{hint}')
    return [job for job in (replace(job, only=tuple(names)) for job in jobs) if job.offered()]


def run(arguments: argparse.Namespace) -> int:
    if arguments.case:
        jobs = _saved_jobs(arguments)
    else:
        seed = DEFAULT_SEED if arguments.seed is None else arguments.seed
        jobs = [
            FuzzJob(target, seed, arguments.cases) for target in targets_of(arguments, arguments.algorithms)
        ]
        jobs = _narrowed(jobs, arguments.check) if arguments.check else jobs
    return exit_status(run_checks(jobs, arguments))
