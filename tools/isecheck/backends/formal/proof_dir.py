"""The folder of a proof: its files, which rerun under plain `sby`, and the time that its tasks share."""

import copy
import dataclasses
import re
import shutil
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from isecheck.backends.formal import sby
from isecheck.backends.formal.engines import Engine
from isecheck.backends.formal.outcomes import Bounded, Proved, Refuted, TaskOutcome
from isecheck.errors import ToolError
from isecheck.records.check import Check
from isecheck.runtime.templates import render

__all__ = ["ProofDir", "Task"]

# What formal/guard.sby.j2 puts into a task's script.
_GUARD = (
    re.compile(r"^select -assert-none t:\$assume\b", re.MULTILINE),
    re.compile(r"^select -assert-(count|min) [1-9]\d* t:\$(assert|cover)$", re.MULTILINE),
)


@dataclass(frozen=True)
class Task:
    # The configuration file, without `.sby`, and the task's name in it.
    config: str
    name: str
    # These four are for a template that is written from its tasks. Other templates state their own.
    engine: Engine | None = None
    assertions: tuple[str, ...] = ()
    depth: int = 1
    meant_to_fail: bool = False
    # Whether a search to the task's depth meets every case, and so is a proof.
    exhaustive: bool = False
    # Converting a counterexample to a waveform costs 0.1 s.
    waveform: bool = True
    # The number of its engines that run at once.
    processes: int = 1
    # Whether the script writes the gates itself, with the assertions in the order of their labels.
    own_gates: bool = False


class ProofDir:
    def __init__(self, folder: Path, seconds: float, out: Path | None = None) -> None:
        """A check names its files from `out`, the output folder."""
        self.folder, self.seconds, self._out = folder, seconds, out or folder
        self.deadline = time.monotonic() + seconds
        self._abandoned: Callable[[], bool] = lambda: False
        folder.mkdir(parents=True, exist_ok=True)

    @property
    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()

    def within(self, fraction: float) -> "ProofDir":
        """The same folder, with only a part of the time that is left."""
        hurried = copy.copy(self)
        hurried.deadline = time.monotonic() + fraction * self.seconds_left
        return hurried

    def until(self, abandoned: Callable[[], bool]) -> "ProofDir":
        """The same folder, whose `solve` raises ToolKilled once this is true."""
        racing = copy.copy(self)
        racing._abandoned = abandoned
        return racing

    def share(self, fraction: float) -> int:
        """Seconds for an engine that may never end."""
        return max(int(self.seconds * fraction), 1)

    def copy(self, *files: Path, renamed: Mapping[str, Path] | None = None) -> None:
        for name, file in {**{file.name: file for file in files}, **(renamed or {})}.items():
            shutil.copyfile(file, self.folder / name)

    def render(self, name: str, template: Path, /, **values: object) -> Path:
        return self.keep(name, render(template, **values).encode())

    def keep(self, name: str, content: bytes) -> Path:
        file = self.folder / name
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(content)
        return file

    def attach(self, check: Check, label: str, file: Path) -> Check:
        return dataclasses.replace(check, files={**check.files, label: str(file.relative_to(self._out))})

    def config(self, task: Task) -> Path:
        return self.folder / f"{task.config}.sby"

    def solve(self, task: Task) -> TaskOutcome:
        """Raises ToolTimeout at the deadline, and ToolError if SymbiYosys fails."""
        seconds = max(self.seconds_left, 0.01)
        results = sby.run(
            self.config(task),
            [task.name],
            seconds,
            engines=task.processes,
            traces=task.waveform,
            abandoned=self._abandoned,
        )
        return self._outcome(task, results[task.name].concluded(self.seconds))

    def attempt(self, tasks: Sequence[Task], seconds: float, processes: int) -> dict[Task, TaskOutcome]:
        """A short try at tasks of one file, side by side. Those that do not end are left out."""
        seconds, names = max(min(seconds, self.seconds_left), 0.01), [task.name for task in tasks]
        results = sby.run(self.config(tasks[0]), names, seconds, engines=processes, in_turn=processes == 1)
        return {task: self._outcome(task, results[task.name]) for task in tasks if results[task.name].ended}

    def _outcome(self, task: Task, result: sby.TaskResult) -> TaskOutcome:
        # SymbiYosys reports PASS with no assertion left, and under a false assumption.
        if not all(line.search(result.config) for line in _GUARD):
            raise ToolError(f'the task "{task.name}" of {task.config}.sby does not count its assertions')
        # Yosys only warns of a result that is wider than its wire, and the rest would go unproved.
        if resized := re.search(r"Resizing cell port (\S+\.rd_o) ", result.log):
            raise ToolError(f"{task.config}.sby connects {resized[1]} to a wire of another width")
        config, failed, proved = self.config(task), result.failed, result.proved
        if task.own_gates:
            # ABC numbers the assertions as the gates do, whatever order SymbiYosys has their names in.
            label = dict(zip(result.assertions, sorted(task.assertions), strict=False))
            failed, proved = (frozenset(label[name] for name in names) for names in (failed, proved))
        mode, passed = result.option("mode"), result.status == "PASS"
        if mode == "cover" and not failed:
            reached = {label: result.traces[label] for label in result.reached}
            return Bounded(config=config, reached=reached, finished=passed)
        # A failed step of an induction names an assertion too, but is no counterexample.
        if result.status == "FAIL" or (failed and task.engine and task.engine.keeps_going):
            return Refuted(
                config=config,
                failed=failed,
                proved=proved - failed,
                trace=next(iter(result.traces.values()), None),
                simulated=result.option("vcd_sim") == "on",
                first_inputs=result.first_inputs,
                input_bits=result.input_bits,
            )
        if passed and not failed and (mode == "prove" or task.exhaustive):
            return Proved(config=config, proved=proved, engine=result.engine)
        return Bounded(config=config, proved=proved, depth=result.depth, finished=passed)
