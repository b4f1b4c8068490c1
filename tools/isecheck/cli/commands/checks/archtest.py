"""`isecheck archtest`: architectural tests on the core."""

import argparse
from pathlib import Path

from isecheck.cli.checking import (
    add_check_options,
    add_ises_argument,
    add_rtl_options,
    exit_status,
    named_ises,
    run_checks,
)
from isecheck.cli.platform import add_platform_options, chosen_platform
from isecheck.runtime.jobs import Job
from isecheck.stages.archtest import ArchtestJob, CoreChoice, OfficialJob

__all__ = ["add_arguments", "run"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_ises_argument(parser)
    add("--together", action="store_true", help="put all the named ISEs into one core")
    add("--official", type=Path, metavar="CHECKOUT", help="run the tests of this riscv-arch-test instead")
    add_platform_options(parser)
    add_rtl_options(parser)
    add_check_options(parser)


def run(arguments: argparse.Namespace) -> int:
    ises = named_ises(arguments.ises, arguments, parts=not arguments.together)
    groups = [tuple(ises)] if arguments.together else [(ise,) for ise in ises]
    platform = chosen_platform(arguments)
    choices = [CoreChoice(group, platform.rocc, simulator=platform.simulator) for group in groups]
    jobs: list[Job]
    if arguments.official:
        jobs = [OfficialJob(choice, arguments.official) for choice in choices]
    else:
        jobs = [ArchtestJob(ise, choice) for choice in choices for ise in choice.ises]
    return exit_status(run_checks(jobs, arguments))
