"""isecheck replay ISE FILE"""

import argparse
from pathlib import Path

from isecheck.backends import sail
from isecheck.cli.checking import add_check_options, add_rtl_options, exit_status, named_ises, run_checks
from isecheck.errors import InputError
from isecheck.readers.text import existing_file
from isecheck.readers.vectors import MAX_BYTES, read_vectors
from isecheck.stages.replay import TARGETS, ReplayJob

__all__ = ["add_arguments", "run"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ise", metavar="ISE", help="a built-in name, or a folder with a manifest")
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="CSV with the columns mnemonic, imm, insn, rs1, rs2 and rd"
    )
    parser.add_argument("--on", choices=TARGETS, default="sail", help="what runs the rows (default: sail)")
    add_rtl_options(parser)
    add_check_options(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.on == "sail" and (arguments.rtl or arguments.top):
        raise InputError("--rtl and --top have no effect on the Sail; add --on rtl or --on core")
    (ise,) = named_ises([arguments.ise], arguments, parts=False)
    # A missing or oversized file must not wait for the Sail to be built.
    existing_file(arguments.file, MAX_BYTES)
    rows = read_vectors(arguments.file, sail.table(ise), ise.name)
    return exit_status(run_checks([ReplayJob(ise, arguments.file, tuple(rows), arguments.on)], arguments))
