"""What runs instructions: the Sail here, the unit in unit/executor.py and a core in core/executor.py.

All take the same steps. An ISE without state has no bits of it, and needs no path of its own.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from isecheck.backends import sail
from isecheck.records.ise import Ise
from isecheck.records.sequence import Effect, Step
from isecheck.runtime import process

__all__ = ["Executor", "SailExecutor", "Trace"]


@dataclass
class Trace:
    """What came of a run. A step is known by its index."""

    # A step that was not finished has none.
    effects: dict[int, Effect] = field(default_factory=dict)
    # The steps after which the state could not be seen; their effects have 0 for it.
    unseen: set[int] = field(default_factory=set)
    # The cycles that each step took, if the executor counts them.
    latencies: list[int] = field(default_factory=list)
    # The step at which the hardware broke a rule and ended the run, and how.
    fault: tuple[int, str] | None = None


class Executor(Protocol):
    def run(self, steps: Sequence[Step], timeout: float = process.BUILD_SECONDS) -> Trace:
        """Run the steps in order, from reset. Raises ToolError, or ToolTimeout after `timeout` seconds."""


@dataclass(frozen=True)
class SailExecutor(Executor):
    ise: Ise

    def run(self, steps: Sequence[Step], timeout: float = process.BUILD_SECONDS) -> Trace:
        return Trace(dict(enumerate(sail.model(self.ise).run(steps, timeout=timeout))))
