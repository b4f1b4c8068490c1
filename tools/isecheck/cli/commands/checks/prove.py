"""isecheck prove"""

import argparse

from isecheck.cli.checking import (
    add_check_options,
    add_ises_argument,
    add_rtl_options,
    exit_status,
    named_ises,
    positive_integer,
    run_checks,
)
from isecheck.errors import InputError
from isecheck.flows import prove, prove_core
from isecheck.stages.prove.rocc import AdapterJob
from isecheck.stages.prove_core.folder import MAX_DEPTH

__all__ = ["add_arguments", "run"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_ises_argument(parser)
    parser.add_argument("--rocc", action="store_true", help="also prove the RoCC adapter for each unit")
    parser.add_argument(
        "--core", choices=prove_core.FORMAL_CORES, help="also check each unit inside this core"
    )
    parser.add_argument(
        "--depth",
        type=positive_integer,
        metavar="N",
        help="make --core a bounded check of N cycles after reset",
    )
    add_rtl_options(parser)
    add_check_options(parser)


def run(arguments: argparse.Namespace) -> int:
    core, depth = arguments.core, arguments.depth
    if depth and not core:
        raise InputError("--depth needs --core: the proof of a unit alone has no bound")
    if depth and depth > MAX_DEPTH:
        raise InputError(f"--depth is at most {MAX_DEPTH}")
    ises = named_ises(arguments.ises, arguments)
    jobs = [
        job
        for ise in ises
        for job in (prove_core.jobs_for(ise, core, depth) if core else prove.jobs_for(ise))
    ]
    jobs += [AdapterJob(ise) for ise in ises if arguments.rocc]
    return exit_status(run_checks(jobs, arguments))
