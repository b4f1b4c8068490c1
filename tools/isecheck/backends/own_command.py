"""Runs isecheck itself as a user does, and measures it."""

import contextlib
import json
import os
import sys
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from isecheck.runtime import process

__all__ = ["Measured", "measure"]

_SAMPLE_SECONDS = 0.1


@dataclass(frozen=True)
class Measured:
    seconds: float
    processor_seconds: float
    # The most memory that the command and its tools held at one sampled moment.
    peak_bytes: int
    checks: list[dict[str, Any]]


def _resident_bytes() -> int:
    pages = 0
    for pid in process.descendants(os.getpid()):
        with contextlib.suppress(OSError, IndexError):
            pages += int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE")


def _childrens_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def measure(arguments: Sequence[str | Path], folder: Path) -> Measured:
    """Raises ToolError unless the command passes, since the time of a failure means nothing."""
    samples, done = [0], threading.Event()

    def sample() -> None:
        while not done.wait(_SAMPLE_SECONDS):
            samples.append(_resident_bytes())

    threading.Thread(target=sample, daemon=True).start()
    start, used = time.monotonic(), _childrens_seconds()
    try:
        finished = process.run([sys.executable, "-m", "isecheck", *arguments, "--json"], cwd=folder)
    finally:
        done.set()
    checks = json.loads(finished.stdout)["checks"]
    return Measured(time.monotonic() - start, _childrens_seconds() - used, max(samples), checks)
