"""The checks of `bench` as tables and as CSV."""

import csv
import io
import statistics
from collections.abc import Sequence

from isecheck.records.check import Check
from isecheck.records.vector import inert
from isecheck.writers.terminal import columns

__all__ = ["bench_csv", "bench_tables"]

_FIGURES = ("base_cycles", "ise_cycles", "base_bytes", "ise_bytes")
_AREA = ("luts", "published_luts", "flip_flops", "logic_depth")
_CSV_COLUMNS = ("algorithm", "ise", "work", *_FIGURES, *(f"published_{name}" for name in _FIGURES), *_AREA)
_HEADLINE_WORK = "encrypt-128"


def _inert(value: object) -> object:
    return inert(value) if isinstance(value, str) else value


def bench_csv(checks: Sequence[Check]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(
        text, (*_CSV_COLUMNS, "implementation", "status", "form"), extrasaction="ignore", lineterminator="\n"
    )
    writer.writeheader()
    writer.writerows({name: _inert(value) for name, value in check.to_json().items()} for check in checks)
    return text.getvalue()


def _beside(check: Check, name: str) -> str:
    published = check.data.get(f"published_{name}")
    return f"{check.data.get(name, '-')}" + (f" ({published})" if published else "")


def _unit(check: Check) -> str:
    """The ISE, or the form of it that was measured."""
    return str(check.data.get("form") or check.ise or "")


def _ratio(check: Check, name: str) -> float | None:
    slow, fast = check.data.get(name), check.data.get("ise_cycles")
    return slow / fast if slow and fast else None


def bench_tables(checks: Sequence[Check]) -> str:
    rows = [
        [
            "algorithm",
            "ise",
            "work",
            *(name.replace("_", " ") for name in _FIGURES),
            "vs base",
            "vs published",
        ]
    ]
    areas = {"ise": ["ise", "LUTs", "flip-flops", "logic depth", ""]}
    for check in checks:
        ratios = [_ratio(check, name) for name in ("base_cycles", "published_ise_cycles")]
        figures = [_beside(check, name) for name in _FIGURES] + [f"{r:.2f}x" if r else "-" for r in ratios]
        rows.append([check.algorithm or "", _unit(check), check.name, *figures])
        if "luts" in check.data:
            sizes = [_beside(check, name) for name in ("luts", "flip_flops", "logic_depth")]
            areas[f"of {check.ise}"] = [_unit(check), *sizes, check.data.get("published_luts_note") or ""]
    parts = [columns(rows)] + [columns(list(areas.values()))] * (len(areas) > 1)
    if any(name.startswith("published_") and figure for c in checks for name, figure in c.data.items()):
        parts.append(
            "Published figures are in parentheses; the methods differ in part (see docs/benchmarks.md)."
        )
    headline = [_ratio(c, "published_ise_cycles") for c in checks if c.data.get("work") == _HEADLINE_WORK]
    if len(known := [ratio for ratio in headline if ratio]) > 1:
        mean = statistics.geometric_mean(known)
        parts[-1] += (
            f"\n{_HEADLINE_WORK} runs at {mean:.2f}x the published speed (geometric mean of {len(known)})."
        )
    return "\n\n".join(parts)
