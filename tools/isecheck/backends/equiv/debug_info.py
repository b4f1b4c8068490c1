"""Source lines and stack frames, from a second build with debugging information and the same code."""

import itertools
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from isecheck.backends.riscv_cc import CompileError
from isecheck.backends.software import c_sources
from isecheck.backends.software.firmware import Firmware
from isecheck.backends.software.kernel_code import compile_implementation
from isecheck.records.bench_settings import Build
from isecheck.resources import shown
from isecheck.runtime import cache

if TYPE_CHECKING:
    from elftools.dwarf.die import DIE
    from elftools.dwarf.dwarfinfo import DWARFInfo

__all__ = ["Frame", "callers_frames", "source_line"]

_VARIABLES = ("DW_TAG_variable", "DW_TAG_formal_parameter")
_AGGREGATES = ("DW_TAG_array_type", "DW_TAG_structure_type", "DW_TAG_union_type")
# By a frame's base, whether that is the top of the frame, as s0 is, or else sp.
_IS_TOP = {"DW_OP_reg2": False, "DW_OP_reg8": True, "DW_OP_call_frame_cfa": True}


class Variable(NamedTuple):
    from_top: bool
    offset: int
    size: int


@dataclass(frozen=True)
class Frame:
    """The code of a function, and all its variables that live on the stack."""

    start: int
    size: int
    variables: tuple[Variable, ...] = ()


def _dwarf(firmware: Firmware, build: Build, sources: Sequence[Path]) -> "DWARFInfo | None":
    from elftools.elf.elffile import ELFFile

    # An object's key leaves out the files' places, and the comments and blank lines that move the lines.
    hashes = c_sources.sources(firmware.implementation).snapshot.hashes
    texts = sorted((str(path), digest) for path, digest in hashes.items())
    extra = dict.fromkeys(sources, ("-gdwarf-4", f"-DISECHECK_SOURCES={cache.digest(texts)}"))
    try:
        program = compile_implementation(firmware.implementation, firmware.core, build, extra).with_driver()
    except CompileError:
        return None
    if program.image != firmware.program.image:
        return None
    with program.elf.open("rb") as file:
        return ELFFile(file).get_dwarf_info()


def _unescaped(name: bytes) -> str:
    """Clang's assembler keeps the preprocessor's octal escapes."""
    return os.fsdecode(re.sub(rb"\\([0-3][0-7]{2})", lambda found: bytes([int(found[1], 8)]), name))


def source_line(firmware: Firmware, build: Build, pc: int) -> str | None:
    """As "file:line"."""
    dwarf = _dwarf(firmware, build, firmware.implementation.sources)
    if dwarf is None or not dwarf.has_debug_info:
        return None
    for unit in dwarf.iter_CUs():
        table = dwarf.line_program_for_CU(unit)
        rows = [entry.state for entry in table.get_entries() if entry.state] if table else []
        line = None
        for row, after in itertools.pairwise(rows):
            # Code that the compiler made up has line 0, and gets the line before it.
            line = row if row.line else line
            if table and line and not row.end_sequence and row.address <= pc < after.address:
                entry = table["file_entry"][line.file - 1]
                home = unit.get_top_DIE().attributes["DW_AT_comp_dir"].value
                folder = [b"", *table["include_directory"]][entry.dir_index]
                path = Path(*map(_unescaped, (home, folder, entry.name)))
                return f"{shown(Path(os.path.normpath(path)))}:{line.line}"
    return None


def _below(die: "DIE") -> "Iterator[DIE]":
    for child in die.iter_children():
        yield child
        yield from _below(child)


def _type_of(die: "DIE") -> "DIE":
    """Behind names and qualifiers."""
    while name := next((n for n in ("DW_AT_abstract_origin", "DW_AT_type") if n in die.attributes), None):
        die = die.get_DIE_from_attribute(name)
        if die.tag in (*_AGGREGATES, "DW_TAG_pointer_type"):
            break
    return die


def _size(kind: "DIE") -> int:
    """Raises KeyError if it is no constant."""
    if kind.tag == "DW_TAG_pointer_type":
        return int(kind.cu["address_size"])
    if kind.tag != "DW_TAG_array_type":
        return int(kind.attributes["DW_AT_byte_size"].value)
    size = _size(_type_of(kind))
    for dimension in kind.iter_children():
        known = {n: a.value for n, a in dimension.attributes.items() if a.form.startswith("DW_FORM_data")}
        size *= known["DW_AT_count"] if "DW_AT_count" in known else known["DW_AT_upper_bound"] + 1
    return size


def _operation(die: "DIE", name: str) -> tuple[str, Sequence[int]]:
    """The attribute's expression, if that is one operation."""
    from elftools.dwarf.dwarf_expr import DWARFExprParser

    attribute = die.attributes[name]
    is_plain = attribute.form == "DW_FORM_exprloc"
    steps = DWARFExprParser(die.cu.structs).parse_expr(attribute.value) if is_plain else []
    return (steps[0].op_name, steps[0].args) if len(steps) == 1 else ("", ())


def _variables(function: "DIE") -> Iterator[Variable]:
    """Raises KeyError if one may lie at a place that is not known."""
    for die in _below(function):
        if die.tag in _VARIABLES and "DW_AT_location" in die.attributes:
            operation, arguments = _operation(die, "DW_AT_location")
            kind = _type_of(die)
            if operation in ("DW_OP_fbreg", "DW_OP_breg2"):
                from_top = operation == "DW_OP_fbreg" and _IS_TOP[_operation(function, "DW_AT_frame_base")[0]]
                yield Variable(from_top, arguments[0], _size(kind))
            elif kind.tag in _AGGREGATES and operation != "DW_OP_addr":
                raise KeyError(operation)


def _frames(dwarf: "DWARFInfo") -> Iterator[Frame]:
    for die in (die for unit in dwarf.iter_CUs() for die in unit.get_top_DIE().iter_children()):
        if die.tag == "DW_TAG_subprogram" and "DW_AT_low_pc" in die.attributes:
            start, size = (die.attributes[name].value for name in ("DW_AT_low_pc", "DW_AT_high_pc"))
            try:
                yield Frame(start, size, tuple(_variables(die)))
            except KeyError:
                continue


def callers_frames(firmware: Firmware, build: Build) -> tuple[Frame, ...]:
    """Of the functions that may make the measured call. Any whose variables are not all known is left out."""
    own = firmware.implementation
    driver = [Frame(s.address, s.size) for s in firmware.program.symbols if s.name == "isecheck_call"]
    texts = c_sources.sources(own).snapshot.files
    probes = [s for s in own.sources if s.suffix == ".c" and b"ISECHECK_MEASURE" in texts[s.absolute()]]
    dwarf = _dwarf(firmware, build, probes) if probes and firmware.kernels else None
    return (*driver, *(_frames(dwarf) if dwarf and dwarf.has_debug_info else ()))
