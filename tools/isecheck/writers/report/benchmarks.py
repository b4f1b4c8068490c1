"""The rows of `bench`, each with the fastest baseline that any of the runs measured under its conditions."""

import collections
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from isecheck.records.algorithm import BASE
from isecheck.records.bench_settings import BenchSettings, Build
from isecheck.records.check import Check
from isecheck.records.core import Platform
from isecheck.writers.report.designs import ReportedDesign

__all__ = ["Baseline", "Conditions", "Row", "Study", "bench_rows", "is_in_matrix", "studies_of"]

# An algorithm is shown by the first of these that was measured.
HEADLINE_WORKS = ("encrypt-128", "hash-128", "kernel")


class Conditions(NamedTuple):
    """Figures compare only if all of these are equal."""

    algorithm: str
    work: str
    host: str
    xlen: int | None
    cache: str
    icache_kib: int
    protection: str

    @property
    def unusual(self) -> list[str]:
        """How they differ from a warm call on the built-in Rocket."""
        parts = [self.protection, f"on {self.host}" * (self.host != Platform.host)]
        parts += [self.cache * (self.cache != BenchSettings.cache)]
        parts += [f"{self.icache_kib} KiB" * (self.icache_kib != BenchSettings.icache_kib)]
        return list(filter(None, parts))


class Baseline(NamedTuple):
    cycles: int
    name: str
    settings: str
    code_bytes: int | None


def _conditions(check: Check) -> Conditions:
    data = check.data
    simulators = [text.partition(":")[0] for text in check.assumptions if text.startswith("the simulator ")]
    return Conditions(
        check.algorithm or "",
        data.get("work", check.name),
        simulators[0] if simulators else data.get("host", Platform.host),
        data.get("xlen"),
        data.get("cache", BenchSettings.cache),
        data.get("icache_kib", BenchSettings.icache_kib),
        data.get("protection", ""),
    )


def _settings(check: Check) -> str:
    return str(Build(**{key: check.data[key] for key in ("compiler", "level", "isa") if key in check.data}))


def is_in_matrix(check: Check) -> bool:
    """Whether a row of `bench` has other settings than the usual."""
    conditions, usual = _conditions(check), BenchSettings()
    cell = _settings(check), conditions.cache, conditions.icache_kib
    return cell != (str(usual.build), usual.cache, usual.icache_kib)


def _baselines(check: Check) -> Iterator[Baseline]:
    data = check.data
    listed: list[dict[str, Any]] = [*data.get("baselines", ())]
    for prefix, name, settings in (
        ("base", data.get("base_implementation", BASE), _settings(check)),
        ("fastest_base", data.get("fastest_base", BASE), data.get("fastest_base_settings", "")),
    ):
        numbers = {key: data.get(f"{prefix}_{key}") for key in ("cycles", "bytes")}
        listed.append({"implementation": name, "settings": settings, **numbers})
    for one in listed:
        if one["cycles"]:
            yield Baseline(one["cycles"], one["implementation"], one["settings"], one.get("bytes"))


@dataclass(frozen=True)
class Row:
    design: ReportedDesign
    check: Check
    # All that were measured under its conditions, the fastest first.
    baselines: Sequence[Baseline] = ()

    @property
    def conditions(self) -> Conditions:
        return _conditions(self.check)

    @property
    def work(self) -> str:
        return self.conditions.work

    @property
    def settings(self) -> str:
        return _settings(self.check)

    @property
    def unit(self) -> str:
        """The ISE, or the form of it that was measured."""
        return str(self.check.data.get("form") or self.design.label)

    @property
    def label(self) -> str:
        """Names the implementation too, where the check's name does."""
        implementation = self.check.data.get("implementation")
        named = implementation and self.check.name.startswith(f"{implementation}/")
        return f"{self.unit}/{implementation}" if named else self.unit

    @property
    def luts(self) -> int | None:
        """Of all the units that the implementation needs."""
        luts: int | None = self.check.data.get("total_luts", self.check.data.get("luts"))
        return luts

    @property
    def flip_flops(self) -> int | None:
        count: int | None = self.check.data.get("total_flip_flops", self.check.data.get("flip_flops"))
        return count

    def ratio(self, above: str, below: str) -> float | None:
        numerator, denominator = self.check.data.get(above), self.check.data.get(below)
        return numerator / denominator if numerator and denominator else None

    @property
    def speed_up(self) -> float | None:
        return self.ratio("base_cycles", "ise_cycles")

    @property
    def against_fastest(self) -> float | None:
        cycles = self.check.data.get("ise_cycles")
        return self.baselines[0].cycles / cycles if cycles and self.baselines else None

    @property
    def share_of_published(self) -> float | None:
        return self.ratio("ise_cycles", "published_ise_cycles")


def bench_rows(designs: Sequence[ReportedDesign]) -> list[Row]:
    """A figure counts only if its check passed."""
    passed = [(d, e.check) for d in designs for e in d.entries if e.check.stage == "bench" and e.check.passed]
    measured: dict[Conditions, set[Baseline]] = collections.defaultdict(set)
    for _, check in passed:
        if check.algorithm:
            measured[_conditions(check)].update(_baselines(check))
    usual = str(Build())
    ranked = {
        conditions: sorted(found, key=lambda one: (one.cycles, one.name, one.settings != usual, one.settings))
        for conditions, found in measured.items()
    }
    rows = [Row(design, check, ranked.get(_conditions(check), ())) for design, check in passed]
    return sorted(rows, key=lambda row: (row.check.algorithm or "", row.design.label))


@dataclass(frozen=True)
class Study:
    """One algorithm on one core, by its headline work and under the most usual conditions."""

    conditions: Conditions
    baselines: Sequence[Baseline]
    # Each ISE's cells, the fastest first.
    ises: list[list[Row]]


def studies_of(rows: Sequence[Row]) -> list[Study]:
    groups = collections.defaultdict(list)
    for row in (row for row in rows if row.check.algorithm):
        conditions = row.conditions
        groups[conditions.algorithm, conditions.host, conditions.xlen, conditions.protection].append(row)
    order = list(dict.fromkeys([*HEADLINE_WORKS, *(row.work for row in rows)]))
    studies = []
    for group in groups.values():
        timed = [row for row in group if row.check.data.get("ise_cycles")]
        first = min(timed or group, key=lambda row: (order.index(row.work), len(row.conditions.unusual)))
        ises = collections.defaultdict(list)
        for row in sorted(
            timed, key=lambda row: (row.check.data["ise_cycles"], row.settings != str(Build()))
        ):
            if row.conditions == first.conditions:
                ises[row.label].append(row)
        studies.append(Study(first.conditions, first.baselines, list(ises.values())))
    return studies
