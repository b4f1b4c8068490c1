"""The files in which a checking command reports. From its start they say that it has not finished."""

import argparse
import json
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from isecheck.cli.out_folder import make_writable, reserved, writing
from isecheck.errors import InputError, ToolError
from isecheck.records.check import Check, Status
from isecheck.records.results import ENDED_EARLY
from isecheck.runtime.disk.owned import Ledger, is_stream, vacate_signed
from isecheck.writers import results

__all__ = ["REPORT", "RESULTS", "SHEET", "SUMMARY", "ResultFiles", "recorded"]

RESULTS, SHEET, SUMMARY, REPORT = "results.json", "bench.csv", "summary.md", "report.html"
_UNFINISHED = "it is still running, or was killed"


def _destinations(argv: Sequence[str]) -> argparse.Namespace:
    """The options that say where results go, from a command line whose other words may be wrong."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    for option in ("--out", "--junit", "--baseline"):
        parser.add_argument(option, type=Path, nargs="?")
    parser.add_argument("--json", nargs="?", const=True, default=False)
    return parser.parse_known_args(argv[1:])[0]


class ResultFiles:
    def __init__(self, argv: Sequence[str]) -> None:
        named = _destinations(argv)
        self._argv, self._as_json = argv, named.json is not False
        self.out: Path = named.out or Path("out")
        self.junit: Path | None = named.junit or (self.out / "junit.xml" if argv[0] == "nightly" else None)
        # The results that this run replaces may be its baseline.
        self._reads_results = named.baseline is not None
        # Those that have their verdict so far.
        self.checks: list[Check] = []
        self.started, self._start = datetime.now(UTC), time.monotonic()
        self._reserved = self._begun = self._finished = False

    def about(self) -> dict[str, Any]:
        return {
            "command": ["isecheck", *self._argv],
            "started": self.started.isoformat(timespec="seconds"),
            "seconds": round(time.monotonic() - self._start, 3),
            "out": str(self.out),
        }

    def write(self, name: str, text: str) -> None:
        """A file in the output folder. Raises ToolError."""
        with writing(self.out / name):
            Ledger(self.out).write({name: text.encode(errors="backslashreplace")})

    def _write_junit(self, checks: Sequence[Check]) -> None:
        if self.junit is None:
            return
        from isecheck.writers.junit import write_junit

        if not is_stream(self.junit):
            make_writable(self.junit.parent, "--junit")
        if self.junit.is_dir():
            raise InputError(f"--junit: {self.junit} is a folder")
        with writing(self.junit):
            write_junit(checks, self.out, self.junit)

    def _unfinished(self, cause: str) -> tuple[list[Check], str]:
        ending = Check(self._argv[0], "run").with_error(Status.ERROR, f"the run did not finish: {cause}")
        checks = [*self.checks, ending]
        return checks, _text(checks, {**self.about(), ENDED_EARLY: cause})

    def _replace_results(self, text: str) -> None:
        command = self._argv[0]
        with writing(self.out):
            # This needs no room, so even on a full disk no earlier verdict stays.
            if command == "nightly":
                vacate_signed(self.out / REPORT)
            Ledger(self.out).vacate([RESULTS, *{"nightly": [SUMMARY], "bench": [SHEET]}.get(command, [])])
        self.write(RESULTS, text)

    def reserve(self, stack: ExitStack) -> None:
        stack.enter_context(reserved(self.out))
        self._reserved = True
        self.started, self._start = datetime.now(UTC), time.monotonic()
        if not self._reads_results:
            self.begin()

    def begin(self) -> None:
        """If this run is killed, an earlier one's results must not be taken for its own."""
        if not self._begun:
            self._begun = True
            checks, text = self._unfinished(_UNFINISHED)
            # The verdicts are still worth showing, and the error comes again after them.
            with suppress(ToolError):
                self._replace_results(text)
            if self.junit and not is_stream(self.junit):
                with suppress(ToolError):
                    self._write_junit(checks)

    def end_early(self, cause: str) -> None:
        if self._finished:
            return
        checks, text = self._unfinished(cause)
        # The cause is the error to show, whichever of these fails too.
        with suppress(InputError, ToolError):
            if self._reserved:
                self._replace_results(text)
        with suppress(InputError, ToolError):
            self._write_junit(checks)
        with suppress(OSError):
            if self._as_json:
                print(text, end="", flush=True)

    def finish(
        self, checks: Sequence[Check], about: Mapping[str, Any], more: Sequence[Callable[[], None]]
    ) -> list[str]:
        """Write the results, and then `more`. Returns the errors, since they must hide no verdict."""
        text, unwritten = _text(checks, about), []
        for write in (lambda: self.write(RESULTS, text), lambda: self._write_junit(checks), *more):
            try:
                write()
            except (InputError, ToolError) as error:
                unwritten.append(str(error))
            except Exception as error:
                unwritten.append(f"internal error while writing the results: {error!r}")
        self._finished = True
        if self._as_json:
            sys.stdout.write(text)
        return unwritten


def _text(checks: Sequence[Check], about: Mapping[str, Any]) -> str:
    return json.dumps(results.document(checks, about), indent=1) + "\n"


def _cause(error: BaseException) -> str:
    if isinstance(error, KeyboardInterrupt):
        return f"it was interrupted by {str(error) or 'SIGINT'}"
    if isinstance(error, BrokenPipeError):
        return "its standard output was closed"
    return str(error) or repr(error)


@contextmanager
def recorded(argv: Sequence[str]) -> Iterator[ResultFiles]:
    """Give the output folder to this run, and record there the cause of an early end."""
    record = ResultFiles(argv)
    with ExitStack() as stack:
        try:
            record.reserve(stack)
            yield record
        except BaseException as error:
            record.end_early(_cause(error))
            raise
