"""What all checking commands share: their options, and running jobs through to an exit status."""

import argparse
import json
import math
import os
import sys
import time
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from pathlib import Path

from isecheck import toolchain
from isecheck.errors import InputError
from isecheck.jobs import Job, Settings, run_jobs
from isecheck.readers.manifest import builtin_names, load_ise, with_rtl
from isecheck.records.check import Check, outcome
from isecheck.records.ise import Ise
from isecheck.writers import results, terminal

__all__ = [
    "add_check_options",
    "add_rtl_options",
    "core_count",
    "exit_status",
    "named_ises",
    "positive_integer",
    "run_checks",
]


def positive_integer(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f'wants a whole number of at least 1, not "{text}"')
    return int(text)


def _seconds(text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 < value <= 1e6:
        raise argparse.ArgumentTypeError(f'wants seconds above 0 and up to 1000000, not "{text}"')
    return value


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
    add("--timeout", type=_seconds, metavar="SECONDS", help="the limit for each check")
    add("--no-cache", action="store_true", help="recompute verdicts; tools and builds are kept")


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


def named_ises(names: Sequence[str], arguments: argparse.Namespace) -> list[Ise]:
    """The named ISEs, or all built-in ones, with --rtl and --top applied where the command has them."""
    by_manifest = {ise.manifest: ise for ise in map(load_ise, names or builtin_names())}
    ises = list(by_manifest.values())
    for ise in ises:
        if twin := next((other for other in ises if other is not ise and other.name == ise.name), None):
            raise InputError(
                f'{ise.argument} and {twin.argument} are both named "{ise.name}"; rename a folder'
            )
    files, top = getattr(arguments, "rtl", []), getattr(arguments, "top", None)
    if not files and top is None:
        return ises
    if len(ises) != 1:
        raise InputError("--rtl and --top need exactly one ISE")
    return [with_rtl(ises[0], files, top)]


def _writable_folder(folder: Path, option: str) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{option}: cannot make the folder {folder}: {error.strerror}") from error
    if not os.access(folder, os.W_OK):
        raise InputError(f"{option}: cannot write to {folder}")


def run_checks(jobs: Iterable[Job], arguments: argparse.Namespace, then: Iterable[Job] = ()) -> list[Check]:
    """Run the jobs, then those of `then`, and write their results wherever the options say."""
    settings = Settings(arguments.out, arguments.jobs, arguments.timeout, not arguments.no_cache)
    _writable_folder(settings.out, "--out")
    stored = settings.out / "results.json"
    if arguments.junit:
        _writable_folder(arguments.junit.parent, "--junit")
        if arguments.junit.is_dir():
            raise InputError(f"--junit: {arguments.junit} is a folder")
    # If this run dies, an earlier one's results must not be taken for its own.
    for path in (stored, arguments.junit):
        if path and path.is_file():
            path.unlink()
    colour = sys.stdout.isatty() and "NO_COLOR" not in os.environ

    def show(check: Check) -> None:
        if not arguments.json:
            print(terminal.check_text(check, settings.out, colour), flush=True)

    started, start = datetime.now(UTC), time.monotonic()
    checks = run_jobs(jobs, settings, show) + run_jobs(then, settings, show)
    seconds = time.monotonic() - start
    about_the_run = {
        "command": ["isecheck", *arguments.argv],
        "started": started.isoformat(timespec="seconds"),
        "seconds": round(seconds, 3),
        "out": str(settings.out),
        "tools": toolchain.used_versions(),
    }
    text = json.dumps(results.document(checks, about_the_run), indent=1) + "\n"
    stored.write_text(text)
    if arguments.junit:
        from isecheck.writers.junit import write_junit

        write_junit(checks, settings.out, arguments.junit)
    sys.stdout.write(text if arguments.json else terminal.summary_text(checks, seconds) + "\n")
    return checks


def exit_status(checks: Sequence[Check]) -> int:
    return outcome(checks).exit_status
