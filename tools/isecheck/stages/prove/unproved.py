"""The verdict on one check whose own proof could not be finished, while the others go on."""

from isecheck.errors import ToolError, ToolTimeout
from isecheck.records.check import Check, Status

__all__ = ["undecided"]


def undecided(check: Check, error: ToolError | ToolTimeout) -> Check:
    summary, _, output = str(error).partition("\n")
    status = Status.TIMEOUT if isinstance(error, ToolTimeout) else Status.ERROR
    return check.verdict(status, summary, details={"output": output} if output else {})
