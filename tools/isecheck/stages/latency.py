"""Each instruction's latency on its core, beside its base counterpart's and the published figures."""

import re
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path

from isecheck.backends import core, sail
from isecheck.backends.core import Outcome, System
from isecheck.backends.core.faults import diagnose
from isecheck.backends.riscv_cc import CompileError, Program, compile_program
from isecheck.errors import InputError, ToolError
from isecheck.readers.latencies import PublishedLatency, load_latencies
from isecheck.readers.manifest import load_ise
from isecheck.records.call import Blame
from isecheck.records.check import Check, Status
from isecheck.records.instruction import Instruction
from isecheck.records.ise import Ise
from isecheck.resources import ROOT, shown
from isecheck.runtime import cache
from isecheck.runtime.jobs import Job, Settings
from isecheck.runtime.templates import render

__all__ = ["WORK", "LatencyJob"]

WORK = "latency"

_TEMPLATE = ROOT / "arch-tests" / "latency" / "latency.S.j2"
_NUMBERS = {"rd": 10, "rs1": 11, "rs2": 12, "rs3": 13}
_PROGRAMS_OWN = range(1, 10)
# More than the calls of any protocol here, so that a unit with a call counter shows its slowest.
_COPIES = 33
# Rocket's caches replace at random, so one pass does not always warm them.
_WARMING_PASSES = 3
_MAX_CYCLES = 20_000_000
_SECONDS = 120


@dataclass(frozen=True)
class _Subject:
    lines: Sequence[str]
    has_result: bool
    rd: int = _NUMBERS["rd"]


@dataclass(frozen=True)
class _Bench:
    """A program that times each of its subjects on request."""

    core: System
    program: Program
    subjects: Mapping[str, _Subject]

    def measure(self, name: str, seconds: float) -> tuple[Outcome, list[int]]:
        """The cycles of each copy but the first, from its start until its result can be read."""
        number = list(self.subjects).index(name).to_bytes(4, "little")
        outcome = core.run(
            self.core,
            self.program,
            input=number,
            max_cycles=_MAX_CYCLES,
            lockstep=True,
            trace="regions",
            timeout=seconds,
        )
        if not outcome.ok:
            return outcome, []
        readers = int(self.subjects[name].has_result)
        # The two marks, the call and the return are no part of it.
        timed = list(outcome.trace)[2:-2]
        if len(timed) != _COPIES * (1 + readers) or outcome.regions[0].refills:
            raise ToolError(f'"{name}" did not run as one instruction, in line and from warm caches')
        ends = [record.cycle for record in timed[readers :: 1 + readers]]
        return outcome, [later - earlier - readers for earlier, later in pairwise(ends)]


def _bench(host: System, subjects: Mapping[str, _Subject]) -> _Bench:
    text = render(_TEMPLATE, numbers=_NUMBERS, warming_passes=_WARMING_PASSES, subjects=subjects.values())

    def fill(folder: Path) -> None:
        (folder / "latency.S").write_text(text)

    source = cache.build("latency", cache.digest(text), fill) / "latency.S"
    program = compile_program([source], xlen=host.xlen, extensions=host.extensions)
    return _Bench(host, program, subjects)


def _subject(instruction: Instruction) -> _Subject:
    """The copies have immediates from the first to the last."""
    last = len(instruction.variants) - 1
    variants = [instruction.variants[last * copy // (_COPIES - 1)] for copy in range(_COPIES)]
    numbers = instruction.nearest(variants[0], _NUMBERS, used=_PROGRAMS_OWN)
    lines = [f".4byte {instruction.encode(variant, **numbers):#010x}" for variant in variants]
    return _Subject(lines, instruction.writes_rd, numbers["rd"])


def _beside(cycles: object, published: int | None) -> str:
    return f"{cycles}" + (f" (published: {published})" if published else "")


@dataclass(frozen=True)
class LatencyJob(Job):
    ise: Ise
    # Without them, the job only builds, and hands on a copy of itself whose verdicts the builds key.
    benches: tuple[_Bench, ...] = ()
    published: Mapping[str, PublishedLatency] = field(default_factory=dict)

    def expected_checks(self) -> list[Check]:
        if not self.benches:
            return [self._check(WORK)]
        return [self._check(f"{WORK} of {mnemonic}") for mnemonic in self.benches[0].subjects]

    def inputs(self) -> object | None:
        return (self.ise, self.benches, self.published) if self.benches else None

    def run(self, settings: Settings) -> Sequence[Check | Job]:
        if not self.benches:
            try:
                return [self._built()]
            except core.CannotAttach as reason:
                return [self._check(WORK).verdict(Status.SKIPPED, str(reason))]
        checks = []
        for check, mnemonic in zip(self.expected_checks(), self.benches[0].subjects, strict=True):
            began = time.monotonic()
            measured = self._measured(check, mnemonic, settings.seconds(_SECONDS))
            checks.append(replace(measured, seconds=time.monotonic() - began))
        return checks

    def _check(self, name: str) -> Check:
        data = {"work": WORK, "host": self.ise.core}
        return Check("bench", name, self.ise.name, assumptions=self.ise.assumptions, data=data)

    def _built(self) -> "LatencyJob":
        ise, file = self.ise, self.ise.latencies
        subjects = {each.mnemonic: _subject(each) for each in sail.table(ise).instructions}
        published = load_latencies(file, subjects) if file else {}
        benches = [_bench(core.build([ise]), subjects)]
        counterparts = {
            row.base: _Subject([row.base] * _COPIES, bool(re.search(r"\brd\b", row.base)))
            for row in published.values()
            if row.base
        }
        if file and counterparts:
            try:
                benches.append(_bench(core.build([], xlen=ise.xlen, host=ise.core), counterparts))
            except CompileError as error:
                raise InputError(f'{shown(file)}: a "base" does not assemble: {error}') from error
        return replace(self, benches=tuple(benches), published=published)

    def _measured(self, check: Check, mnemonic: str, seconds: float) -> Check:
        row = self.published.get(mnemonic, PublishedLatency())
        data = {**check.data, "instruction": mnemonic, "base": row.base}
        data |= {"published_ise_cycles": row.cycles, "published_base_cycles": row.base_cycles}
        check = replace(check, data=data)
        outcome, cycles = self.benches[0].measure(mnemonic, seconds)
        if not outcome.ok:
            return self._ended_early(check, outcome)
        least, most = min(cycles), max(cycles)
        data |= {"ise_cycles": most, "least_ise_cycles": least if least < most else None}
        summary = "cycles: " + _beside(most if least == most else f"{least} to {most}", row.cycles)
        slower = bool(row.cycles and most > row.cycles)
        if row.base:
            outcome, cycles = self.benches[1].measure(row.base, seconds)
            if not outcome.ok:
                return check.verdict(Status.ERROR, f'"{row.base}" does not run: {outcome.summary}')
            data |= {"base_cycles": max(cycles)}
            summary += f", {row.base.split()[0]} {_beside(max(cycles), row.base_cycles)}"
            slower |= bool(row.base_cycles and max(cycles) > row.base_cycles)
        if slower:
            return check.verdict(Status.FAIL, f"slower than published; {summary}", data=data)
        return check.verdict(Status.PASS, summary, data=data)

    def _ended_early(self, check: Check, outcome: Outcome) -> Check:
        bench = self.benches[0]
        ises = [self.ise, *(load_ise(slot.name) for slot in bench.core.slots[1:])]
        fault = diagnose(outcome, bench.core, ises, bench.program)
        if fault.blame is Blame.HARDWARE:
            return check.verdict(Status.FAIL, fault.summary, details=fault.details)
        return check.verdict(Status.ERROR, f"it does not run with an address in each source: {fault.summary}")
