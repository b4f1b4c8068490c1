"""isecheck kat ALGORITHM"""

import argparse
import sys
from pathlib import Path

from isecheck.cli.builds import add_build_options, add_drop_in_options, targets_of
from isecheck.cli.checking import (
    add_check_options,
    add_rtl_options,
    exit_status,
    positive_integer,
    run_checks,
)
from isecheck.cli.platform import add_platform_options
from isecheck.errors import InputError
from isecheck.readers.algorithm import algorithm_names, load_algorithm, named_ise, select
from isecheck.readers.known_answers import read_known_answers
from isecheck.records.algorithm import Algorithm, Target
from isecheck.stages.kat import KatJob

__all__ = ["add_arguments", "run"]

_Subject = tuple[Algorithm, tuple[str, ...], Target | None]
_FOR_THE_CORE = ("impl", "waive", "max-cycles", "compiler", "opt", "isa")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("algorithms", nargs="*", metavar="ALGORITHM", help="a built-in name or a folder (default: all)")
    add(
        "--file",
        type=Path,
        help="NIST LWC or CAVP text, Wycheproof JSON or ACVP JSON (default: generate NIST's file)",
    )
    add("--on", choices=["ref", "core"], help="the reference C, or the core (default: ref, but for --impl)")
    add("--ise", help='an ISE, or "base" (default: every implementation of the algorithm)')
    add("--sample", type=positive_integer, metavar="N", help="on the core, only N evenly spread records")
    add_build_options(parser)
    add_drop_in_options(parser)
    add_platform_options(parser)
    add_rtl_options(parser)
    add_check_options(parser)


def _references(names: list[str], ise_argument: str | None) -> list[_Subject]:
    ise = None
    if ise_argument is not None:
        ise = named_ise(ise_argument)
        names = names or [target.algorithm.name for target in select([], ise_argument)]
        print("note: this checks the reference C; add --on core to run on the ISE", file=sys.stderr)
    where = ("--ise", ise.argument) if ise else ()
    named = {name: load_algorithm(name, ise) for name in names or algorithm_names()}
    return list({one.name: (one, (name, *where), None) for name, one in named.items()}.values())


def run(arguments: argparse.Namespace) -> int:
    names = arguments.algorithms
    if arguments.file and len(names) != 1:
        raise InputError("--file needs exactly one ALGORITHM")
    subjects: list[_Subject]
    if arguments.on == "core" or (arguments.impl and not arguments.on):
        subjects = [(target.algorithm, target.arguments, target) for target in targets_of(arguments, names)]
    elif named := [flag for flag in _FOR_THE_CORE if getattr(arguments, flag.replace("-", "_"))]:
        raise InputError(f"--{named[0]} has no effect on the reference C; give --on core")
    elif arguments.rocc or arguments.simulator:
        raise InputError("--rocc and --simulator have no effect on the reference C; add --on core")
    elif arguments.rtl or arguments.top or arguments.sample:
        raise InputError("--rtl, --top and --sample have no effect on the reference C; add --on core")
    else:
        subjects = _references(names, arguments.ise)

    file = None
    if arguments.file:
        file = (arguments.file, read_known_answers(arguments.file, subjects[0][0]))
    jobs = [KatJob(*subject, file=file, sample=arguments.sample) for subject in subjects]
    return exit_status(run_checks(jobs, arguments))
