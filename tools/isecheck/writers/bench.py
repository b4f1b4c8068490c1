"""The checks of `bench` as tables and as CSV."""

import csv
import io
import statistics
from collections.abc import Sequence

from isecheck.readers.cores import CORES
from isecheck.records.check import Check
from isecheck.records.core import DEFAULT_CORE
from isecheck.records.vector import inert
from isecheck.writers.terminal import columns

__all__ = ["bench_csv", "bench_tables"]

_FIGURES = ("base_cycles", "ise_cycles", "base_bytes", "ise_bytes")
_AREA = ("luts", "published_luts", "flip_flops", "logic_depth")
_CSV_COLUMNS = (
    *("algorithm", "ise", "work", *_FIGURES, *(f"published_{name}" for name in _FIGURES), *_AREA),
    *("implementation", "status", "form"),
    *("compiler", "level", "isa", "cache", "icache_kib", "host", "protection"),
    *("base_implementation", "base_instructions", "ise_instructions", "speedup", "speedup_vs_fastest"),
    *("fastest_base", *(f"fastest_base_{name}" for name in ("settings", "cycles", "instructions", "bytes"))),
    *("total_luts", "total_flip_flops"),
)
_HEADLINE_WORK = "encrypt-128"
_AREA_WORKS = (_HEADLINE_WORK, "hash-128", "kernel")


def _inert(value: object) -> object:
    return inert(value) if isinstance(value, str) else value


def bench_csv(checks: Sequence[Check]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, _CSV_COLUMNS, extrasaction="ignore", lineterminator="\n")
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


def _times(check: Check, name: str) -> str:
    ratio = _ratio(check, name)
    return f"{ratio:.2f}x" if ratio else "-"


def _fastest(check: Check) -> str:
    data = check.data
    if not check.passed:
        return f"({check.status})"
    return f"{data['fastest_base']} [{data['fastest_base_settings']}]" if "fastest_base" in data else "-"


def _is_base(check: Check) -> bool:
    return bool(check.data.get("base_implementation", "") == check.data.get("implementation"))


def _rows(checks: Sequence[Check]) -> list[list[str]]:
    heads = [
        "algorithm",
        "ise",
        "work",
        *(name.replace("_", " ") for name in _FIGURES),
        "vs base",
        "vs published",
    ]
    return [[*heads, "base instr", "ise instr", "vs fastest", "fastest baseline"]] + [
        [
            *(check.algorithm or "", _unit(check), check.name, *(_beside(check, name) for name in _FIGURES)),
            *(_times(check, "base_cycles"), _times(check, "published_ise_cycles")),
            *(_beside(check, "base_instructions"), _beside(check, "ise_instructions")),
            *(_times(check, "fastest_base_cycles"), _fastest(check)),
        ]
        for check in checks
    ]


def _base_rows(checks: Sequence[Check]) -> list[list[str]]:
    return [["algorithm", "baseline", "work", "cycles", "instructions", "bytes", ""]] + [
        [
            *(check.algorithm or "", _unit(check), check.name),
            *(_beside(check, f"base_{name}") for name in ("cycles", "instructions", "bytes")),
            "" if check.passed else f"({check.status})",
        ]
        for check in checks
    ]


def _units(checks: Sequence[Check]) -> list[list[str]]:
    by_ise = {check.ise: check for check in checks if "luts" in check.data}
    return [["ise", "LUTs", "flip-flops", "logic depth", ""]] + [
        [
            _unit(check),
            *(_beside(check, name) for name in ("luts", "flip_flops", "logic_depth")),
            check.data.get("published_luts_note") or "",
        ]
        for check in by_ise.values()
    ]


def _cycles_by_area(checks: Sequence[Check]) -> list[list[str]]:
    """For each algorithm that has several ISEs: the best cell of each, from the smallest up."""
    sized = [check for check in checks if "total_luts" in check.data and "ise_cycles" in check.data]
    rows = [["algorithm", "work", "LUTs", "flip-flops", "cycles", "vs fastest", "units"]]
    for algorithm in dict.fromkeys(check.algorithm for check in sized):
        own = [check for check in sized if check.algorithm == algorithm]
        works = [check.data["work"] for check in own]
        work = next((work for work in _AREA_WORKS if work in works), works[0])
        own = [check for check in own if check.data["work"] == work]
        caches = [(check.data.get("cache"), check.data.get("icache_kib")) for check in own]
        own = [check for check, cache in zip(own, caches, strict=True) if cache == caches[0]]
        slowest_first = sorted(own, key=lambda check: -check.data["ise_cycles"])
        best = {(check.ise, check.data.get("implementation")): check for check in slowest_first}
        rows += [
            [
                *(algorithm or "", check.name),
                *(_beside(check, name) for name in ("total_luts", "total_flip_flops")),
                *(str(check.data["ise_cycles"]), _times(check, "fastest_base_cycles")),
                " + ".join(check.data["area_units"]),
            ]
            for check in sorted(best.values(), key=lambda check: check.data["total_luts"])
            if len(best) > 1
        ]
    return rows


def _notes(checks: Sequence[Check]) -> str:
    notes = []
    if any(name.startswith("published_") and figure for c in checks for name, figure in c.data.items()):
        notes.append(
            "Published figures are in parentheses; the methods differ in part (docs/reference/benchmarks.md)."
        )
    headline = [_ratio(c, "published_ise_cycles") for c in checks if c.data.get("work") == _HEADLINE_WORK]
    if len(known := [ratio for ratio in headline if ratio]) > 1:
        mean = statistics.geometric_mean(known)
        notes.append(
            f"{_HEADLINE_WORK} runs at {mean:.2f}x the published speed (geometric mean of {len(known)})."
        )
    others = CORES.keys() - {DEFAULT_CORE}
    if elsewhere := {f"{c.ise} on {c.data['host']}": None for c in checks if c.data.get("host") in others}:
        notes.append(f"Not on Rocket, and so with baselines of their own: {', '.join(elsewhere)}.")
    return "\n".join(notes)


def bench_tables(checks: Sequence[Check]) -> str:
    tables = [
        _rows([check for check in checks if not _is_base(check)]),
        _base_rows([check for check in checks if _is_base(check)]),
        _units(checks),
        _cycles_by_area(checks),
    ]
    return "\n\n".join(filter(None, [*(columns(rows) for rows in tables if rows[1:]), _notes(checks)]))
