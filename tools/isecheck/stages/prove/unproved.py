"""Why a check gets no proof while the others go on: no invariant was found, or a tool did not finish."""

from isecheck.errors import ToolError, ToolTimeout
from isecheck.records.check import Check, Status

__all__ = ["NoInvariant", "undecided"]


class NoInvariant(Exception):
    """Says why, in words that can follow "no proof:"."""


def undecided(check: Check, error: ToolError | ToolTimeout) -> Check:
    status = Status.TIMEOUT if isinstance(error, ToolTimeout) else Status.ERROR
    return check.with_error(status, str(error))
