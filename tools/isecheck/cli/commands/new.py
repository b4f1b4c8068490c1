"""isecheck new"""

import argparse
import shlex
from pathlib import Path

from isecheck.errors import InputError
from isecheck.flows.new import write_ise

__all__ = ["add_arguments", "run"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="a new or empty folder, whose last part names the ISE")
    parser.add_argument("--stateful", action="store_true", help="start from an ISE with a state register")


def run(arguments: argparse.Namespace) -> int:
    if not arguments.name.strip():
        raise InputError("NAME is empty")
    folder = Path(arguments.name)
    for path in write_ise(folder, arguments.stateful):
        print(path)
    # A leading hyphen would be taken for an option.
    argument = f"./{folder}" if str(folder).startswith("-") else str(folder)
    print(f"next: {shlex.join(['isecheck', 'verify', argument])}")
    return 0
