"""What one implementation, in one build, gives for one work: figures, or the reason why it has none."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from isecheck.backends.software.blame import failure
from isecheck.backends.software.firmware import Firmware
from isecheck.backends.software.reference import Reference
from isecheck.errors import ToolError, ToolTimeout
from isecheck.records.algorithm import Target
from isecheck.records.check import Check, Status
from isecheck.runtime.jobs import Settings
from isecheck.stages.bench.measure import Measurement, measure
from isecheck.stages.bench.memo import Memo
from isecheck.stages.bench.works import sized

__all__ = ["Entrant", "Figures", "Refusal", "figures_of"]


@dataclass(frozen=True)
class Refusal:
    status: Status
    reason: str


@dataclass(frozen=True)
class Entrant:
    """An implementation in one build."""

    target: Target = field(compare=False)
    program: Firmware | Refusal
    # The verdict of `kat` and `fuzz`, without which a dropped-in implementation gets no figure.
    admission: Check | None = None

    @property
    def name(self) -> str:
        return self.target.implementation.name

    @property
    def title(self) -> str:
        return f"{self.name} [{self.target.build}]"

    def lacks(self, work: str) -> bool:
        """Whether the work is a kernel that it does not set apart."""
        if sized(self.target.algorithm, work):
            return False
        if isinstance(self.program, Refusal):
            return self.target.implementation.dropped_in
        return work not in [kernel.name for kernel in self.program.kernels]


@dataclass(frozen=True)
class Figures:
    entrant: Entrant
    program: Firmware
    measurement: Measurement
    # None if the measured function is not global.
    code_bytes: int | None

    def numbers(self, cache: str) -> Mapping[str, int]:
        timing = self.measurement.timings[cache]
        found = {"cycles": timing.cycles, "bytes": self.code_bytes, "instructions": timing.instructions}
        found |= {} if self.entrant.target.platform.simulator else {"cache_refills": timing.cache_refills}
        return {name: number for name, number in found.items() if number is not None}


def _not_admitted(row: Check, obstacle: Check) -> Check:
    summary = f"no figure, since {obstacle.stage} {obstacle.name} did not pass: {obstacle.summary}"
    kept = {key: obstacle.data[key] for key in ("blame", "counterexample") if key in obstacle.data}
    details = {**obstacle.details, **row.details}
    row = replace(row, assumptions=tuple(dict.fromkeys([*row.assumptions, *obstacle.assumptions])))
    return row.verdict(
        obstacle.status, summary, details=details, files=obstacle.files, data={**row.data, **kept}
    )


def figures_of(
    entrant: Entrant, work: str, row: Check, oracle: Reference, settings: Settings, memo: Memo, folder: str
) -> Figures | Check:
    """The check is `row`, with the verdict that the entrant's lack of figures gives it."""
    target, program = entrant.target, entrant.program
    row = replace(row, details={"measuring": entrant.name})
    if isinstance(program, Refusal):
        return row.with_error(program.status, program.reason)
    try:
        found = measure(program, oracle, work, settings, memo)
    except ToolTimeout as error:
        return row.verdict(Status.TIMEOUT, f"no verdict in time: {str(error).splitlines()[0]}")
    except ToolError as error:
        return row.with_error(Status.ERROR, str(error), **row.details)
    if found.fault:
        return failure(row, found.fault, target, settings, folder)
    if entrant.admission and not entrant.admission.passed:
        return _not_admitted(row, entrant.admission)
    if target.implementation.dropped_in and not entrant.admission:
        return row.verdict(Status.ERROR, "no figure, since neither kat nor fuzz has checked it")
    if emulated := found.timings["warm"].emulated:
        reason = f"that core lacks part of Zbkb or Zbkx, so traps ran {emulated} instructions"
        return row.verdict(Status.SKIPPED, f"{reason} of {entrant.name}", details={})
    size = memo.once(
        ("size", program.program.elf, found.function), partial(program.code_bytes, found.function)
    )
    return Figures(entrant, program, found, size)
