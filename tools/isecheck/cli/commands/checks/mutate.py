"""isecheck mutate"""

import argparse

from isecheck.cli.checking import (
    add_check_options,
    add_rtl_options,
    exit_status,
    named_ises,
    positive_integer,
    run_checks,
)
from isecheck.errors import InputError
from isecheck.flows.mutate import DEFAULT_MUTANTS, DEFAULT_SEED, MutateJob

__all__ = ["add_arguments", "run"]

_MAX_MUTANTS = 2000
# Yosys takes a C int.
_SEEDS = range(2**31)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("ises", nargs="*", metavar="ISE", help="a built-in name or a folder (default: all)")
    add(
        "--mutants",
        type=positive_integer,
        default=DEFAULT_MUTANTS,
        metavar="N",
        help=f"faults to plant in each unit (default: {DEFAULT_MUTANTS}; at most {_MAX_MUTANTS})",
    )
    add(
        "--seed",
        type=int,
        default=DEFAULT_SEED,
        metavar="N",
        help=f"chooses the faults (default: {DEFAULT_SEED})",
    )
    add_rtl_options(parser)
    add_check_options(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.mutants > _MAX_MUTANTS:
        raise InputError(f"--mutants: the limit is {_MAX_MUTANTS}; for more, run again with another --seed")
    if arguments.seed not in _SEEDS:
        raise InputError(f"--seed: must be from 0 to {_SEEDS[-1]}")
    jobs = [
        MutateJob(ise, arguments.mutants, arguments.seed) for ise in named_ises(arguments.ises, arguments)
    ]
    return exit_status(run_checks(jobs, arguments))
