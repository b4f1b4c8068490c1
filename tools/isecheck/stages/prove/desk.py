"""A folder of SymbiYosys tasks that share one time limit."""

import copy
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from isecheck.backends.formal import sby

__all__ = ["Desk", "Task", "depth_reached"]

# What ABC prints when it stops short of a proof, with a number of cycles in which all is well.
_FRAMES = re.compile(r"No output asserted in (\d+) frames|timeframes \((\d+)\)|\) in frame (\d+)")


@dataclass(frozen=True)
class Task:
    name: str
    mode: str
    engine: str
    assertions: Sequence[str]
    depth: int = 1
    expect: str = "pass"


def depth_reached(result: sby.TaskResult) -> int:
    """The cycles from reset in which a task that found neither a proof nor a fault has ruled out a fault."""
    frames = _FRAMES.search(result.log)
    if frames is None:
        return 0
    # PDR names the frame that it was working on.
    return max(int(frames[1]) if frames[1] else int(frames[2] or frames[3]) - 1, 0)


class Desk:
    def __init__(self, folder: Path, seconds: float) -> None:
        self.folder, self.seconds = folder, seconds
        self.deadline = time.monotonic() + seconds
        folder.mkdir(parents=True, exist_ok=True)

    @property
    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()

    def within(self, fraction: float) -> Self:
        """The same folder, with only a part of the time that is left."""
        hurried = copy.copy(self)
        hurried.deadline = time.monotonic() + fraction * self.seconds_left
        return hurried

    def share(self, fraction: float) -> int:
        """Seconds for an engine that may never end."""
        return max(int(self.seconds * fraction), 1)

    def run(self, config: Path, task: Task, *, traces: bool = True) -> sby.TaskResult:
        results = sby.run(config, [task.name], self.seconds_left, traces=traces)
        return results[task.name].concluded(self.seconds)
