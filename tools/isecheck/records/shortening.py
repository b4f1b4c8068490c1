"""Shortens a failing sequence by leaving stretches out of it."""

from collections.abc import Callable
from typing import TypeVar

__all__ = ["shortened"]

_Item = TypeVar("_Item")


def shortened(
    items: tuple[_Item, ...], attempt: Callable[[tuple[_Item, ...]], tuple[_Item, ...] | None]
) -> tuple[_Item, ...]:
    """The last item stays. `attempt` gives the part of a sequence that fails, or None if it passes."""
    size = len(items) // 2
    while size:
        start = 0
        while start < len(items) - 1:
            end = min(start + size, len(items) - 1)
            if shorter := attempt(items[:start] + items[end:]):
                items = shorter
            else:
                start = end
        size = min(size, len(items)) // 2
    return items
