"""isecheck list"""

import argparse
import itertools
import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from isecheck.backends import sail
from isecheck.backends.sail.collisions import clashes, overlap_facts
from isecheck.cli.checking import core_count, named_ises
from isecheck.readers.algorithm import implementations_for
from isecheck.readers.manifest import example_names
from isecheck.records.instruction import InstructionSet
from isecheck.records.ise import Ise
from isecheck.writers.terminal import columns

__all__ = ["add_arguments", "run"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ises", nargs="*", metavar="ISE", help="a built-in name or a folder (default: all)")
    parser.add_argument("--collisions", action="store_true", help="show which ISEs cannot share a core")
    parser.add_argument("--json", action="store_true", help="print one JSON document")


def _state(table: InstructionSet) -> str:
    return ", ".join([f"{table.state_bits} bits"] * bool(table.state) + ["memory"] * table.has_memory) or "-"


def _print_ises(ises: Sequence[Ise], as_json: bool) -> None:
    algorithms = [sorted({one.algorithm.name for one in implementations_for(ise)}) for ise in ises]
    entries = list(zip(ises, map(sail.table, ises), algorithms, strict=True))
    if as_json:
        listed = [
            {
                "name": ise.name,
                "title": ise.title,
                "xlen": ise.xlen,
                "instructions": [instruction.mnemonic for instruction in table.instructions],
                **({"state_bits": table.state_bits} if table.state else {}),
                **({"memory": True} if table.has_memory else {}),
                "algorithms": users,
            }
            for ise, table, users in entries
        ]
        print(json.dumps({"schema": 1, "ises": listed}, indent=1))
        return
    rows = [
        [ise.name, f"RV{ise.xlen}", str(len(table.instructions)), str(len(users)), _state(table), ise.title]
        for ise, table, users in entries
    ]
    print(columns([["ISE", "base", "instructions", "algorithms", "state", "title"], *rows]))


def _print_collisions(ises: Sequence[Ise], as_json: bool) -> None:
    pairs = [(a.name, b.name, found) for a, b in itertools.combinations(ises, 2) if (found := clashes(a, b))]
    overlaps = [(ise.name, overlap) for ise in ises for overlap in sail.table(ise).overlaps]
    if as_json:
        listed = [
            {
                "ises": [a, b],
                "example": f"{min(clash.word for clash in found):#010x}",
                "clashes": [{"instructions": [c.first, c.second], "word": f"{c.word:#010x}"} for c in found],
            }
            for a, b, found in pairs
        ]
        within = [{"ise": name, **overlap_facts(overlap)} for name, overlap in overlaps]
        print(json.dumps({"schema": 1, "collisions": listed, "overlaps": within}, indent=1))
        return
    rows = [[a, b, f"{c.word:#010x}", f"{c.first} and {c.second}"] for a, b, found in pairs for c in found]
    if rows:
        print(columns([["ISE", "clashes with", "example", "instructions"], *rows]))
    for name, overlap in overlaps:
        print(columns([[f"Within {name}, {overlap}."]]))
    print(f"Pairs that clash: {len(pairs)}. Any other ISEs of one base can share a core.")


def run(arguments: argparse.Namespace) -> int:
    ises = named_ises(arguments.ises, arguments)
    # The first run compiles each specification.
    with ThreadPoolExecutor(core_count()) as pool:
        list(pool.map(sail.table, ises))
    (_print_collisions if arguments.collisions else _print_ises)(ises, arguments.json)
    if not (arguments.json or arguments.collisions or arguments.ises):
        print(f"Examples, which run only when named: {', '.join(example_names())}")
    return 0
