"""Writes the folder in which SymbiYosys checks a core."""

from pathlib import Path

from isecheck.backends import sail
from isecheck.backends.core.base_isa import base_patterns
from isecheck.backends.core.netlist import HARNESS
from isecheck.backends.core.rocc import CUSTOM_OPCODES
from isecheck.backends.formal import ProofDir
from isecheck.backends.sail.translation.netlist import spec_netlist
from isecheck.backends.unit import elaborate
from isecheck.backends.unit.decode_findings import waived_words
from isecheck.records.ise import Ise
from isecheck.records.words import WordPattern, intersect, merged

__all__ = ["write_folder"]

_OPCODE = 0x7F


def write_folder(
    proof: ProofDir, ise: Ise, core: Path, *, reset_cycles: int, depth: int, abstract: bool
) -> None:
    table, unit, spec = sail.table(ise), elaborate(ise), spec_netlist(ise).netlist
    netlists = {"core.il": core, "unit.il": unit.netlist, "spec.il": spec}
    proof.copy(HARNESS / "rvfi_checks.sv", HARNESS / "any_function.sv", renamed=netlists)
    own = {variant.word & _OPCODE for instruction in table.instructions for variant in instruction.variants}
    opcodes = merged(WordPattern(opcode, _OPCODE) for opcode in {*own, *CUSTOM_OPCODES})
    words = {
        "opcodes": opcodes,
        "base": intersect(base_patterns(table.xlen), opcodes),
        "waived": waived_words(ise),
    }
    values = {"table": table, "clocked": unit.clocked, "reset_cycles": reset_cycles, "depth": depth}
    proof.render("proof.sv", HARNESS / "proof.sv.j2", **words, **values)
    # The cover shows real results, unless that means turning a multiplier into gates.
    abstract_cover = abstract and any(b"cell $mul " in file.read_bytes() for file in (unit.netlist, spec))
    proof.render(
        "core.sby", HARNESS / "core.sby.j2", abstract=abstract, abstract_cover=abstract_cover, **values
    )
