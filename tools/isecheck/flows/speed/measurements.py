"""Each figure of the speed benchmark. The caller provides an empty cache."""

import os
import shutil
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple, TypeVar

from isecheck.backends import core, riscv_cc, sail
from isecheck.backends.netlist.yosys import FORMAL
from isecheck.backends.own_command import Measured, measure
from isecheck.errors import ToolError
from isecheck.flows.speed import code_proofs, plain
from isecheck.readers.manifest import load_ise
from isecheck.records.ise import Ise
from isecheck.runtime.templates import render

__all__ = ["DEFAULT_ISES", "Figure", "measure_all"]

DEFAULT_ISES = (
    *("zbkb", "zbkx", "ascon", "elephant", "gift-bs", "gift-fs", "grain", "photon"),
    *("romulus-tb", "romulus-fs", "sparkle", "tinyjambu", "xoodyak"),
)
_FILES = FORMAL / "speed"
_FUZZ = ("fuzz", "ascon-128-v12", "--ise", "ascon", "--cases", "300", "--no-cache", "-j1")
_T = TypeVar("_T")
_R = TypeVar("_R")


class Figure(NamedTuple):
    key: str
    about: str
    value: float
    unit: str


def _timed(work: Callable[[_T], _R], items: Iterable[_T], workers: int) -> tuple[float, list[_R]]:
    start = time.monotonic()
    with ThreadPoolExecutor(workers) as pool:
        results = list(pool.map(work, items))
    return time.monotonic() - start, results


def _prove(arguments: Iterable[str | Path], folder: Path, workers: int) -> Measured:
    return measure(["prove", *arguments, "-j", str(workers)], folder)


def _against_plain(ises: Sequence[Ise], folder: Path, workers: int, limit: float) -> Iterator[Figure]:
    before = sum(os.times()[:4])
    seconds, _ = _timed(lambda ise: (sail.table(ise), sail.model(ise), sail.verilog(ise)), ises, workers)
    yield Figure("sail", "Sail, its C models and its SystemVerilog", seconds, "s")
    names = [ise.argument for ise in ises]
    ours = _prove(names, folder, workers)
    yield Figure("prove", "isecheck, from SystemVerilog to verdicts", ours.seconds, "s")
    yield Figure("processor", "the processor time of both steps", sum(os.times()[:4]) - before, "s")
    yield Figure("memory", "its peak memory, with its tools", ours.peak_bytes / 2**20, "MiB")
    yield Figure("rerun", "an unchanged rerun", _prove(names, folder, workers).seconds, "s")

    tasks = plain.write_tasks(ises, folder / "plain")
    seconds, finished = _timed(lambda task: plain.finishes(*task, limit), tasks, workers)
    yield Figure("plain", "the plain way, from SystemVerilog to verdicts", seconds, "s")
    yield Figure("plain_unfinished", f"its tasks stopped at {limit:g} s", finished.count(False), "tasks")
    yield Figure("speed_up", "the plain way's time over isecheck's", seconds / ours.seconds, "times")


def _after_an_edit(ise: Ise, folder: Path, workers: int) -> Figure:
    *unchanged, last = ise.rtl.sources
    edited = folder / "edited" / last.name
    edited.parent.mkdir()
    edited.write_bytes(last.read_bytes() + b"\n// edited\n")
    options = [word for file in (*unchanged, edited) for word in ("--rtl", str(file))]
    seconds = _prove([ise.argument, *options], folder, workers).seconds
    return Figure("edit", f"a verdict after an edit to the unit of {ise.name}", seconds, "s")


def _by_size(folder: Path, workers: int) -> Iterator[Figure]:
    for count in (10, 100):
        made = folder / f"wide{count}"
        made.mkdir()
        shutil.copy(_FILES / "ise.toml", made)
        for name in ("wide.sail", "wide.sv"):
            (made / name).write_text(render(_FILES / f"{name}.j2", instructions=count))
        about = f"a new ISE of {count} instructions, Sail included"
        run = _prove([made], folder, workers)
        yield Figure(f"instructions_{count}", about, run.seconds, "s")
        yield Figure(f"processor_{count}", "its processor time", run.processor_seconds, "s")
        yield Figure(f"memory_{count}", "its peak memory, with its tools", run.peak_bytes / 2**20, "MiB")


def _on_the_core(folder: Path) -> Iterator[Figure]:
    rocket = core.build([load_ise("ascon")])
    program = riscv_cc.compile_program([_FILES / "spin.c"])
    seconds, (outcome,) = _timed(lambda one: core.run(rocket, one), [program], 1)
    if not outcome.ok:
        raise ToolError(f"the timing loop failed: {outcome.summary}")
    yield Figure("cycles", "simulation of Rocket, on one core", outcome.cycles / seconds, "cycles/s")
    measure(_FUZZ, folder)  # Builds the programs.
    fuzzed = measure(_FUZZ, folder)
    cases = sum(check["cases"] for check in fuzzed.checks)
    yield Figure("fuzz", "fuzzing Ascon-128 in lock-step, on one core", cases / fuzzed.seconds, "cases/s")


def _code_proofs(folder: Path, limit: float) -> Iterator[Figure]:
    for ise, ours, theirs in code_proofs.against_cec(folder, limit):
        yield Figure(f"equiv_{ise}", f"equiv's engine on the kernel of {ise}", 1000 * ours, "ms")
        about = "ABC's &cec on the same miter" + ", with no proof" * (theirs is None)
        yield Figure(f"cec_{ise}", about, 1000 * (limit if theirs is None else theirs), "ms")


def measure_all(
    ises: Sequence[Ise], folder: Path, workers: int, limit: float, whole: bool
) -> Iterator[Figure]:
    """`limit` is for each plain task. Without `whole`, only the proofs of the given ISEs are timed."""
    yield from _against_plain(ises, folder, workers, limit)
    yield _after_an_edit(next((ise for ise in ises if ise.name == "ascon"), ises[0]), folder, workers)
    if whole:
        yield from _by_size(folder, workers)
        yield from _on_the_core(folder)
        yield from _code_proofs(folder, limit)
