"""An ISE as the results document describes it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from isecheck.readers.text import read_text
from isecheck.readers.toml import MAX_SOURCE_BYTES
from isecheck.records.instruction import Instruction, Table
from isecheck.records.ise import Ise
from isecheck.records.words import number_ranges
from isecheck.resources import portable_name

__all__ = ["manifest_facts", "sail_facts"]


def manifest_facts(ise: Ise) -> dict[str, Any]:
    return {
        "title": ise.title,
        "xlen": ise.xlen,
        "core": ise.core,
        "rtl": [portable_name(source) for source in ise.rtl.sources],
        **({"top": ise.rtl.top} if ise.rtl.top else {}),
        "assumptions": list(ise.assumptions),
        "waivers": [{key: text for key, text in vars(w).items() if text is not None} for w in ise.waivers],
    }


def _instruction(ise: Ise, instruction: Instruction) -> dict[str, Any]:
    fields = []
    for field in instruction.fields:
        described = dict(vars(field))
        if field.kind == "constant":
            described["value"] = field.of(instruction.match)
        elif field.kind == "immediate":
            described["defined"] = number_ranges(field.of(v.word) for v in instruction.variants)
        fields.append(described)
    return {
        "mnemonic": instruction.mnemonic,
        "operands": list(instruction.operands),
        "fields": fields,
        "variants": len(instruction.variants),
        "words": [f"{pattern.match:08x}/{pattern.mask:08x}" for pattern in instruction.patterns],
        "execute": instruction.sail,
        "file": portable_name((*ise.sail.types, *ise.sail.sources)[instruction.file_index]),
        "line": instruction.line,
    }


def sail_facts(ise: Ise, table: Table, sources: Sequence[Path]) -> dict[str, Any]:
    return {
        "instructions": [_instruction(ise, instruction) for instruction in table.instructions],
        "sail": {portable_name(file): read_text(file, MAX_SOURCE_BYTES) for file in sources},
    }
