"""The folder of a clocked unit's proofs, and the SymbiYosys tasks that run in it."""

import copy
import dataclasses
import re
import shutil
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from isecheck.backends import sby
from isecheck.backends.transition import CLOCKED, Step, lone_run_text
from isecheck.errors import ToolError
from isecheck.templates import render

__all__ = ["Finding", "Task", "Workbench"]

# What ABC prints when it stops short of a proof, with a number of cycles in which all is well.
_FRAMES = re.compile(r"No output asserted in (\d+) frames|timeframes \((\d+)\)|\) in frame (\d+)")
_FAILED = re.compile(r"Assert failed in isecheck_proof: (\w+)")


@dataclass(frozen=True)
class Task:
    name: str
    mode: str
    engine: str
    assertions: Sequence[str]
    depth: int = 1
    expect: str = "pass"


@dataclass(frozen=True)
class Finding:
    """The end of one line of proof. With neither a refutation nor a depth, it is proved."""

    config: Path
    refutation: sby.TaskResult | None = None
    depth: int | None = None
    # Why there is only a depth.
    reason: str = ""


class Workbench:
    def __init__(self, step: Step, cycles: int, folder: Path, seconds: float) -> None:
        self.step, self.cycles, self.folder, self.seconds = step, cycles, folder, seconds
        self.deadline = time.monotonic() + seconds
        folder.mkdir(parents=True, exist_ok=True)
        for file in (step.netlist, CLOCKED / "registers.sv", CLOCKED / "tracker.sv"):
            shutil.copyfile(file, folder / file.name)
        (folder / "lone_run.sv").write_text(lone_run_text(step, cycles))

    def within(self, fraction: float) -> "Workbench":
        """The same folder, with only a part of the time that is left."""
        hurried, now = copy.copy(self), time.monotonic()
        hurried.deadline = now + fraction * (self.deadline - now)
        return hurried

    def share(self, fraction: float) -> int:
        """Seconds for an engine that may never end."""
        return max(int(self.seconds * fraction), 1)

    def pdr(self) -> str:
        # SymbiYosys adds -l, under which ABC ignores a limit on frames and then aborts. A second undoes it.
        return f"pdr -l -F {64 + 4 * self.cycles} -T {self.share(0.1)}"

    def write(self, name: str, tasks: Sequence[Task], *, waveforms: bool = True, **values: object) -> Path:
        harness = render(CLOCKED / f"{name}.sv.j2", step=self.step, cycles=self.cycles, **values)
        (self.folder / f"{name}.sv").write_text(harness)
        config = self.folder / f"{name}.sby"
        config.write_text(render(CLOCKED / "proof.sby.j2", name=name, tasks=tasks, waveforms=waveforms))
        return config

    def run(self, config: Path, task: Task) -> sby.TaskResult:
        return sby.run(config, [task.name], self.deadline - time.monotonic())[task.name].concluded(
            self.seconds
        )

    def find(self, config: Path, task: Task, reason: str) -> Finding:
        """Run a task from reset. Only one in `prove` mode can end in a proof."""
        result = self.run(config, task)
        if result.status == "FAIL":
            result = dataclasses.replace(result, failed=frozenset(_FAILED.findall(result.log)))
            if not (result.traces and result.failed):
                raise ToolError("SymbiYosys found a counterexample, but could not replay it")
            return Finding(config, refutation=result)
        if result.status == "PASS" and task.mode == "prove":
            return Finding(config)
        frames = _FRAMES.search(result.log)
        if frames is None:
            return Finding(config, depth=0, reason=reason)
        # PDR names the frame that it was working on.
        depth = int(frames[1]) if frames[1] else int(frames[2] or frames[3]) - 1
        return Finding(config, depth=max(depth, 0), reason=reason)
