"""isecheck fuzz"""

import argparse
from pathlib import Path

from isecheck.cli.builds import add_build_options, add_drop_in_options, add_selection, narrowed, targets_of
from isecheck.cli.checking import (
    add_check_options,
    add_rtl_options,
    exit_status,
    positive_integer,
    run_checks,
)
from isecheck.cli.platform import add_platform_options
from isecheck.errors import InputError
from isecheck.readers.case import read_case, saved_names
from isecheck.stages.fuzz import DEFAULT_SEED, FuzzJob

__all__ = ["add_arguments", "run"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_selection(parser)
    add("--seed", type=int, metavar="N", help=f"chooses the cases (default: {DEFAULT_SEED})")
    add("--cases", type=positive_integer, metavar="N", help="for each check (default: chosen by their cost)")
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


def run(arguments: argparse.Namespace) -> int:
    if arguments.case:
        jobs = _saved_jobs(arguments)
    else:
        seed = DEFAULT_SEED if arguments.seed is None else arguments.seed
        jobs = [
            FuzzJob(target, seed, arguments.cases) for target in targets_of(arguments, arguments.algorithms)
        ]
        jobs = narrowed(jobs, arguments.check)
    return exit_status(run_checks(jobs, arguments))
