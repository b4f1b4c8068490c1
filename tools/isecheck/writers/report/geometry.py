"""Logarithmic axes, and labels that keep clear of each other."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

__all__ = ["CHARACTER", "Axis", "Box", "log_axis", "place_labels", "short_number", "shortened"]

# The most that a character of the plots' 11-pixel fixed-width font takes, and a line's height.
CHARACTER, _LINE = 6.8, 14.0
_MARK = 5.0
_MAX_TICKS = 9
_DISTANCES = (8, 16, 28, 44, 64, 90)
_DIRECTIONS = ((1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (1, 1), (-1, -1), (-1, 1))


@dataclass(frozen=True)
class Axis:
    ticks: list[float]
    start: float
    end: float

    def at(self, value: float) -> float:
        share = math.log(value / self.ticks[0]) / math.log(self.ticks[-1] / self.ticks[0])
        return round(self.start + share * (self.end - self.start), 1)


def log_axis(values: Sequence[float], start: float, end: float, most: int = _MAX_TICKS) -> Axis:
    """Round ticks, of which the outer two enclose the values. These must be above zero."""
    low, high = min(values) / 1.02, max(values) * 1.02
    decades = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    for steps in ((1, 1.5, 2, 3, 5, 7), (1, 2, 5), (1, 3), (1,)):
        grid = [step * 10.0**decade for decade in decades for step in steps]
        first, last = max(t for t in grid if t <= low), min(t for t in grid if t >= high)
        ticks = [tick for tick in grid if first <= tick <= last]
        if len(ticks) <= most:
            return Axis(ticks, start, end)
    stride = math.ceil(len(ticks) / most)
    return Axis([ticks[0] * 10.0**n for n in range(0, len(ticks) + stride - 1, stride)], start, end)


def short_number(value: float) -> str:
    """A tick's value, such as 1.5k."""
    scale, suffix = next((pair for pair in ((1e9, "G"), (1e6, "M"), (1e3, "k")) if value >= pair[0]), (1, ""))
    return f"{value / scale:g}{suffix}"


def shortened(text: str, length: int) -> str:
    """Characters of other scripts can be twice as wide, so they count twice."""
    while len(text) + sum(ord(character) > 0x2026 for character in text) > length:
        text = text[: min(length, len(text) - 1) - 1] + "…"
    return text


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    right: float
    bottom: float

    def meets(self, other: "Box") -> bool:
        beside = self.right <= other.left or other.right <= self.left
        return not (beside or self.bottom <= other.top or other.bottom <= self.top)

    def holds(self, other: "Box") -> bool:
        across = self.left <= other.left and other.right <= self.right
        return across and self.top <= other.top and other.bottom <= self.bottom

    def nearest(self, x: float, y: float) -> tuple[float, float]:
        return round(min(max(x, self.left), self.right), 1), round(min(max(y, self.top), self.bottom), 1)


def _places(x: float, y: float, text: str) -> Iterator[Box]:
    width = CHARACTER * (len(text) + sum(ord(character) > 0x2026 for character in text))
    for distance in _DISTANCES:
        for across, down in _DIRECTIONS:
            left = x + across * distance + (across - 1) * width / 2
            top = y + down * distance + (down - 1) * _LINE / 2
            yield Box(left, top, left + width, top + _LINE)


def place_labels(
    points: Sequence[tuple[float, float, str]], frame: Box, obstacles: Sequence[Box] = ()
) -> list[Box | None]:
    """For each point, the nearest box within the frame that is clear of marks and other labels, if any."""
    taken = [Box(x - _MARK, y - _MARK, x + _MARK, y + _MARK) for x, y, _ in points] + [*obstacles]
    placed = []
    for point in points:
        free = (box for box in _places(*point) if frame.holds(box) and not any(map(box.meets, taken)))
        chosen = next(free, None) if point[2] else None
        placed.append(chosen)
        taken += [chosen] if chosen else []
    return placed
