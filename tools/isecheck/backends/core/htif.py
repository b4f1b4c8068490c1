"""Programs for a simulator that the user built: ELF files that hold their input and print through HTIF."""

import re
import struct
from collections.abc import Sequence
from pathlib import Path

from isecheck.backends import sail
from isecheck.backends.core.results import Outcome, Region, Retired, RetirementLog
from isecheck.backends.riscv_cc import RUNTIME, Program, Runtime
from isecheck.backends.sail.translation.portable_c import function_bodies
from isecheck.errors import ToolError
from isecheck.records.ise import Ise
from isecheck.resources import ROOT
from isecheck.runtime import cache, process
from isecheck.runtime.templates import render

__all__ = ["BARE_RUNTIME", "run", "runtime"]

_FOLDER = ROOT / "arch-tests" / "htif"
BARE_RUNTIME = tuple(_FOLDER / name for name in ("start.S", "htif.c", "htif.h", "link.ld"))

# The lines and records of arch-tests/htif/calls.c.
_LINE = re.compile(rb"@isecheck ([orxt])((?:[0-9a-f]{2})*)\.")
_REGION, _END = struct.Struct("<4I"), struct.Struct("<i4I")
# link.ld has this much between the input's size and its first byte.
_INPUT_OFFSET = 64
_MEMORY_CAUSES, _TRAPPED, _ACCESS = range(4, 8), 1, 4


def runtime(emulated: Sequence[Ise]) -> Runtime:
    """The run-time, whose trap handler computes the instructions of these ISEs if the core lacks them."""
    instructions = [
        pair
        for ise in emulated
        for pair in zip(sail.table(ise).instructions, function_bodies(ise), strict=True)
    ]
    text = render(_FOLDER / "emulate.c.j2", instructions=instructions)

    def fill(into: Path) -> None:
        (into / "emulate.c").write_text(text)

    emulator = cache.build("harness", cache.digest("emulate.c", text), fill) / "emulate.c"
    sources = (*BARE_RUNTIME[:2], _FOLDER / "calls.c", RUNTIME / "support.c", emulator)
    return Runtime(sources, _FOLDER / "link.ld", ("-mcmodel=medany", "-include", str(_FOLDER / "calls.h")))


def _with_input(program: Program, input: bytes) -> bytes:
    """The ELF file, with the input in the place of the segment that link.ld keeps for it."""
    from elftools.elf.elffile import ELFFile

    image = bytearray(program.elf.read_bytes())
    contents = len(input).to_bytes(_INPUT_OFFSET, "little") + input
    with program.elf.open("rb") as file:
        elf = ELFFile(file)
        address = program.address("isecheck_input_size")
        index, header = next(
            (n, s.header) for n, s in enumerate(elf.iter_segments()) if s["p_vaddr"] == address
        )
        image += bytes((address - len(image)) % header["p_align"])
        header.update(p_offset=len(image), p_filesz=len(contents), p_memsz=len(contents))
        start = elf["e_phoff"] + index * elf["e_phentsize"]
        image[start : start + elf["e_phentsize"]] = elf.structs.Elf_Phdr.build(header)
    return bytes(image + contents)


def run(simulator: Path, program: Program, input: bytes, timeout: float) -> Outcome:
    """The outcome has no trace and no lock-step, and only `timeout` ends a hang. Raises ToolError."""
    with cache.scratch() as work:
        (work / "program.riscv").write_bytes(_with_input(program, input))
        finished = process.run([simulator, work / "program.riscv"], cwd=work, timeout=timeout, check=False)
    lines = _LINE.findall(finished.stdout)
    channels = {
        name: bytes.fromhex(b"".join(data for channel, data in lines if channel == name.encode()).decode())
        for name in "orxt"
    }
    end = channels["x"] + channels["t"]
    if finished.status or len(end) != _END.size:
        raise ToolError(
            f"{simulator.name} exited with status {finished.status}"
            + ("" if end else " before the program had reported its end")
            + "; it must run an ELF file at 0x80000000 on a core of the ISE's width, with HTIF\n"
            + _LINE.sub(b"", finished.stdout + finished.stderr).decode(errors="replace").strip()[-1000:]
        )
    if len(lines) != finished.stdout.count(b"@isecheck ") or len(channels["r"]) % _REGION.size:
        raise ToolError(f"{simulator.name} printed text of its own into the program's output")
    code, word, pc, address, cycles = _END.unpack(end)
    trapped = bool(channels["t"])
    flags = _TRAPPED * trapped | _ACCESS * (trapped and code in _MEMORY_CAUSES)
    return Outcome(
        verdict="trap" if trapped else "exit",
        detail="",
        at=Retired(cycles, 0, 0, 0, 0, pc, word, word, address, 0, flags, code * trapped),
        units=(),
        exit_code=None if trapped else code,
        expected=None,
        cycles=cycles,
        retired=0,
        unit_words={},
        compared=0,
        regions=tuple(
            Region(tag, taken, retired, 0, 0, 0, emulated)
            for tag, taken, retired, emulated in _REGION.iter_unpack(channels["r"])
        ),
        output=channels["o"],
        trace=RetirementLog(),
    )
