"""Reads the published figures that `bench` shows beside its own."""

from collections.abc import Mapping
from dataclasses import dataclass

from isecheck.readers.toml import Section, load_manifest
from isecheck.resources import ROOT

__all__ = ["Published", "Rows", "load_published"]

_FIGURES = ("base_cycles", "ise_cycles", "base_bytes", "ise_bytes")

# From each work to its figures.
Rows = Mapping[str, Mapping[str, int]]


@dataclass(frozen=True)
class Published:
    # By algorithm and ISE.
    rows: Mapping[tuple[str, str], Rows]
    # Likewise, but measured only on request.
    further: Mapping[tuple[str, str], Rows]
    # By ISE: the LUTs, and a note where they cover more than its unit.
    luts: Mapping[str, tuple[int, str | None]]


def _numbers(table: Section) -> dict[str, int]:
    return {name: table.need(name, int) for name in table.values}


def _rows(works: Section) -> Rows:
    for work in works.values:
        works.section(work).allow(*_FIGURES)
    return {work: _numbers(works.section(work)) for work in works.values}


def _by_ise(table: Section) -> dict[tuple[str, str], Rows]:
    algorithms = {name: table.section(name) for name in table.values}
    return {(name, ise): _rows(ises.section(ise)) for name, ises in algorithms.items() for ise in ises.values}


def load_published() -> Published:
    top = load_manifest(ROOT / "arch-tests" / "published.toml")
    top.allow("version", "luts", "luts_notes", "rows", "further")
    rows, further = _by_ise(top.section("rows")), _by_ise(top.section("further"))
    luts, notes = _numbers(top.section("luts")), top.section("luts_notes")
    return Published(rows, further, {ise: (count, notes.get(ise, str, None)) for ise, count in luts.items()})
