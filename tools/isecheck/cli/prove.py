"""isecheck prove"""

import argparse

from isecheck.cli.checking import add_check_options, add_rtl_options, exit_status, named_ises, run_checks
from isecheck.stages import prove

__all__ = ["add_arguments", "run"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ises", nargs="*", metavar="ISE", help="a built-in name or a folder (default: all)")
    add_rtl_options(parser)
    add_check_options(parser)


def run(arguments: argparse.Namespace) -> int:
    jobs = [job for ise in named_ises(arguments.ises, arguments) for job in prove.jobs_for(ise)]
    return exit_status(run_checks(jobs, arguments))
