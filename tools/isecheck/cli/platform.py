"""The options that move a run to RoCC, or to a simulator of the user's."""

import argparse
import dataclasses
import os
from collections.abc import Iterable
from pathlib import Path

from isecheck.backends.core.external.probe import probe
from isecheck.errors import InputError
from isecheck.records.algorithm import Target
from isecheck.records.core import Platform

__all__ = ["add_platform_options", "chosen_platform", "on_platform"]


def add_platform_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add("--rocc", action="store_true", help="attach the ISE's unit to the built-in Rocket through RoCC")
    add("--simulator", type=Path, metavar="PATH", help="run on this HTIF simulator, as Chipyard builds them")


def chosen_platform(arguments: argparse.Namespace) -> Platform:
    """With a simulator this sets --no-cache: a script can hide the program that gives the verdicts."""
    simulator = arguments.simulator
    if simulator is None:
        return Platform(arguments.rocc)
    if not simulator.is_file() or not os.access(simulator, os.X_OK):
        cause = "is not an executable file" if simulator.exists() else "no such file"
        raise InputError(f"--simulator: {simulator}: {cause}")
    if any(getattr(arguments, name, None) for name in ("rtl", "top", "official")):
        raise InputError(
            "--simulator has its own units and tests, so --rtl, --top and --official do not apply"
        )
    arguments.no_cache = True
    return Platform(simulator=probe(simulator.absolute(), getattr(arguments, "timeout", None)))


def on_platform(targets: Iterable[Target], arguments: argparse.Namespace) -> list[Target]:
    platform = chosen_platform(arguments)
    return [dataclasses.replace(target, platform=platform) for target in targets]
