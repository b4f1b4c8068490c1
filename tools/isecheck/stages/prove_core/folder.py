"""Writes the folder in which SymbiYosys checks a core."""

import shutil
from pathlib import Path

from isecheck.backends import sail
from isecheck.backends.core.base_isa import base_patterns
from isecheck.backends.core.netlist import HARNESS
from isecheck.backends.core.rocc import CUSTOM_OPCODES
from isecheck.backends.sail.translation.netlist import spec_netlist
from isecheck.backends.unit.decode_findings import waived_words
from isecheck.records.ise import Ise, Unit
from isecheck.records.words import WordPattern, intersect, merged
from isecheck.runtime.templates import render

__all__ = ["write_folder"]

_OPCODE = 0x7F


def write_folder(
    ise: Ise, unit: Unit, core: Path, folder: Path, *, reset_cycles: int, depth: int, abstract: bool
) -> Path:
    """Fill a folder that reruns under plain sby, and return its configuration file."""
    table = sail.table(ise)
    folder.mkdir(parents=True, exist_ok=True)
    copies = {"core.il": core, "unit.il": unit.netlist, "spec.il": spec_netlist(ise).netlist}
    for name, source in (copies | {n: HARNESS / n for n in ("rvfi_checks.sv", "any_function.sv")}).items():
        shutil.copyfile(source, folder / name)
    own = {variant.word & _OPCODE for instruction in table.instructions for variant in instruction.variants}
    opcodes = merged(WordPattern(opcode, _OPCODE) for opcode in {*own, *CUSTOM_OPCODES})
    words = {
        "opcodes": opcodes,
        "base": intersect(base_patterns(table.xlen), opcodes),
        "waived": waived_words(ise),
    }
    values = {"table": table, "clocked": unit.clocked, "reset_cycles": reset_cycles, "depth": depth}
    (folder / "proof.sv").write_text(render(HARNESS / "proof.sv.j2", **words, **values))
    config = folder / "core.sby"
    # The cover shows real results, unless that means turning a multiplier into gates.
    abstract_cover = abstract and any(
        b"cell $mul " in (folder / n).read_bytes() for n in ("unit.il", "spec.il")
    )
    config.write_text(
        render(HARNESS / "core.sby.j2", abstract=abstract, abstract_cover=abstract_cover, **values)
    )
    return config
