"""Finds the ports and fields that bear a signal's usual name, as each project spells it."""

import re
from collections.abc import Iterable, Mapping

from isecheck.backends.unit.ports.outline import Pin

__all__ = ["bearers", "spoken"]

_DIRECTION_SUFFIXES = ("i", "o", "in", "out")


def _components(path: str) -> list[list[str]]:
    """The words of each name in a path, without the suffixes that only give a direction."""
    names = [re.findall(r"[a-z0-9$]+|\[\d+\]", name) for name in re.split(r"\.|(?=\[)", path.lower())]
    return [words[:-1] if len(words) > 1 and words[-1] in _DIRECTION_SUFFIXES else words for words in names]


def _words(components: list[list[str]]) -> list[str]:
    return [word for words in components for word in words]


def spoken(path: str) -> str:
    """Its words, with spaces between them."""
    return " ".join(_words(_components(path)))


def bearers(usual: Iterable[str], pins: Mapping[str, Pin]) -> list[str]:
    """The paths that end in the first of these names that any does.

    `bus.issue_valid` ends in `issue_valid` outright. `x_issue_valid_i` does so only loosely, which counts
    if no other path does at all.
    """
    paths = {path: _components(path) for path in pins}
    for name in usual:
        wanted = _words(_components(name))
        loosely = [path for path, parts in paths.items() if _words(parts)[-len(wanted) :] == wanted]
        outright = [
            path
            for path in loosely
            if any(_words(paths[path][n:]) == wanted for n in range(len(paths[path])))
        ]
        if outright or len(loosely) == 1:
            return outright or loosely
    return []
