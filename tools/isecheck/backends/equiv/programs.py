"""The two programs that the engine runs, and the source lines of their addresses."""

import itertools
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from isecheck.backends.core import System
from isecheck.backends.riscv_cc import LIBRARY, CompileError, Program, compile_objects, link_program
from isecheck.backends.software import c_sources
from isecheck.backends.software.calls import HARNESS, driver_defines
from isecheck.backends.software.firmware import Firmware
from isecheck.backends.software.kernel_code import DRIVER, compile_implementation, library
from isecheck.records.algorithm import Algorithm
from isecheck.records.bench_settings import Build
from isecheck.resources import shown
from isecheck.runtime import cache

__all__ = ["Section", "reference_program", "sections", "source_line"]

# The language, and the signedness of char, are those of the build for the host.
_REFERENCE_OPTIONS = ("-O2", "-w", "-std=gnu11", "-fsigned-char")
_WRITABLE, _LOADED = 1, 2


@dataclass(frozen=True)
class Section:
    start: int
    size: int
    writable: bool
    # Zeros follow these.
    contents: bytes

    def words(self) -> Iterator[int]:
        """The 32 bits from each even address on."""
        return (
            int.from_bytes(self.contents[at : at + 4], "little") for at in range(0, len(self.contents), 2)
        )


def sections(program: Program) -> list[Section]:
    from elftools.elf.elffile import ELFFile

    with program.elf.open("rb") as file:
        return [
            Section(
                s["sh_addr"],
                s["sh_size"],
                bool(s["sh_flags"] & _WRITABLE),
                b"" if s["sh_type"] == "SHT_NOBITS" else s.data(),
            )
            for s in ELFFile(file).iter_sections()
            if s["sh_flags"] & _LOADED and s["sh_size"]
        ]


def reference_program(algorithm: Algorithm, core: System) -> Program:
    """The reference C for the base ISA and Zicond, which keeps `?:` from becoming a branch.

    Raises CompileError.
    """
    defines = driver_defines(algorithm, [kernel.reference for kernel in algorithm.kernels])
    defines["ISECHECK_ON_HOST"] = "1"
    folders, snapshot = [HARNESS, LIBRARY / "include"], c_sources.sources(algorithm)
    own = compile_objects(
        algorithm.sources, core.xlen, ["zicond"], folders, defines, _REFERENCE_OPTIONS, snapshot=snapshot
    )
    call = HARNESS / "call.c"
    rest = [source for source in DRIVER if source != call]
    driver = compile_objects([call], core.xlen, (), [HARNESS], defines)
    driver += compile_objects(rest, core.xlen, (), [HARNESS])
    return link_program((), [*driver, *own, *library(core, whole=True)], core.xlen)


def source_line(firmware: Firmware, build: Build, pc: int) -> str | None:
    """As "file:line". It comes from a second build with debugging information, if that has the same code."""
    from elftools.elf.elffile import ELFFile

    # An object's key leaves out comments and blank lines, which move the lines.
    texts = sorted(c_sources.sources(firmware.implementation).snapshot.files.values())
    try:
        extra = ["-gdwarf-4", f"-DISECHECK_SOURCES={cache.digest(texts)}"]
        program = compile_implementation(firmware.implementation, firmware.core, build, extra).with_driver()
    except CompileError:
        return None
    if program.image != firmware.program.image:
        return None
    with program.elf.open("rb") as file:
        dwarf = ELFFile(file).get_dwarf_info()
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
                    path = Path(*map(os.fsdecode, (home, folder, entry.name)))
                    return f"{shown(Path(os.path.normpath(path)))}:{line.line}"
    return None
