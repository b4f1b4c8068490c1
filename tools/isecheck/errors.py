"""The ways in which a run ends without a verdict."""

import difflib
from collections.abc import Iterable

__all__ = ["InputError", "SetupError", "ToolError", "ToolKilled", "ToolTimeout", "suggestion"]


class InputError(Exception):
    """The user's file or argument is wrong. Ends the run with status 2."""


class SetupError(Exception):
    """A tool cannot be installed or is unsuitable. Ends the run with status 3."""


class ToolError(Exception):
    """A tool crashed or gave output that cannot be trusted. Costs one job's checks."""


class ToolKilled(ToolError):
    """The machine ended a tool or left it no room, which says nothing of the program that ran."""


class ToolTimeout(ToolError):
    """A tool ran out of time."""


def suggestion(word: str, choices: Iterable[str]) -> str:
    """Return '; did you mean "x"?' for the closest choice, or nothing if none is close."""
    by_lower_case = {choice.lower(): choice for choice in choices}
    close = difflib.get_close_matches(word.lower(), by_lower_case, n=1, cutoff=0.6)
    return f'; did you mean "{by_lower_case[close[0]]}"?' if close else ""
