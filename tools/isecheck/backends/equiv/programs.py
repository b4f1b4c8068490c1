"""The two programs that the engine runs."""

from collections.abc import Iterator
from dataclasses import dataclass

from isecheck.backends.core import System
from isecheck.backends.riscv_cc import LIBRARY, Program, compile_objects, link_program
from isecheck.backends.software import c_sources
from isecheck.backends.software.calls import HARNESS, driver_defines
from isecheck.backends.software.kernel_code import DRIVER, library
from isecheck.records.algorithm import Algorithm

__all__ = ["Section", "reference_program", "sections"]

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
