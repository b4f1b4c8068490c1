"""The job that measures one implementation beside its baseline, and beside the fastest one."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from typing import Any

from isecheck.backends.riscv_cc import CompileError
from isecheck.backends.software import firmware, reference
from isecheck.backends.software.firmware import CannotAttach, Firmware
from isecheck.backends.software.reference import Reference
from isecheck.backends.software.usage import uses
from isecheck.readers.cores import has_caches
from isecheck.readers.published import Rows
from isecheck.records.algorithm import Target
from isecheck.records.bench_settings import CACHE_STATES, BenchSettings, Build
from isecheck.records.check import Check, Status
from isecheck.runtime.jobs import Job, Settings
from isecheck.stages.bench.area import area_keys
from isecheck.stages.bench.figures import Entrant, Figures, Refusal, figures_of
from isecheck.stages.bench.memo import Memo

__all__ = ["BenchJob"]


def _summary(data: Mapping[str, Any]) -> str:
    def cycles(prefix: str) -> str:
        sides = [side for side in ("base", "ise") if f"{prefix}{side}_cycles" in data]
        return ", ".join(f"{side} {data[f'{prefix}{side}_cycles']}" for side in sides)

    form = f" on {data['form']}" if "form" in data else ""
    published = f" (published: {cycles('published_')})" if cycles("published_") else ""
    fastest = ""
    if "speedup_vs_fastest" in data:
        fastest = f"; {data['speedup_vs_fastest']:.2f}x the fastest baseline, {data['fastest_base']}"
        fastest += f" [{data['fastest_base_settings']}]"
    return f"cycles: {cycles('')}{form}{published}{fastest}"


def _baseline(figures: Figures, cache: str) -> dict[str, object]:
    numbers = {name: n for name, n in figures.numbers(cache).items() if name != "cache_refills"}
    return {"implementation": figures.entrant.name, "settings": str(figures.entrant.target.build), **numbers}


@dataclass(frozen=True)
class _Built:
    # For each of the job's builds, in order.
    sides: tuple[Mapping[str, Entrant], ...]
    rivals: tuple[Entrant, ...]
    oracle: Reference
    area: Mapping[str, object]

    @property
    def entrants(self) -> list[Entrant]:
        return [*(entrant for sides in self.sides for entrant in sides.values()), *self.rivals]


@dataclass(frozen=True)
class BenchJob(Job):
    # From "base", "ise" or both to what is measured as such.
    sides: Mapping[str, Target]
    works: tuple[str, ...]
    published: Rows = field(default_factory=dict)
    published_luts: tuple[int, str | None] | None = None
    with_area: bool = True
    # Where the "ise" side is another form of the ISE that was asked for: the latter.
    asked: Target | None = None
    # Works in which the ISE may have nothing to do, such as an addition beside the multiplications.
    incidental: tuple[str, ...] = ()
    # Without it, the job only builds, and hands on a copy of itself whose verdicts the builds key.
    built: _Built | None = None
    builds: tuple[Build, ...] = (Build(),)
    caches: tuple[str, ...] = CACHE_STATES[:1]
    # The base implementations that compete for the fastest baseline.
    rivals: tuple[Target, ...] = ()
    # The names of those that have rows of their own in the run, where a fault of theirs shows.
    with_own_rows: tuple[str, ...] = ()
    memo: Memo = field(default_factory=Memo, compare=False, repr=False)
    # Each entrant's `admission`, by its title.
    admissions: Mapping[str, Check] = field(default_factory=dict)
    stage = "bench"

    @property
    def target(self) -> Target:
        return self.asked or self.sides.get("ise") or self.sides["base"]

    @property
    def _protection(self) -> str:
        return (
            self.target.implementation.protection or next(iter(self.sides.values())).implementation.protection
        )

    def _check(self, work: str, build: Build, cache: str) -> Check:
        target = self.target
        cell = BenchSettings(build, cache, target.platform.icache_kib)
        data: dict[str, object] = {"work": work, "implementation": target.implementation.name}
        data |= {**asdict(build), "cache": cache, "host": target.host, "xlen": target.implementation.xlen}
        data |= (
            {"icache_kib": cell.icache_kib}
            if has_caches(target.host) or cell != BenchSettings(build, cache)
            else {}
        )
        data |= {"protection": self._protection} if self._protection else {}
        data |= (
            {"base_implementation": self.sides["base"].implementation.name} if "base" in self.sides else {}
        )
        if cell == BenchSettings():
            data |= {f"published_{name}": figure for name, figure in self.published.get(work, {}).items()}
        data |= {"form": self.sides["ise"].ise_name} if self.asked else {}
        name = target.check_name(work, None if cell == BenchSettings() else str(cell))
        return Check(
            "bench", name, target.ise_name, target.algorithm.name, assumptions=target.assumptions, data=data
        )

    def expected_checks(self) -> list[Check]:
        return [
            self._check(w, build, cache) for w in self.works for cache in self.caches for build in self.builds
        ]

    def inputs(self) -> object | None:
        admitted = {
            title: (c.status, c.assumptions, c.data.get("cases")) for title, c in self.admissions.items()
        }
        return self.built and (self.built, self.with_own_rows, [r.name for r in self.built.rivals], admitted)

    def folder(self) -> str:
        target = self.target
        size = (
            ""
            if target.platform.icache_kib == BenchSettings().icache_kib
            else f"-{target.platform.icache_kib}KiB"
        )
        return f"{target.ise_name}/bench/{target.algorithm.name}/{target.implementation.name}{size}"

    def cost(self) -> float:
        cycles = sum(row.get("base_cycles", 0) for work, row in self.published.items() if work in self.works)
        return (cycles / 1e6 + 1) * len(self.builds)

    def _entrants(self, target: Target) -> list[Entrant]:
        """One for each build. Sources that no build compiles are bad input, rather than a cell's error."""
        entrants, errors = [], []
        for build in self.builds:
            one = replace(target, build=build)
            key = (
                one.algorithm.name,
                one.implementation.name,
                one.ise and one.ise.manifest,
                one.platform,
                build,
            )
            program: Firmware | Refusal
            try:
                program = self.memo.once(key, partial(firmware.build, one))
            except CannotAttach as reason:
                program = Refusal(Status.SKIPPED, str(reason))
            except CompileError as error:
                errors.append(error)
                program = Refusal(Status.ERROR, str(error))
            entrants.append(Entrant(one, program))
        if errors and not any(isinstance(entrant.program, Firmware) for entrant in entrants):
            raise errors[0]
        return entrants

    def _area(self, measured: Sequence[Entrant]) -> dict[str, object]:
        programs = [entrant.program for entrant in measured if isinstance(entrant.program, Firmware)]
        if not self.with_area or not programs:
            return {}
        units = programs[0].ises[: len(programs[0].chosen)]
        area = self.memo.once(tuple(ise.manifest for ise in units), partial(area_keys, units))
        luts, note = self.published_luts or (None, None)
        return area and {**area, "published_luts": luts, "published_luts_note": note}

    def _build(self) -> _Built:
        sides = {side: self._entrants(target) for side, target in self.sides.items()}
        rivals = tuple(entrant for target in self.rivals for entrant in self._entrants(target))
        by_build = tuple({side: sides[side][n] for side in sides} for n in range(len(self.builds)))
        oracle = self.memo.once(
            self.target.algorithm.manifest, partial(reference.build, self.target.algorithm)
        )
        return _Built(by_build, rivals, oracle, self._area(sides.get("ise", ())))

    def run(self, settings: Settings) -> Sequence[Check | Job]:
        if self.built is None:
            return [replace(self, built=self._build())]
        checks = []
        for work in self.works:
            for cache in self.caches:
                for build, sides in zip(self.builds, self.built.sides, strict=True):
                    started = time.monotonic()
                    check = self._row(self._check(work, build, cache), sides, self.built, settings)
                    data = {**check.data, **self.built.area}
                    checks.append(replace(check, seconds=time.monotonic() - started, data=data))
        return checks

    def _figures(self, entrant: Entrant, row: Check, built: _Built, settings: Settings) -> Figures | Check:
        work = row.data["work"]
        cell = "" if entrant.target.build == Build() else "".join(f"-{entrant.target.build}".split())
        folder = f"{self.folder()}/{work}{cell}"
        entrant = replace(entrant, admission=self.admissions.get(entrant.title))
        return figures_of(entrant, work, row, built.oracle, settings, self.memo, folder)

    def _row(self, row: Check, sides: Mapping[str, Entrant], built: _Built, settings: Settings) -> Check:
        work, cache = row.data["work"], row.data["cache"]
        own = "ise" if "ise" in sides else "base"
        if sides[own].lacks(work):
            status = Status.ERROR if work in self.published else Status.SKIPPED
            return row.verdict(status, "the implementation does not have this kernel")
        data, details = dict(row.data), {}
        for side in sorted(sides, key=lambda side: side != own):
            if sides[side].lacks(work):
                continue
            figures = self._figures(sides[side], row, built, settings)
            if isinstance(figures, Check):
                if side == own or figures.status is not Status.SKIPPED or self.target.platform.simulator:
                    return figures
                details["baseline"] = f"{sides[side].name} has no figure: {figures.summary}"
                continue
            if side == "ise" and self._idle(figures, work):
                return row.verdict(Status.VACUOUS, "the call retired no instruction of its ISE")
            data |= {f"{side}_{name}": number for name, number in figures.numbers(cache).items()}
            if figures.code_bytes is None:
                details["code size"] = "unknown: the measured function is not global"
            if admission := figures.entrant.admission:
                details["checked"] = f"{admission.data['cases']} known answers and fuzzed cases passed first"
                row = replace(
                    row, assumptions=tuple(dict.fromkeys([*row.assumptions, *admission.assumptions]))
                )
        if own == "ise" and "base_cycles" in data:
            data["speedup"] = round(data["base_cycles"] / data["ise_cycles"], 3)
        row = replace(row, data=data, details=details)
        return self._against_rivals(row, sides[own].target.build, built, settings)

    def _idle(self, figures: Figures, work: str) -> bool:
        if not self.target.platform.is_traced or work in self.incidental:
            return False
        return not any(uses(slot.table, figures.measurement.retired) for slot in figures.program.chosen)

    def _against_rivals(self, row: Check, build: Build, built: _Built, settings: Settings) -> Check:
        work, cache = row.data["work"], row.data["cache"]
        bare = self._check(work, build, cache)
        data, details, measured = dict(row.data), dict(row.details), []
        for rival in built.rivals:
            if rival.lacks(work):
                continue
            figures = self._figures(rival, bare, built, settings)
            if isinstance(figures, Figures):
                measured.append(figures)
            elif figures.status is not Status.SKIPPED:
                # After a time-out or a tool's error, it may yet be the fastest.
                is_out = figures.status is Status.FAIL or isinstance(rival.program, Refusal)
                if not is_out or rival.name not in self.with_own_rows:
                    return replace(figures, details={**figures.details, "measuring": rival.title})
                details[f"without {rival.name}"] = f"{rival.title} has no figure; see its own row"
        if measured:
            best = min(measured, key=lambda figures: figures.numbers(cache)["cycles"])
            fastest = _baseline(best, cache)
            data |= {"fastest_base": fastest.pop("implementation")}
            data |= {f"fastest_base_{name}": value for name, value in fastest.items()}
            data["speedup_vs_fastest"] = round(data["fastest_base_cycles"] / data["ise_cycles"], 3)
            data["baselines"] = [
                _baseline(one, cache) for one in measured if one.entrant.target.build == build
            ]
        return row.verdict(Status.PASS, _summary(data), data=data, details=details)
