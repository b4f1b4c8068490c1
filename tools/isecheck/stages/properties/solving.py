"""Runs the tasks of one property within one time limit, and keeps their waveforms."""

import dataclasses
import re
import shlex
import time
from pathlib import Path

from isecheck.backends.formal import sby
from isecheck.errors import ToolError
from isecheck.records.check import Check
from isecheck.records.ise import Ise
from isecheck.runtime.jobs import Settings

__all__ = ["Solver", "cycles", "rerun"]

_DEFAULT_SECONDS = 900.0


class Solver:
    def __init__(self, config: Path, settings: Settings) -> None:
        self._config, self._out = config, settings.out
        self._seconds = settings.seconds(_DEFAULT_SECONDS)
        self._deadline = time.monotonic() + self._seconds

    def solve(self, task: str) -> sby.TaskResult:
        left = max(self._deadline - time.monotonic(), 0.01)
        return sby.run(self._config, [task], left)[task].concluded(self._seconds)

    def with_proof(self, check: Check) -> Check:
        return self._with_file(check, "proof", self._config)

    def with_trace(self, check: Check, label: str, result: sby.TaskResult) -> Check:
        if not result.traces:
            raise ToolError(f"SymbiYosys ended with {result.status} and no trace")
        file = self._config.with_name(f"{label}.vcd")
        file.write_bytes(next(iter(result.traces.values())))
        return self._with_file(check, label, file)

    def _with_file(self, check: Check, label: str, file: Path) -> Check:
        return dataclasses.replace(check, files={**check.files, label: str(file.relative_to(self._out))})


def cycles(result: sby.TaskResult) -> list[dict[str, int]]:
    """The harness's signals in each cycle of a trace."""
    if not result.traces:
        raise ToolError(f"SymbiYosys ended with {result.status} and no trace")
    # A bit that cannot affect the assertion is an x.
    waveform = next(iter(result.traces.values()))
    waveform = re.sub(rb"(?m)^b[01x]+ ", lambda value: value[0].replace(b"x", b"0"), waveform)
    return sby.trace_values(waveform, simulated=True)


def rerun(ise: Ise) -> str:
    return shlex.join(["isecheck", "prove", ise.argument, *ise.rtl.options])
