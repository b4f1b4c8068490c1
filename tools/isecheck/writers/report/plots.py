"""The figures of `bench`: speed-up against area, and cycles against the published ones."""

import collections
from collections.abc import Sequence
from dataclasses import dataclass

from isecheck.records.check import Check
from isecheck.writers.report.designs import Design
from isecheck.writers.report.geometry import Axis, Box, log_axis, place_labels, shortened

__all__ = ["Row", "Scatter", "Strips", "against_published", "bench_rows", "speed_against_area"]

# A point stands for the first of these that was measured.
_HEADLINE_WORKS = ("encrypt-128", "hash-128", "kernel")
_SCATTER_FRAME = Box(56, 10, 708, 350)
_STRIP_LEFT, _STRIP_RIGHT, _STRIP_TOP, _STRIP_PITCH = 250, 700, 30, 19
_LABEL_LENGTH = 35


@dataclass(frozen=True)
class Row:
    design: Design
    check: Check

    @property
    def work(self) -> str:
        return str(self.check.data.get("work", self.check.name))

    @property
    def unit(self) -> str:
        """The ISE, or the form of it that was measured."""
        return str(self.check.data.get("form") or self.design.label)

    def ratio(self, above: str, below: str) -> float | None:
        numerator, denominator = self.check.data.get(above), self.check.data.get(below)
        return numerator / denominator if numerator and denominator else None

    @property
    def speed_up(self) -> float | None:
        return self.ratio("base_cycles", "ise_cycles")

    @property
    def share_of_published(self) -> float | None:
        return self.ratio("ise_cycles", "published_ise_cycles")


@dataclass(frozen=True)
class Scatter:
    frame: Box
    x: Axis
    y: Axis
    # Each point's row, place and label, and the label's box if there is room for one.
    points: list[tuple[Row, float, float, str, Box | None]]


@dataclass(frozen=True)
class Strips:
    x: Axis
    top: float
    bottom: float
    # Each strip's label and height, and the place of each of its rows.
    strips: list[tuple[str, float, list[tuple[Row, float]]]]


def bench_rows(designs: Sequence[Design]) -> list[Row]:
    """A figure counts only if its check passed."""
    rows = [
        Row(d, e.check) for d in designs for e in d.entries if e.check.stage == "bench" and e.check.passed
    ]
    return sorted(rows, key=lambda row: (row.check.algorithm or "", row.design.label))


def _grouped(rows: Sequence[Row]) -> dict[tuple[Design, str], list[Row]]:
    groups = collections.defaultdict(list)
    for row in rows:
        groups[row.design, row.check.algorithm or ""].append(row)
    return groups


def speed_against_area(rows: Sequence[Row]) -> Scatter | None:
    groups = _grouped([row for row in rows if row.speed_up and row.check.data.get("luts")])
    if not groups:
        return None
    order = [*_HEADLINE_WORKS, *(row.work for row in rows)]
    chosen = [min(group, key=lambda row: order.index(row.work)) for group in groups.values()]
    areas, gains = [row.check.data["luts"] for row in chosen], [row.speed_up or 1.0 for row in chosen]
    frame = _SCATTER_FRAME
    x, y = log_axis(areas, frame.left, frame.right), log_axis([*gains, 1.02], frame.bottom, frame.top)
    uses = collections.Counter(row.design for row in chosen)
    labels = [r.unit + (f": {r.check.algorithm}" if uses[r.design] > 1 else "") for r in chosen]
    points = [
        (x.at(area), y.at(gain), shortened(label, _LABEL_LENGTH))
        for area, gain, label in zip(areas, gains, labels, strict=True)
    ]
    boxes = place_labels(points, frame)
    return Scatter(
        frame, x, y, [(r, *point, box) for r, point, box in zip(chosen, points, boxes, strict=True)]
    )


def against_published(rows: Sequence[Row]) -> Strips | None:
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
