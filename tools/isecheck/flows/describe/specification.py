"""An ISE as the results document describes it."""

import hashlib
from typing import Any

from isecheck.backends.sail.sources import sources
from isecheck.flows.describe.doc_comments import doc_comment
from isecheck.records.instruction import ABI_NAMES, Instruction, InstructionSet
from isecheck.records.ise import Ise
from isecheck.records.words import number_ranges
from isecheck.resources import portable_name
from isecheck.runtime.disk import view

__all__ = ["manifest_facts", "sail_facts", "state_facts", "trait_facts"]


def manifest_facts(ise: Ise) -> dict[str, Any]:
    # As the manifest and the checks name them.
    properties = [name.replace("_", "-") for name, asked in vars(ise.properties).items() if asked]
    return {
        **({"properties": properties} if properties else {}),
        "title": ise.title,
        "xlen": ise.xlen,
        "core": ise.core,
        "rtl": [portable_name(source) for source in ise.rtl.sources],
        **({"top": " + ".join(ise.rtl.tops)} if ise.rtl.top else {}),
        "assumptions": list(ise.assumptions),
        "waivers": [{key: text for key, text in vars(w).items() if text is not None} for w in ise.waivers],
    }


def state_facts(table: InstructionSet) -> dict[str, Any]:
    """The keys `state` and `memory`, where they apply."""
    registers = [
        {
            "name": r.name,
            "type": r.sail_type,
            "bits": r.width,
            "port": r.port,
            "reset": list(r.parts(r.reset).values()),
        }
        for r in table.state
    ]
    return {key: value for key, value in (("state", registers), ("memory", table.has_memory)) if value}


def trait_facts(instruction: Instruction) -> dict[str, Any]:
    """The keys `implicit`, `memory`, `reads_rd` and `pair`, where they apply."""
    implicit = [ABI_NAMES[number] for number in instruction.implicit.values()]
    traits = {"implicit": implicit, "memory": instruction.has_memory}
    traits |= {"reads_rd": instruction.reads_rd, "pair": instruction.writes_pair}
    return {key: value for key, value in traits.items() if value}


def _instruction(ise: Ise, instruction: Instruction) -> dict[str, Any]:
    fields = []
    for field in instruction.fields:
        described = dict(vars(field))
        if field.kind == "constant":
            described["value"] = field.of(instruction.match)
        elif field.kind == "immediate":
            described["defined"] = number_ranges(field.of(v.word) for v in instruction.variants)
        fields.append(described)
    file_index, line = instruction.included or (instruction.file_index, instruction.line)
    comment = doc_comment(ise, instruction)
    return {
        "mnemonic": instruction.mnemonic,
        **{key: text for key, text in (vars(comment) if comment else {}).items() if text},
        "operands": list(instruction.operands),
        "fields": fields,
        "variants": len(instruction.variants),
        "words": [f"{pattern.match:08x}/{pattern.mask:08x}" for pattern in instruction.patterns],
        "execute": instruction.sail,
        "file": portable_name(sources(ise).paths[file_index]),
        "line": line,
        **trait_facts(instruction),
    }


def _model_facts(ise: Ise) -> dict[str, Any]:
    if not (model := ise.sail.model):
        return {}
    root = model.project.parent
    files = {model.project: view.current().content(model.project), **sources(ise).snapshot.files}
    hashes = {path.relative_to(root).as_posix(): hashlib.sha256(files[path]).hexdigest() for path in files}
    commit = {"commit": model.commit} if model.commit else {}
    return {"model": {**commit, "extensions": list(model.extensions), "sha256": hashes}}


def sail_facts(ise: Ise, table: InstructionSet) -> dict[str, Any]:
    return {
        "instructions": [_instruction(ise, instruction) for instruction in table.instructions],
        "sail": {portable_name(file): sources(ise).text(file) for file in sources(ise).snapshot.files},
        **_model_facts(ise),
        **state_facts(table),
    }
