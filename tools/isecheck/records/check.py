"""The result of one check, and of a run."""

import dataclasses
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

__all__ = ["ADAPTER", "COSIMULATION", "TIMING", "Check", "RunStatus", "Status", "outcome"]

# The names of the proof of RoCC's adapter, and of the simulation of a unit's source beside its netlist.
ADAPTER, COSIMULATION = "rocc-adapter", "source-against-netlist"
# The `property` of a proof that failed because the unit's latency depends on data.
TIMING = "TimingIgnoresOperands"


class Status(StrEnum):
    PROVED = "proved"
    BOUNDED = "bounded"
    PASS = "pass"
    FAIL = "fail"
    VACUOUS = "vacuous"
    TIMEOUT = "timeout"
    ERROR = "error"
    SKIPPED = "skipped"


class RunStatus(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    INCONCLUSIVE = "inconclusive"

    @property
    def exit_status(self) -> int:
        return {RunStatus.PASS: 0, RunStatus.FAIL: 1, RunStatus.INCONCLUSIVE: 3}[self]


@dataclass(frozen=True)
class Check:
    stage: str
    name: str
    ise: str | None = None
    algorithm: str | None = None
    # A check that nobody gives a verdict must not pass.
    status: Status = Status.ERROR
    summary: str = ""
    seconds: float = 0.0
    # Labelled lines that tell the engineer what to do next, in order.
    details: Mapping[str, str] = field(default_factory=dict)
    # Labelled files, relative to the output folder.
    files: Mapping[str, str] = field(default_factory=dict)
    # What the verdict rests on; printed beside it wherever it appears.
    assumptions: tuple[str, ...] = ()
    # Further keys of the JSON object, such as `cases` and `counterexample`.
    data: Mapping[str, Any] = field(default_factory=dict)
    # The core, for a formal check of a whole one. Only there, and in equiv, does `bounded` pass.
    core: str | None = None
    cached: bool = False

    def verdict(self, status: Status, summary: str = "", **changes: Any) -> "Check":
        return dataclasses.replace(self, status=status, summary=summary, **changes)

    def with_error(self, status: Status, message: str, **details: str) -> "Check":
        """An error's first line is the summary, and any others are a tool's output."""
        summary, _, output = message.partition("\n")
        return self.verdict(status, summary, details={**details, "output": output} if output else details)

    def leaving_out(self, *parts: str) -> "Check":
        """Records what a passing verdict does not cover, for the report's list."""
        listed = [*self.data.get("not_covered", ()), *parts]
        return dataclasses.replace(self, data={**self.data, "not_covered": listed}) if parts else self

    @property
    def passed(self) -> bool:
        if self.status is Status.BOUNDED:
            return self.core is not None or self.stage == "equiv"
        return self.status in (Status.PROVED, Status.PASS)

    @property
    def identity(self) -> tuple[str | None, ...]:
        """The same for the same check in another run."""
        return self.stage, self.ise, self.algorithm, self.name, self.core

    @property
    def title(self) -> str:
        return " ".join(dict.fromkeys(filter(None, [self.ise, self.stage, self.algorithm, self.name])))

    def to_json(self) -> dict[str, Any]:
        """The object of the results format, in which a key that does not apply is left out."""
        own = {f.name: getattr(self, f.name) for f in dataclasses.fields(self) if f.name != "data"}
        present = {key: value for key, value in own.items() if value}
        extra = {key: value for key, value in self.data.items() if value is not None}
        return {**present, "seconds": round(self.seconds, 3), **extra}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Check":
        names = {f.name for f in dataclasses.fields(cls)} - {"data"}
        own = {key: value for key, value in stored.items() if key in names}
        own |= {"status": Status(stored["status"]), "assumptions": tuple(stored.get("assumptions", ()))}
        return cls(**own, data={key: value for key, value in stored.items() if key not in names})


def outcome(checks: Iterable[Check]) -> RunStatus:
    ran = [check for check in checks if check.status is not Status.SKIPPED]
    if any(check.status is Status.FAIL for check in ran):
        return RunStatus.FAIL
    return RunStatus.PASS if ran and all(check.passed for check in ran) else RunStatus.INCONCLUSIVE
