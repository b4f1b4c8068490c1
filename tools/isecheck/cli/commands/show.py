"""isecheck show"""

import argparse
import json
from typing import Any

from isecheck.backends import sail
from isecheck.backends.sail.collisions import overlap_facts
from isecheck.flows.describe.specification import state_facts, trait_facts
from isecheck.readers.manifest import load_ise
from isecheck.records.instruction import REGISTER_FIELDS, Field, Instruction
from isecheck.records.ise import Ise
from isecheck.records.words import WordPattern, number_ranges, subtract
from isecheck.writers.terminal import columns

__all__ = ["add_arguments", "run"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ise", metavar="ISE", help="a built-in name or a folder")
    parser.add_argument("--json", action="store_true", help="print one JSON document")


def _drawn(field: Field, instruction: Instruction) -> str:
    return f"{field.of(instruction.match):0{field.width}b}" if field.kind == "constant" else field.name


def _common(instruction: Instruction) -> WordPattern:
    """The constant bits, and those of register numbers that a guard fixes."""
    first, *others = instruction.patterns
    mask = first.mask & ~instruction.immediate_mask
    for other in others:
        mask &= other.mask & ~(other.match ^ first.match)
    return WordPattern(first.match & mask, mask)


def _guard_facts(instruction: Instruction) -> dict[str, Any]:
    if not instruction.guarded:
        return {}
    return {
        "registers": [{"name": n, "defined": instruction.defined_numbers(n)} for n in instruction.guarded],
        "excluded": [{"match": f"{p.match:#010x}", "mask": f"{p.mask:#010x}"} for p in instruction.excluded],
    }


def _guard_note(instruction: Instruction) -> str:
    """Where the ranges do not say all, an excluded word shows what else is meant."""
    defined = {name: instruction.defined_numbers(name) for name in instruction.guarded}
    ranges = [f"{name} only in {number_ranges(found)}" for name, found in defined.items() if len(found) < 32]
    outside = [
        WordPattern(number << REGISTER_FIELDS[name], 31 << REGISTER_FIELDS[name])
        for name, found in defined.items()
        for number in set(range(32)) - set(found)
    ]
    if rest := subtract(instruction.excluded, outside):
        word = max(rest).match
        fields = (f for f in reversed(instruction.fields) if f.name in defined or f.kind == "immediate")
        example = ", ".join(f"{f.name} = {f.of(word)}" for f in fields)
        ranges.append(f"only some combinations of its operands; for one, not {example}")
    return f"{instruction.mnemonic} has {', and '.join(ranges)}"


def _describe(ise: Ise, instruction: Instruction) -> dict[str, Any]:
    common = _common(instruction)
    return {
        "mnemonic": instruction.mnemonic,
        "operands": list(instruction.operands),
        "match": f"{common.match:#010x}",
        "mask": f"{common.mask:#010x}",
        "encoding": " ".join(_drawn(field, instruction) for field in instruction.fields),
        "immediates": [
            {"name": f.name, "bits": f.span, "defined": sorted({f.of(v.word) for v in instruction.variants})}
            for f in instruction.fields
            if f.kind == "immediate"
        ],
        **_guard_facts(instruction),
        "sail": sail.location(ise, instruction),
        **trait_facts(instruction),
    }


def _print_state(state: list[dict[str, Any]], described: list[dict[str, Any]]) -> None:
    def reset(values: list[str]) -> str:
        return f"all {values[0]}" if values[1:] and len(set(values)) == 1 else " ".join(values)

    if state:
        rows = [[one["name"], one["type"], one["port"], reset(one["reset"])] for one in state]
        print(columns([["register", "type", "unit port", "after reset"], *rows]))
    labels = {
        "memory": "may access memory",
        "implicit": "read sp",
        "reads_rd": "read rd",
        "pair": "write rd + 1",
    }
    for key, label in labels.items():
        if mnemonics := [one["mnemonic"] for one in described if key in one]:
            print(columns([[f"{label}: {', '.join(mnemonics)}"]]))


def run(arguments: argparse.Namespace) -> int:
    ise = load_ise(arguments.ise)
    table = sail.table(ise)
    described = [_describe(ise, instruction) for instruction in table.instructions]
    facts = state_facts(table)
    if arguments.json:
        about = {"name": ise.name, "title": ise.title, "xlen": ise.xlen, "assumptions": ise.assumptions}
        overlaps = {"overlaps": list(map(overlap_facts, table.overlaps))} if table.overlaps else {}
        print(json.dumps({"schema": 1, **about, **facts, **overlaps, "instructions": described}, indent=1))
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
    for note in (*(_guard_note(i) for i in table.instructions if i.guarded), *table.overlaps):
        print(columns([[str(note)]]))
    _print_state(facts.get("state", []), described)
    return 0
