"""The job that measures one implementation beside its baseline."""

import collections
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from isecheck.backends import firmware, reference
from isecheck.backends.area import synthesize
from isecheck.backends.firmware import CannotAttach, Firmware
from isecheck.backends.reference import Reference
from isecheck.backends.unit import elaborate
from isecheck.errors import ToolError
from isecheck.jobs import Job, Settings
from isecheck.readers.published import Rows
from isecheck.records.algorithm import Target
from isecheck.records.check import Check, Status
from isecheck.stages.bench.works import case_for, sized
from isecheck.stages.blame import failure
from isecheck.stages.fuzz.usage import uses
from isecheck.stages.judge import Judge, Trial, without_verdict

__all__ = ["BenchJob"]

_SECONDS = 600
# The caches replace at random, so one call does not always warm them. In a long call a miss hardly counts.
_REPEATS = ((0, 8), (128, 4), (512, 3), (2048, 2))


def _measure(judge: Judge, work: str) -> Trial:
    case = case_for(judge.reference.algorithm, work)
    size = 0 if case.call.kernel else case.call.size
    return judge.run([case], repeat=min(repeat for least, repeat in _REPEATS if size >= least))


def _summary(data: Mapping[str, Any]) -> str:
    def cycles(prefix: str) -> str:
        sides = [side for side in ("base", "ise") if f"{prefix}{side}_cycles" in data]
        return ", ".join(f"{side} {data[f'{prefix}{side}_cycles']}" for side in sides)

    return f"cycles: {cycles('')}" + (f" (published: {cycles('published_')})" if cycles("published_") else "")


@dataclass(frozen=True)
class BenchJob(Job):
    # From "base", "ise" or both to what is measured as such.
    sides: Mapping[str, Target]
    works: tuple[str, ...]
    published: Rows = field(default_factory=dict)
    published_luts: tuple[int, str | None] | None = None
    with_area: bool = True
    # Without it, the job only builds, and hands on a copy of itself whose verdicts the builds key.
    built: tuple[Mapping[str, Firmware], Reference, Mapping[str, object]] | None = None

    @property
    def target(self) -> Target:
        return self.sides.get("ise") or self.sides["base"]

    def _check(self, work: str) -> Check:
        target = self.target
        data: dict[str, object] = {"work": work, "implementation": target.implementation.name}
        data |= {f"published_{name}": figure for name, figure in self.published.get(work, {}).items()}
        name = target.check_name(work)
        return Check(
            "bench", name, target.ise_name, target.algorithm.name, assumptions=target.assumptions, data=data
        )

    def owed(self) -> list[Check]:
        return [self._check(work) for work in self.works]

    def _area(self) -> dict[str, object]:
        if not self.with_area or "ise" not in self.sides or self.target.ise is None:
            return {}
        luts, note = self.published_luts or (None, None)
        area = asdict(synthesize(elaborate(self.target.ise)))
        return {**area, "published_luts": luts, "published_luts_note": note}

    def inputs(self) -> object | None:
        return self.built

    def folder(self) -> str:
        target = self.target
        return f"{target.ise_name}/bench/{target.algorithm.name}/{target.implementation.name}"

    def cost(self) -> float:
        return sum(row.get("base_cycles", 0) for row in self.published.values()) / 1e6 + 1

    def run(self, settings: Settings) -> Sequence[Check | Job]:
        if self.built is None:
            try:
                programs = {side: firmware.build(target) for side, target in self.sides.items()}
            except CannotAttach as reason:
                return [check.verdict(Status.SKIPPED, str(reason)) for check in self.owed()]
            oracle = reference.build(self.target.algorithm)
            return [replace(self, built=(programs, oracle, self._area()))]
        built, oracle, area = self.built
        sizes: dict[tuple[str, str], int | None] = {}
        checks = []
        for work in self.works:
            clock = Judge(built.get("ise") or built["base"], oracle, settings.seconds(_SECONDS))
            try:
                check = self._row(work, built, clock, sizes, settings)
            except ToolError as error:
                check = without_verdict(self._check(work), error, clock)
            checks.append(replace(check, seconds=clock.seconds_used, data={**check.data, **area}))
        return checks

    def _row(
        self,
        work: str,
        built: Mapping[str, Firmware],
        clock: Judge,
        sizes: dict[tuple[str, str], int | None],
        settings: Settings,
    ) -> Check:
        check = self._check(work)
        figures: dict[str, int | None] = {}
        for side, program in built.items():
            if not sized(self.target.algorithm, work) and work not in [k.name for k in program.kernels]:
                if program is clock.firmware:
                    status = Status.ERROR if work in self.published else Status.SKIPPED
                    return check.verdict(status, "the implementation does not have this kernel")
                continue
            judge = replace(clock, firmware=program, retired=collections.Counter())
            trial = _measure(judge, work)
            if trial.fault:
                about = replace(check, details={"measuring": program.implementation.name})
                return failure(about, trial.fault, self.sides[side], settings, f"{self.folder()}/{work}")
            if side == "ise" and not any(uses(slot.table, judge.retired) for slot in program.chosen):
                return check.verdict(Status.VACUOUS, "the call retired no instruction of its ISE")
            function = trial.answers[-1].function or ""
            if (side, function) not in sizes:
                sizes[side, function] = program.code_bytes(function)
            best = min(trial.timings[1:])
            figures |= {f"{side}_cycles": best.cycles, f"{side}_bytes": sizes[side, function]}
            figures |= {
                f"{side}_instructions": best.instructions,
                f"{side}_cache_refills": best.cache_refills,
            }
        data = {**check.data, **{name: figure for name, figure in figures.items() if figure is not None}}
        details = (
            {"code size": "unknown: the measured function is not global"} if None in figures.values() else {}
        )
        return check.verdict(Status.PASS, _summary(data), data=data, details=details)
