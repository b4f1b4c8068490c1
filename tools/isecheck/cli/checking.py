"""What all checking commands share: their options, and running jobs through to an exit status."""

import argparse
import math
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from isecheck.cli.running import execute, publish, settings_of
from isecheck.errors import InputError
from isecheck.readers.manifest import builtin_names, load_ise, with_parts, with_rtl
from isecheck.records.check import Check, outcome
from isecheck.records.ise import Ise
from isecheck.runtime.disk import view
from isecheck.runtime.jobs import Job

__all__ = [
    "add_check_options",
    "add_ises_argument",
    "add_rtl_options",
    "core_count",
    "exit_status",
    "named_ises",
    "positive_integer",
    "positive_seconds",
    "run_checks",
]


def positive_integer(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f'wants a whole number of at least 1, not "{text}"')
    return int(text)


def positive_seconds(text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 < value <= 1e6:
        raise argparse.ArgumentTypeError(f'wants seconds above 0 and up to 1000000, not "{text}"')
    return value


def _shard(text: str) -> tuple[int, int]:
    found = re.fullmatch("([0-9]{1,6})/([0-9]{1,6})", text)
    if found is None or not 1 <= int(found[1]) <= int(found[2]):
        raise argparse.ArgumentTypeError(f'wants I/N with I from 1 to N, such as 2/4, not "{text}"')
    return int(found[1]), int(found[2])


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def add_check_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("options of every check").add_argument
    add("--json", action="store_true", help="print the results as one JSON document")
    add("--junit", type=Path, metavar="FILE", help="also write the results as JUnit XML")
    add("--out", type=Path, default=Path("out"), metavar="DIR", help="where evidence goes (default: out)")
    add(
        "-j",
        "--jobs",
        type=positive_integer,
        default=core_count(),
        metavar="N",
        help="jobs at once (default: all cores)",
    )
    add("--timeout", type=positive_seconds, metavar="SECONDS", help="the limit for each check")
    add("--no-cache", action="store_true", help="recompute verdicts; tools and builds are kept")
    add("--shard", type=_shard, metavar="I/N", help="run only the Ith of N shares of the jobs")
    add("--scheduler", metavar="ADDRESS", help="run the jobs on the workers of this Dask scheduler")


def add_rtl_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--rtl",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="your RTL, or a .f list; may repeat",
    )
    add("--top", metavar="MODULE", help="your top module (default: the one that nothing instantiates)")


def add_ises_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ises", nargs="*", metavar="ISE", help="a built-in name or a folder (default: all)")


def named_ises(names: Sequence[str], arguments: argparse.Namespace, *, parts: bool = True) -> list[Ise]:
    """The named ISEs and their parts, or all built-in ones.

    --rtl and --top, where the command has them, describe one unit, and so leave its parts out.
    """
    files, top = getattr(arguments, "rtl", []), getattr(arguments, "top", None)
    own_rtl = bool(files) or top is not None
    ises = list({ise.manifest: ise for ise in map(load_ise, names or builtin_names())}.values())
    if parts and not own_rtl:
        ises = with_parts(ises)
    for ise in ises:
        if twin := next((other for other in ises if other is not ise and other.name == ise.name), None):
            raise InputError(
                f'{ise.argument} and {twin.argument} are both named "{ise.name}"; rename a folder'
            )
    if not own_rtl:
        return ises
    if len(ises) != 1:
        raise InputError("--rtl and --top need exactly one ISE")
    for file in files:
        view.current().follow(file)
    return [with_rtl(ises[0], files, top)]


def run_checks(jobs: Iterable[Job], arguments: argparse.Namespace, then: Iterable[Job] = ()) -> list[Check]:
    """Run the jobs, then those of `then`, and write their results wherever the options say."""
    run = execute([list(jobs), list(then)], settings_of(arguments), arguments)
    publish(run, arguments)
    return run.checks


def exit_status(checks: Sequence[Check]) -> int:
    return outcome(checks).exit_status
