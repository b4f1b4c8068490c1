"""Runs a program of a few instructions, to learn what a simulator can do."""

from pathlib import Path

from isecheck.backends import riscv_cc
from isecheck.backends.core.external import htif, trace
from isecheck.errors import ToolError
from isecheck.records.core import Simulator

__all__ = ["probe"]

_SECONDS = 120.0


def probe(path: Path, timeout: float | None = None) -> Simulator:
    """A simulator that cannot run it is taken to have nothing but HTIF, and says why in the real run."""
    runtime = riscv_cc.Runtime((), htif.FOLDER / "link.ld", ())
    program = riscv_cc.compile_program([htif.FOLDER / "probe.S"], extensions=(), runtime=runtime)
    # A design whose memory is not SimDRAM takes +loadmem too, and then runs nothing.
    for loads_directly in (True, False):
        try:
            finished = htif.start(
                Simulator(path, loads_directly), program.elf.read_bytes(), min(timeout or _SECONDS, _SECONDS)
            )
        except ToolError:
            continue
        if finished.status == 0:
            return Simulator(path, loads_directly, trace.design_of(finished.stdout))
    return Simulator(path)
