"""A small plot for each algorithm: cycles against code size, and cycles against area."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from isecheck.writers.report.benchmarks import Study
from isecheck.writers.report.geometry import Axis, Box, log_axis, place_labels, shortened

__all__ = ["Mark", "Panel", "cycles_against_area", "cycles_against_size"]

_FRAME = Box(46, 8, 352, 228)
_TICKS = 6
_LABEL_LENGTH = 30
# So that no mark lies on the frame, and labels have room beside the outer ones.
_MARGIN = 1.15


@dataclass(frozen=True)
class Mark:
    # Values at first, and then places.
    x: float
    y: float
    is_ise: bool
    # Only an implementation's fastest cell has one.
    label: str
    title: str
    box: Box | None = None


@dataclass(frozen=True)
class Panel:
    study: Study
    x: Axis
    y: Axis
    marks: list[Mark]
    # The height of the fastest baseline.
    level: float | None
    frame: Box = _FRAME


def _axis(values: Sequence[float], start: float, end: float) -> Axis:
    return log_axis([min(values) / _MARGIN, max(values) * _MARGIN], start, end, _TICKS)


def _panel(study: Study, marks: Sequence[Mark]) -> Panel:
    fastest = [baseline.cycles for baseline in study.baselines[:1]]
    x = _axis([mark.x for mark in marks], _FRAME.left, _FRAME.right)
    y = _axis([*(mark.y for mark in marks), *fastest], _FRAME.bottom, _FRAME.top)
    placed = [replace(m, x=x.at(m.x), y=y.at(m.y), label=shortened(m.label, _LABEL_LENGTH)) for m in marks]
    placed.sort(key=lambda mark: not mark.label)
    level = y.at(fastest[0]) if fastest else None
    line = [Box(_FRAME.left, level, _FRAME.right, level + 1)] if level else []
    boxes = place_labels([(mark.x, mark.y, mark.label) for mark in placed], _FRAME, line)
    placed = [replace(mark, box=box) for mark, box in zip(placed, boxes, strict=True)]
    return Panel(study, x, y, placed, level)


def _sizes(study: Study) -> list[Mark]:
    cells = [
        (row.label, True, row.settings, row.check.data["ise_cycles"], row.check.data.get("ise_bytes"))
        for rows in study.ises
        for row in rows
    ]
    cells += [(one.name, False, one.settings, one.cycles, one.code_bytes) for one in study.baselines]
    marks, named = [], set()
    for name, is_ise, settings, cycles, size in cells:
        if size:
            title = f"{name} [{settings}]: {cycles:,} cycles in {size:,} bytes"
            marks.append(Mark(size, cycles, is_ise, "" if (name, is_ise) in named else name, title))
            named.add((name, is_ise))
    return marks


def _areas(study: Study) -> list[Mark]:
    marks = []
    for best, *_ in study.ises:
        if best.luts:
            cycles, flip_flops = best.check.data["ise_cycles"], best.flip_flops or 0
            label = best.label + f" +{flip_flops} FF" * bool(flip_flops)
            title = f"{best.label}: {cycles:,} cycles for {best.luts:,} LUTs and {flip_flops:,} flip-flops"
            marks.append(Mark(best.luts, cycles, True, label, title))
    return marks


def cycles_against_size(studies: Sequence[Study]) -> list[Panel]:
    return [_panel(study, marks) for study in studies if (marks := _sizes(study))]


def cycles_against_area(studies: Sequence[Study]) -> list[Panel]:
    """Only for an algorithm that has several ISEs to compare."""
    return [_panel(study, marks) for study in studies if len(marks := _areas(study)) > 1]
