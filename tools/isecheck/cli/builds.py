"""The options that choose a compiler's settings, and those that name a folder to drop in."""

import argparse
import itertools
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from isecheck.cli.checking import positive_integer
from isecheck.cli.platform import on_platform
from isecheck.errors import InputError, suggestion
from isecheck.readers.algorithm import named_ise, select
from isecheck.readers.drop_in import read_drop_ins
from isecheck.readers.inputs import note_folder
from isecheck.records.algorithm import DROP_IN_CYCLES, Implementation, Rule, Target
from isecheck.records.bench_settings import COMPILERS, ISAS, LEVELS, Build
from isecheck.stages.equiv import EquivJob
from isecheck.stages.fuzz import FuzzJob

__all__ = [
    "add_build_options",
    "add_drop_in_options",
    "add_selection",
    "axis",
    "builds",
    "drop_ins",
    "narrowed",
    "targets_of",
]


_Job = TypeVar("_Job", FuzzJob, EquivJob)


def add_selection(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("algorithms", nargs="*", metavar="ALGORITHM", help="default: all, or all of the ISE")
    add("--ise", metavar="ISE", help='only the implementations for this ISE, or a base one such as "base"')
    add("--check", action="append", default=[], metavar="NAME", help="only this check; may repeat")


def narrowed(jobs: list[_Job], names: Sequence[str]) -> list[_Job]:
    """With only the checks that --check names, if it names any."""
    offered = list(dict.fromkeys(name for job in jobs for name in job.offered()))
    for name in names:
        if name not in offered:
            hint = suggestion(name, offered) or f"; there are {', '.join(offered)}"
            raise InputError(f'--check: nothing that was named has the check "{name}"{hint}')
    return [job for job in (replace(job, only=tuple(names)) for job in jobs) if job.offered()]


def _level(text: str) -> str:
    """Takes "s", "Os" and "-Os" alike."""
    return f"O{text.removeprefix('-').removeprefix('O')}"


def add_build_options(parser: argparse.ArgumentParser) -> "argparse._ArgumentGroup":
    group = parser.add_argument_group("settings (each may repeat, and the first value is the default)")
    add = group.add_argument
    add("--compiler", action="append", choices=COMPILERS, help="what compiles the code for the core")
    add("--opt", action="append", type=_level, choices=LEVELS, help="its level of optimisation")
    add("--isa", action="append", choices=ISAS, help="with Zbkb and Zbkx, or plain RV32IMC")
    return group


def add_drop_in_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("your own implementation").add_argument
    add(
        "--impl",
        type=Path,
        action="append",
        default=[],
        metavar="DIR",
        help="a folder with the NIST/SUPERCOP API for the one ALGORITHM; may repeat",
    )
    add(
        "--waive",
        action="append",
        default=[],
        choices=[rule.value for rule in Rule],
        help="do not hold that folder to this rule; may repeat",
    )
    add(
        "--max-cycles",
        type=positive_integer,
        metavar="N",
        help=f"its call has hung after N cycles, and N more for each 100 bytes (default: {DROP_IN_CYCLES})",
    )


def axis(chosen: Sequence[str] | None, known: Sequence[str], whole: bool) -> tuple[str, ...]:
    return tuple(dict.fromkeys(chosen or (known if whole else known[:1])))


def builds(arguments: argparse.Namespace, whole: bool = False) -> tuple[Build, ...]:
    """With `whole`, an axis that no option names has all its values."""
    axes = [(arguments.compiler, COMPILERS), (arguments.opt, LEVELS), (arguments.isa, ISAS)]
    return tuple(itertools.starmap(Build, itertools.product(*(axis(*one, whole) for one in axes))))


def drop_ins(arguments: argparse.Namespace, names: Sequence[str]) -> list[Implementation]:
    if not arguments.impl:
        if arguments.waive or arguments.max_cycles:
            raise InputError("--waive and --max-cycles are for a folder that --impl names")
        return []
    if len(names) != 1:
        raise InputError("--impl needs exactly one ALGORITHM, the one that the folder implements")
    for folder in arguments.impl:
        note_folder(folder)
    return [
        replace(
            one,
            waived=tuple(rule for rule in Rule if rule in (*one.waived, *arguments.waive)),
            max_cycles=arguments.max_cycles or one.max_cycles,
        )
        for one in read_drop_ins(arguments.impl, names[0], named_ise(arguments.ise))
    ]


def targets_of(arguments: argparse.Namespace, names: Sequence[str]) -> list[Target]:
    """What `kat --on core` and `fuzz` run: the folders that --impl names, or else the listed ones."""
    targets = [Target(one) for one in drop_ins(arguments, names)]
    if targets and (arguments.rtl or arguments.top):
        raise InputError("a folder that --impl names uses no unit, so --rtl and --top do not apply")
    targets = targets or select(names, arguments.ise, arguments.rtl, arguments.top)
    return [replace(t, build=build) for t in on_platform(targets, arguments) for build in builds(arguments)]
