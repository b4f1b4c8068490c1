"""Picks the command, and turns errors into messages and exit statuses."""

import argparse
import importlib
import io
import os
import signal
import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack
from itertools import takewhile
from typing import NoReturn

from isecheck import __version__
from isecheck.errors import InputError, SetupError, ToolError, suggestion
from isecheck.runtime import progress

__all__ = ["main", "parse"]

# Each is a module with add_arguments(parser) and run(arguments) -> exit status, and is imported only when it
# is asked for. These write results, and are in commands/checks/.
_CHECKING = {
    "verify": "prove, archtest, then kat, fuzz and equiv of the ISE's algorithms",
    "prove": "prove a unit equal to its Sail",
    "compare": "prove two specifications equal",
    "replay": "check a file of vectors on the Sail, the RTL or the core",
    "archtest": "run architectural tests on the core",
    "kat": "run known-answer tests",
    "fuzz": "compare kernels on the core with the reference C",
    "equiv": "prove kernels equal to the reference C, and constant-time",
    "bench": "measure cycles, code size and area",
    "mutate": "plant faults in a unit and count those that are caught",
    "nightly": "run every check within a time budget, and compare with an earlier run",
}
_COMMANDS = _CHECKING | {
    "list": "list the ISEs, or their collisions",
    "show": "show an ISE's encodings, operands and defined immediates",
    "new": "write an ISE folder to start from, or a manifest for your RTL",
    "export": "write an ISE in the format of Chipyard, sail-riscv or another project",
    "speed": "time isecheck itself, beside the plain way of proving",
    "report": "turn results into one HTML page, or check that they are still current",
    "cache": "show the size of the cache, or prune it",
    "doctor": "show each tool, its version and what is wrong",
}
_BAD_INPUT, _NO_VERDICT, _INTERRUPTED = 2, 3, 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.print_usage(sys.stderr)
        raise InputError(message)


_STOPPING = signal.SIGINT, signal.SIGTERM, signal.SIGHUP
_SECONDS_TO_STOP = 5.0


class _Interruption:
    """`timeout` and CI runners send their signal twice, and the second would leave the tools frozen."""

    def __init__(self) -> None:
        self._deaf_until = 0.0

    def __call__(self, number: int, frame: object) -> None:
        if time.monotonic() >= self._deaf_until:
            self._deaf_until = time.monotonic() + _SECONDS_TO_STOP
            raise KeyboardInterrupt(signal.Signals(number).name)


def _overview() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="isecheck",
        description="Verify RISC-V cryptographic instruction-set extensions against Sail.",
        epilog="exit status: 0 all passed, 1 a check failed, 2 bad usage or input, 3 no verdict",
    )
    parser.add_argument("--version", action="version", version=f"isecheck {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, purpose in _COMMANDS.items():
        commands.add_parser(name, help=purpose)
    return parser


def parse(argv: list[str]) -> argparse.Namespace:
    """The arguments of the command `argv[0]`, with its function as `run`."""
    if argv[0] not in _COMMANDS:
        raise InputError(f'unknown command "{argv[0]}"{suggestion(argv[0], _COMMANDS)}')
    package = "isecheck.cli.commands.checks" if argv[0] in _CHECKING else "isecheck.cli.commands"
    command = importlib.import_module(f"{package}.{argv[0]}")
    parser = _Parser(f"isecheck {argv[0]}", description=_COMMANDS[argv[0]], allow_abbrev=False)
    command.add_arguments(parser)
    parser.set_defaults(argv=argv, run=command.run)
    return parser.parse_intermixed_args(argv[1:])


def _dispatch(argv: list[str]) -> int:
    if not argv or argv[0].startswith("-"):
        _overview().parse_args(argv)
        return _BAD_INPUT
    with ExitStack() as stack:
        record, display = None, stack.enter_context(progress.shown(argv[0]))
        # Before the command is imported or its options are read, since the run may end there.
        if argv[0] in _CHECKING and not {"-h", "--help"} & set(takewhile("--".__ne__, argv)):
            from isecheck.cli.record import recorded
            from isecheck.runtime.disk import view

            stack.enter_context(view.pinned())
            record = stack.enter_context(recorded(argv))
        arguments = parse(argv)
        arguments.record, arguments.display = record, display
        status: int = arguments.run(arguments)
    return status


def main(argv: Sequence[str] | None = None) -> int:
    # Children are in sessions of their own, so these signals must unwind the run to end them.
    interrupt = _Interruption()
    for number in _STOPPING:
        if signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, interrupt)
    # Python has no stream for one that the shell closed.
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = _dispatch(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _NO_VERDICT
    except (InputError, SetupError, ToolError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return _BAD_INPUT if isinstance(error, InputError) else _NO_VERDICT
    except KeyboardInterrupt:
        # Python restores a handled signal's default as it exits, so a late one would change the status.
        for number in _STOPPING:
            signal.signal(number, signal.SIG_IGN)
        print("interrupted; finished work is cached", file=sys.stderr)
        return _INTERRUPTED
    return status
