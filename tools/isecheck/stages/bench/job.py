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
from isecheck.stages.judge import Judge, Trial, seconds_for, without_verdict

__all__ = ["BenchJob"]

_SECONDS = 600
# The caches replace at random, so one call does not always warm them. In a long call a miss hardly counts.
_REPEATS = ((0, 8), (128, 4), (512, 3), (2048, 2))


def _measure(judge: Judge, work: str) -> Trial:
    case = case_for(judge.reference.algorithm, work)
    size = 0 if case.call.kernel else case.call.size
    if case.call.kernel and (kernel := judge.reference.algorithm.kernel(work)).cycles:
        return judge.run([case], repeat=1 if kernel.on_request else 2)
    return judge.run([case], repeat=min(repeat for least, repeat in _REPEATS if size >= least))


def _summary(data: Mapping[str, Any]) -> str:
    def cycles(prefix: str) -> str:
        sides = [side for side in ("base", "ise") if f"{prefix}{side}_cycles" in data]
        return ", ".join(f"{side} {data[f'{prefix}{side}_cycles']}" for side in sides)

    form = f" on {data['form']}" if "form" in data else ""
    published = f" (published: {cycles('published_')})" if cycles("published_") else ""
    return f"cycles: {cycles('')}{form}{published}"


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
    built: tuple[Mapping[str, Firmware], Reference, Mapping[str, object]] | None = None

    @property
    def target(self) -> Target:
        return self.asked or self.sides.get("ise") or self.sides["base"]

    def _check(self, work: str) -> Check:
        target = self.target
        data: dict[str, object] = {"work": work, "implementation": target.implementation.name}
        data |= {f"published_{name}": figure for name, figure in self.published.get(work, {}).items()}
        data |= {"form": self.sides["ise"].ise_name} if self.asked else {}
        name = target.check_name(work)
        return Check(
            "bench", name, target.ise_name, target.algorithm.name, assumptions=target.assumptions, data=data
        )

    def owed(self) -> list[Check]:
        return [self._check(work) for work in self.works]

    def _area(self) -> dict[str, object]:
        measured = self.sides["ise"].ise if "ise" in self.sides else None
        if not self.with_area or measured is None or not measured.bench_area:
            return {}
        luts, note = self.published_luts or (None, None)
        area = asdict(synthesize(elaborate(measured)))
        return {**area, "published_luts": luts, "published_luts_note": note}

    def inputs(self) -> object | None:
        return self.built

    def folder(self) -> str:
        target = self.target
        return f"{target.ise_name}/bench/{target.algorithm.name}/{target.implementation.name}"

    def cost(self) -> float:
        return (
            sum(row.get("base_cycles", 0) for work, row in self.published.items() if work in self.works) / 1e6
            + 1
        )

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
            seconds = settings.seconds(_SECONDS + 2 * seconds_for(oracle.algorithm, work))
            clock = Judge(built.get("ise") or built["base"], oracle, seconds)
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
            traced = not self.target.platform.simulator
            if (
                traced
                and side == "ise"
                and work not in self.incidental
                and not any(uses(slot.table, judge.retired) for slot in program.chosen)
            ):
                return check.verdict(Status.VACUOUS, "the call retired no instruction of its ISE")
            function = trial.answers[-1].function or ""
            if (side, function) not in sizes:
                sizes[side, function] = program.code_bytes(function)
            best = min(trial.timings[1:] or trial.timings)
            if best.emulated:
                reason = f"that core lacks part of Zbkb or Zbkx, so traps ran {best.emulated} instructions"
                return check.verdict(Status.SKIPPED, f"{reason} of {program.implementation.name}")
            figures |= {f"{side}_cycles": best.cycles, f"{side}_bytes": sizes[side, function]}
            figures |= {f"{side}_instructions": best.instructions}
            figures |= {f"{side}_cache_refills": best.cache_refills} if traced else {}
        data = {**check.data, **{name: figure for name, figure in figures.items() if figure is not None}}
        details = (
            {"code size": "unknown: the measured function is not global"} if None in figures.values() else {}
        )
        return check.verdict(Status.PASS, _summary(data), data=data, details=details)
