"""isecheck equiv"""

import argparse

from isecheck.cli.builds import add_build_options, add_drop_in_options, add_selection, narrowed, targets_of
from isecheck.cli.checking import add_check_options, add_rtl_options, exit_status, run_checks
from isecheck.stages.equiv import EquivJob

__all__ = ["add_arguments", "run"]

_LONGEST = 4096


def _length(text: str) -> int:
    if not text.isdecimal() or int(text) > _LONGEST:
        raise argparse.ArgumentTypeError(f'must be from 0 to {_LONGEST}, not "{text}"')
    return int(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_selection(parser)
    about = "also prove whole algorithms at N bytes; may repeat"
    parser.add_argument("--length", type=_length, action="append", default=[], metavar="N", help=about)
    add_build_options(parser)
    add_drop_in_options(parser)
    add_rtl_options(parser)
    add_check_options(parser)
    parser.set_defaults(rocc=False, simulator=None)


def run(arguments: argparse.Namespace) -> int:
    lengths = tuple(sorted(set(arguments.length)))
    jobs = [EquivJob(target, lengths=lengths) for target in targets_of(arguments, arguments.algorithms)]
    return exit_status(run_checks(narrowed(jobs, arguments.check), arguments))
