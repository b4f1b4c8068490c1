"""Programs for a simulator that the user built: ELF files that hold their input and print through HTIF."""

import re
import struct
from collections.abc import Sequence
from pathlib import Path

from isecheck.backends import sail
from isecheck.backends.core.results import Outcome, Region, Retired, RetirementLog, flags_of
from isecheck.backends.riscv_cc import RUNTIME, Program, Runtime
from isecheck.backends.sail.translation.portable_c import function_bodies
from isecheck.errors import ToolError
from isecheck.records.core import Simulator
from isecheck.records.ise import Ise
from isecheck.resources import ROOT
from isecheck.runtime import cache, process
from isecheck.runtime.templates import render

__all__ = ["BARE_RUNTIME", "FOLDER", "failure", "read_outcome", "runtime", "start", "with_input"]

FOLDER = ROOT / "arch-tests" / "htif"
BARE_RUNTIME = tuple(FOLDER / name for name in ("start.S", "htif.c", "htif.h", "link.ld"))

# The lines and records of arch-tests/htif/calls.c.
_LINE = re.compile(rb"@isecheck ([orxt])((?:[0-9a-f]{2})*)\.")
_REGION, _END = struct.Struct("<4I"), struct.Struct("<i4I")
# link.ld has this much between the input's size and its first byte.
_INPUT_OFFSET = 64
_MEMORY_CAUSES = range(4, 8)


def runtime(emulated: Sequence[Ise], *, traced: bool) -> Runtime:
    """The run-time, whose trap handler computes the instructions of these ISEs if the core lacks them."""
    instructions = [
        pair
        for ise in emulated
        for pair in zip(sail.table(ise).instructions, function_bodies(ise), strict=True)
    ]
    text = render(FOLDER / "emulate.c.j2", instructions=instructions)

    def fill(into: Path) -> None:
        (into / "emulate.c").write_text(text)

    emulator = cache.build("harness", cache.digest("emulate.c", text), fill) / "emulate.c"
    calls = (FOLDER / "traced.S", FOLDER / "traced.c") if traced else (FOLDER / "calls.c",)
    options = ("-mcmodel=medany",) if traced else ("-mcmodel=medany", "-include", str(FOLDER / "calls.h"))
    return Runtime((*BARE_RUNTIME[:2], *calls, RUNTIME / "support.c", emulator), FOLDER / "link.ld", options)


def with_input(program: Program, input: bytes, max_cycles: int) -> bytes:
    """The ELF file, with the input in the place of the segment that link.ld keeps for it."""
    from elftools.elf.elffile import ELFFile

    image = bytearray(program.elf.read_bytes())
    contents = struct.pack("<QI", len(input), max_cycles).ljust(_INPUT_OFFSET, b"\0") + input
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


def start(simulator: Simulator, image: bytes, timeout: float) -> process.Finished:
    """Run an ELF file. Raises ToolTimeout."""
    with cache.scratch() as work:
        (file := work / "program.riscv").write_bytes(image)
        # After the file, HTIF's host and a script's $1 pass over an option, while Verilog still sees it.
        command: list[str | Path] = [simulator.path, file]
        command += [f"+loadmem={file}"] if simulator.loads_directly else []
        # A failed assertion aborts. Through a shell that is a status, and the output is kept.
        shell = ["/bin/sh", "-c", 'ulimit -c 0; "$@"; exit', "sh"]
        return process.run(
            [*shell, *command], cwd=work, timeout=timeout, check=False, name=simulator.path.name
        )


def failure(finished: process.Finished, has_ended: bool = False) -> ToolError:
    said = re.sub(rb"(?m)^@[iwad] .*\n", b"", _LINE.sub(b"", finished.stdout + finished.stderr))
    return ToolError(
        f"{finished.name} exited with status {finished.status}"
        + ("" if has_ended else " before the program had reported its end")
        + "; it must run an ELF file at 0x80000000 on a core of the ISE's width, with HTIF\n"
        + said.decode(errors="replace").strip()[-1000:]
    )


def read_outcome(finished: process.Finished) -> Outcome:
    """That of a simulator without a trace, which has no lock-step either. Raises ToolError."""
    lines = _LINE.findall(finished.stdout)
    channels = {
        name: bytes.fromhex(b"".join(data for channel, data in lines if channel == name.encode()).decode())
        for name in "orxt"
    }
    end = channels["x"] + channels["t"]
    if finished.status or len(end) != _END.size:
        raise failure(finished, bool(end))
    if len(lines) != finished.stdout.count(b"@isecheck ") or len(channels["r"]) % _REGION.size:
        raise ToolError(f"{finished.name} printed text of its own into the program's output")
    code, word, pc, address, cycles = _END.unpack(end)
    trapped = bool(channels["t"])
    flags = flags_of(trapped=trapped, access=trapped and code in _MEMORY_CAUSES)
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
