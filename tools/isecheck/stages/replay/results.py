"""What a target made of the rows, and the targets that need no core."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from isecheck.backends import sail, unit
from isecheck.backends.unit import verilator
from isecheck.records.ise import Ise
from isecheck.records.vector import AnyRow, Vector

__all__ = ["ReplayResults", "on_rtl", "on_sail"]


@dataclass
class ReplayResults:
    """All by row number."""

    # None where the word was refused. A row that did not run is absent.
    values: dict[int, int | None] = field(default_factory=dict)
    # Why the run ended in this row.
    stopped: dict[int, str] = field(default_factory=dict)
    # The word that ran in place of the row's own.
    renumbered: dict[int, int] = field(default_factory=dict)
    # Rows for the core that only the unit by itself could answer.
    unit_alone: set[int] = field(default_factory=set)
    # For a sequence, in place of `values`: what differs, its expected value and its actual one.
    differences: dict[int, list[tuple[str, str, str]]] = field(default_factory=dict)
    # Rows whose addresses were moved into the core's memory.
    relocated: set[int] = field(default_factory=set)
    # How the unit was driven when it went wrong.
    timing: str = ""

    def ran(self, row: AnyRow) -> bool:
        return row.row in self.values or row.row in self.differences or row.row in self.stopped

    def wrong(self, row: AnyRow) -> bool:
        differs = self.differences.get(row.row) or self.values.get(row.row, row.rd) != row.rd
        return bool(differs) or row.row in self.stopped


def _by_row(rows: Sequence[Vector], values: Sequence[int | None]) -> ReplayResults:
    return ReplayResults({row.row: value for row, value in zip(rows, values, strict=True)})


def on_sail(ise: Ise, rows: Sequence[Vector], seconds: float) -> ReplayResults:
    return _by_row(rows, sail.model(ise).evaluate([row.operands for row in rows], timeout=seconds))


def on_rtl(ise: Ise, rows: Sequence[Vector], seconds: float) -> ReplayResults:
    operands = [row.operands for row in rows]
    try:
        return _by_row(rows, verilator.evaluate(unit.elaborate(ise), operands, timeout=seconds))
    except verilator.UnitMisbehaved as error:
        return ReplayResults(stopped={rows[error.row].row: str(error)})
