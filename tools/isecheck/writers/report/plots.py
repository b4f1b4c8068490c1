"""The figures of `bench`: speed-up against area, and cycles against the published ones."""

import collections
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from isecheck.records.bench_settings import Build
from isecheck.writers.report.benchmarks import HEADLINE_WORKS, Row, bench_rows
from isecheck.writers.report.designs import ReportedDesign
from isecheck.writers.report.geometry import Axis, Box, log_axis, place_labels, shortened

__all__ = ["Row", "Scatter", "Strips", "against_published", "bench_rows", "speed_against_area"]

_TIMES = "\N{MULTIPLICATION SIGN}"
_MOST_POINTS = 2
_SCATTER_FRAME = Box(56, 10, 708, 350)
_STRIP_LEFT, _STRIP_RIGHT, _STRIP_TOP, _STRIP_PITCH = 250, 700, 30, 19
_LABEL_LENGTH = 35


class Point(NamedTuple):
    # Values at first, and then places.
    x: float
    y: float
    label: str
    title: str
    # None for a mean.
    work: str | None
    # Of the label, if there is room for one.
    box: Box | None = None


@dataclass(frozen=True)
class Scatter:
    frame: Box
    x: Axis
    y: Axis
    points: list[Point]


@dataclass(frozen=True)
class Strips:
    x: Axis
    top: float
    bottom: float
    # Each strip's label and height, and the place of each of its rows.
    strips: list[tuple[str, float, list[tuple[Row, float]]]]


def _grouped(rows: Sequence[Row]) -> dict[tuple[ReportedDesign, str], list[Row]]:
    groups = collections.defaultdict(list)
    for row in rows:
        groups[row.design, row.check.algorithm or ""].append(row)
    return groups


def _headlines(rows: Sequence[Row]) -> list[Row]:
    """For each design and algorithm, the row of the first headline work in the most usual cell."""
    order = list(dict.fromkeys([*HEADLINE_WORKS, *(row.work for row in rows)]))

    def rank(row: Row) -> tuple[int, int, bool]:
        return order.index(row.work), len(row.conditions.unusual), row.settings != str(Build())

    return [min(group, key=rank) for group in _grouped(rows).values()]


def _gains(own: Sequence[Row]) -> list[Point]:
    """Of one design. One with many algorithms would crowd out the others, so it gets their mean."""
    points = [
        Point(
            row.luts or 1,
            row.speed_up or 1.0,
            row.unit + f": {row.check.algorithm}" * (len(own) > 1),
            f"{row.check.algorithm} on {row.unit}, {row.work}: "
            f"{row.speed_up:.2f}{_TIMES} for {row.luts} LUTs",
            row.work,
        )
        for row in own
    ]
    if len(own) <= _MOST_POINTS:
        return points
    luts, mean = max(point.x for point in points), statistics.geometric_mean(point.y for point in points)
    title = (
        f"{own[0].unit}: {mean:.2f}{_TIMES} in the geometric mean of {len(own)} algorithms, for {luts} LUTs"
    )
    return [Point(luts, mean, f"{own[0].unit}: mean of {len(own)}", title, None)]


def speed_against_area(rows: Sequence[Row]) -> Scatter | None:
    chosen = _headlines([row for row in rows if row.speed_up and row.luts and row.work != "latency"])
    designs = dict.fromkeys(row.design for row in chosen)
    points = [
        point for design in designs for point in _gains([row for row in chosen if row.design is design])
    ]
    if not points:
        return None
    frame = _SCATTER_FRAME
    x = log_axis([point.x for point in points], frame.left, frame.right)
    y = log_axis([*(point.y for point in points), 1.02], frame.bottom, frame.top)
    points = [p._replace(x=x.at(p.x), y=y.at(p.y), label=shortened(p.label, _LABEL_LENGTH)) for p in points]
    boxes = place_labels([(point.x, point.y, point.label) for point in points], frame)
    return Scatter(frame, x, y, [point._replace(box=box) for point, box in zip(points, boxes, strict=True)])


def against_published(rows: Sequence[Row]) -> Strips | None:
    rows = [row for row in rows if row.work != "latency"]
    shares = [share for row in rows if (share := row.share_of_published)]
    if not shares:
        return None
    x = log_axis([*shares, 1.0], _STRIP_LEFT, _STRIP_RIGHT)
    groups = _grouped([row for row in rows if row.share_of_published])
    strips = [
        (
            shortened(f"{algorithm} on {group[0].unit}", _LABEL_LENGTH),
            _STRIP_TOP + _STRIP_PITCH * (index + 0.5),
            [(row, x.at(row.share_of_published or 1.0)) for row in group],
        )
        for index, ((_, algorithm), group) in enumerate(groups.items())
    ]
    return Strips(x, _STRIP_TOP, _STRIP_TOP + _STRIP_PITCH * len(strips), strips)
