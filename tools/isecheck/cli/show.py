"""isecheck show"""

import argparse
import json
from typing import Any

from isecheck.backends import sail
from isecheck.readers.manifest import load_ise
from isecheck.records.instruction import Field, Instruction
from isecheck.records.ise import Ise
from isecheck.records.words import number_ranges
from isecheck.stages.describe.specification import state_facts, trait_facts
from isecheck.writers.terminal import columns

__all__ = ["add_arguments", "run"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ise", metavar="ISE", help="a built-in name or a folder")
    parser.add_argument("--json", action="store_true", help="print one JSON document")


def _drawn(field: Field, instruction: Instruction) -> str:
    return f"{field.of(instruction.match):0{field.width}b}" if field.kind == "constant" else field.name


def _describe(ise: Ise, instruction: Instruction) -> dict[str, Any]:
    return {
        "mnemonic": instruction.mnemonic,
        "operands": list(instruction.operands),
        "match": f"{instruction.match:#010x}",
        "mask": f"{instruction.mask:#010x}",
        "encoding": " ".join(_drawn(field, instruction) for field in instruction.fields),
        "immediates": [
            {"name": f.name, "bits": f.span, "defined": sorted({f.of(v.word) for v in instruction.variants})}
            for f in instruction.fields
            if f.kind == "immediate"
        ],
        "sail": sail.location(ise, instruction),
        **trait_facts(instruction),
    }


def _print_state(state: list[dict[str, Any]], described: list[dict[str, Any]]) -> None:
    def reset(values: list[str]) -> str:
        return f"all {values[0]}" if values[1:] and len(set(values)) == 1 else " ".join(values)

    if state:
        rows = [[one["name"], one["type"], one["port"], reset(one["reset"])] for one in state]
        print(columns([["register", "type", "unit port", "after reset"], *rows]))
    for key, label in (("memory", "may access memory"), ("implicit", "read sp")):
        if mnemonics := [one["mnemonic"] for one in described if key in one]:
            print(columns([[f"{label}: {', '.join(mnemonics)}"]]))


def run(arguments: argparse.Namespace) -> int:
    ise = load_ise(arguments.ise)
    table = sail.table(ise)
    described = [_describe(ise, instruction) for instruction in table.instructions]
    facts = state_facts(table)
    if arguments.json:
        about = {"name": ise.name, "title": ise.title, "xlen": ise.xlen, "assumptions": ise.assumptions}
        print(json.dumps({"schema": 1, **about, **facts, "instructions": described}, indent=1))
        return 0
    rows = [
        [
            *(one["mnemonic"], ", ".join(one["operands"]), one["match"], one["mask"]),
            ", ".join(immediate["bits"] for immediate in one["immediates"]),
            "; ".join(number_ranges(immediate["defined"]) for immediate in one["immediates"]),
            one["encoding"],
        ]
        for one in described
    ]
    print(
        columns([[f"{ise.name}: {ise.title} (RV{ise.xlen})"], *([f"assuming {a}"] for a in ise.assumptions)])
    )
    print(
        columns([["mnemonic", "operands", "match", "mask", "imm bits", "defined imm", "bits 31..0"], *rows])
    )
    _print_state(facts.get("state", []), described)
    return 0
