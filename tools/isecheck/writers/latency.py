"""The checks of `bench --latency` as a table."""

from collections.abc import Sequence

from isecheck.records.check import Check
from isecheck.writers.terminal import columns

__all__ = ["latency_table"]

_HEADINGS = ("ise", "core", "instruction", "cycles", "published", "counterpart", "cycles", "published")
_KEYS = (
    "host", "instruction", "ise_cycles", "published_ise_cycles",
    "base", "base_cycles", "published_base_cycles",
)  # fmt: skip


def _row(check: Check) -> list[str]:
    cells = dict(check.data)
    if least := cells.get("least_ise_cycles"):
        cells["ise_cycles"] = f"{least} to {cells['ise_cycles']}"
    return [check.ise or "", *(str(cells.get(key) or "-") for key in _KEYS)]


def latency_table(checks: Sequence[Check]) -> str:
    return columns([list(_HEADINGS), *map(_row, checks)])
