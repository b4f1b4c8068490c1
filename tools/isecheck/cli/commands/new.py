"""isecheck new"""

import argparse
import shlex
from pathlib import Path

from isecheck.errors import InputError
from isecheck.flows.new import write_for_rtl, write_ise

__all__ = ["add_arguments", "run"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="a new or empty folder, whose last part names the ISE")
    start = parser.add_mutually_exclusive_group()
    start.add_argument("--stateful", action="store_true", help="start from an ISE with a state register")
    start.add_argument(
        "--rtl",
        type=Path,
        nargs="+",
        action="extend",
        metavar="FILE",
        help="start from your RTL or file list: guess a manifest from its ports, and write a Sail skeleton",
    )
    parser.add_argument("--top", metavar="MODULE", help="with --rtl: your top module")


def run(arguments: argparse.Namespace) -> int:
    if not arguments.name.strip():
        raise InputError("NAME is empty")
    folder = Path(arguments.name)
    # A leading hyphen would be taken for an option.
    argument = shlex.quote(f"./{folder}" if str(folder).startswith("-") else str(folder))
    if arguments.rtl:
        paths, interface = write_for_rtl(folder, arguments.rtl, arguments.top)
        print(*paths, f"interface: {interface} (guessed)", sep="\n")
        print(f'next: see to each "guessed" and "to do" in these files, and run: isecheck prove {argument}')
        return 0
    if arguments.top:
        raise InputError("--top has no effect without --rtl")
    print(*write_ise(folder, arguments.stateful), f"next: isecheck verify {argument}", sep="\n")
    return 0
