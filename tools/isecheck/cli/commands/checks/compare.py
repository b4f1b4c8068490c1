"""isecheck compare ISE ISE"""

import argparse

from isecheck.cli.checking import add_check_options, exit_status, run_checks
from isecheck.errors import InputError
from isecheck.readers.manifest import load_ise
from isecheck.stages.compare import CompareJob

__all__ = ["add_arguments", "run"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("first", metavar="ISE", help="a built-in name, or a folder with a manifest")
    parser.add_argument("second", metavar="ISE", help="the one to compare it with; neither needs RTL")
    add_check_options(parser)


def run(arguments: argparse.Namespace) -> int:
    first, second = load_ise(arguments.first), load_ise(arguments.second)
    if first.xlen != second.xlen:
        raise InputError(
            f"{first.argument} is for RV{first.xlen} and {second.argument} for RV{second.xlen}, "
            'so they cannot be compared; give both manifests the same "xlen"'
        )
    return exit_status(run_checks([CompareJob(first, second)], arguments))
