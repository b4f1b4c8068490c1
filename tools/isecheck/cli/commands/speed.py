"""isecheck speed"""

import argparse
import json
import os

from isecheck.backends import sail
from isecheck.cli.checking import core_count, named_ises, positive_integer
from isecheck.errors import InputError
from isecheck.flows import speed
from isecheck.runtime import cache, toolchain

__all__ = ["add_arguments", "run"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("ises", nargs="*", metavar="ISE", help="time only the proofs, and only of these")
    add("-j", "--jobs", type=positive_integer, default=core_count(), metavar="N", help="jobs at once")
    add("--timeout", type=positive_integer, default=60, metavar="SECONDS", help="for each plain task")
    add("--json", action="store_true", help="print one JSON document")


def run(arguments: argparse.Namespace) -> int:
    ises = named_ises(arguments.ises or speed.DEFAULT_ISES, arguments)
    if stateful := [ise.name for ise in ises if arguments.ises and sail.table(ise).stateful]:
        raise InputError(f"{stateful[0]} has state or memory, so there is no plain proof to compare with")
    for name in ("sail", "z3", "cc", "yosys", "bitwuzla"):
        toolchain.require(name)
    figures = {}
    with cache.scratch() as folder:
        os.environ["ISECHECK_CACHE"] = str(folder / "cache")
        for figure in speed.measure_all(ises, folder, arguments.jobs, arguments.timeout, not arguments.ises):
            figures[figure.key] = {
                "about": figure.about,
                "value": round(figure.value, 2),
                "unit": figure.unit,
            }
            if not arguments.json:
                digits = 1 if figure.unit in ("s", "times") else 0
                print(f"{figure.about:<52} {figure.value:>10,.{digits}f} {figure.unit}", flush=True)
    if arguments.json:
        about = {"schema": 1, "jobs": arguments.jobs, "tools": toolchain.used_versions()}
        print(json.dumps({**about, "figures": figures}, indent=1))
    return 0
