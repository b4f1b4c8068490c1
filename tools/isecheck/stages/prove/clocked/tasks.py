"""The folder of a clocked unit's proofs, and the SymbiYosys tasks that run in it."""

import dataclasses
import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from isecheck.backends.formal import sby
from isecheck.backends.netlist.transition import CLOCKED, TransitionFunction, lone_run_text
from isecheck.errors import ToolError
from isecheck.runtime.templates import render
from isecheck.stages.prove.desk import Desk, Task, depth_reached

__all__ = ["Finding", "Task", "Workbench"]

_FAILED = re.compile(r"Assert failed in isecheck_proof: (\w+)")


@dataclass(frozen=True)
class Finding:
    """The end of one line of proof. With neither a refutation nor a depth, it is proved."""

    config: Path
    refutation: sby.TaskResult | None = None
    depth: int | None = None
    # Why there is only a depth.
    reason: str = ""


class Workbench(Desk):
    def __init__(self, step: TransitionFunction, cycles: int, folder: Path, seconds: float) -> None:
        super().__init__(folder, seconds)
        self.step, self.cycles = step, cycles
        for file in (step.netlist, CLOCKED / "registers.sv", CLOCKED / "tracker.sv"):
            shutil.copyfile(file, folder / file.name)
        (folder / "lone_run.sv").write_text(lone_run_text(step, cycles))

    def pdr(self) -> str:
        # SymbiYosys adds -l, under which ABC ignores a limit on frames and then aborts. A second undoes it.
        return f"pdr -l -F {64 + 4 * self.cycles} -T {self.share(0.1)}"

    def write(self, name: str, tasks: Sequence[Task], *, waveforms: bool = True, **values: object) -> Path:
        harness = render(CLOCKED / f"{name}.sv.j2", step=self.step, cycles=self.cycles, **values)
        (self.folder / f"{name}.sv").write_text(harness)
        config = self.folder / f"{name}.sby"
        config.write_text(render(CLOCKED / "proof.sby.j2", name=name, tasks=tasks, waveforms=waveforms))
        return config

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
        return Finding(config, depth=depth_reached(result), reason=reason)
