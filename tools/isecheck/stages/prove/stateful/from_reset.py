"""The tasks on traffic.sv: the handshakes, the covers, and bounded searches for a fault."""

import re
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

from isecheck import cache
from isecheck.backends import sby, yosys
from isecheck.errors import ToolError
from isecheck.stages.prove.desk import Task
from isecheck.stages.prove.stateful.bench import STATEFUL, Bench
from isecheck.stages.prove.stateful.rules import CLAIM, PROGRESS, PROTOCOL, RULES, SUMMARIES, TIMING
from isecheck.stages.prove.stateful.traffic import Beat, Fall, Script, beat_widths
from isecheck.templates import render

__all__ = ["FromReset", "fall_of"]

_PDR_CYCLES = 600
_SEARCHED_CYCLES = 48


def fall_of(result: sby.TaskResult) -> Fall | None:
    if result.status != "FAIL":
        return None
    rule = next((rule for rule in SUMMARIES if rule in result.failed), None)
    if not (rule and result.inputs):
        raise ToolError("SymbiYosys found a counterexample, but did not give it")
    beats = tuple(Beat(*(inputs.get(name, 0) for name in Beat._fields)) for inputs in result.inputs)
    return Fall(rule, len(beats) - 1, Script(beats, result.inputs[0].get("power_up", 0)))


class FromReset:
    def __init__(self, bench: Bench, latency: int) -> None:
        # SymbiYosys adds -l, under which ABC ignores a limit on frames and then aborts. A second undoes it.
        pdr = f"abc pdr -l -F {_PDR_CYCLES} -T {bench.share(0.1)}"
        covers = [f"IsReached_{number}" for number in range(len(bench.table.instructions))]
        tasks = [
            Task("handshake", "prove", pdr, [*PROTOCOL, TIMING, *PROGRESS]),
            Task("cover", "cover", "smtbmc bitwuzla", covers, latency + 16),
            Task("claim", "prove", pdr, [CLAIM]),
            Task("search", "bmc", f"abc bmc3 -T {bench.share(0.05)}", list(RULES), _SEARCHED_CYCLES),
            Task("prove", "prove", pdr, list(RULES)),
        ]
        self._bench, self._tasks = bench, {task.name: task for task in tasks}
        self.config: Path = bench.write("traffic", "traffic", tasks, ["handshake", "cover"])

    def run(self, task: str) -> sby.TaskResult:
        return self._bench.run(self.config, self._tasks[task], traces=task == "cover")

    def waveform(self, trace: Sequence[Mapping[str, int]], fall: Fall) -> bytes:
        """Has Yosys simulate the harness, which must break the same rule."""
        bench = self._bench
        widths = beat_widths(bench) | {"power_up": bench.step.state_bits}
        cycles = [{name: pins.get(name, 0) for name in widths} for pins in trace]
        cycles[0]["power_up"] = fall.script.power_up
        with cache.scratch() as folder:
            for name in ("step.il", "spec.il", "registers.sv", "protocol.sv", "judge.sv", "traffic.sv"):
                shutil.copy(bench.folder / name, folder)
            (folder / "witness.sv").write_text(
                render(STATEFUL / "witness.sv.j2", widths=widths, cycles=cycles)
            )
            simulate = f"sim -zinit -clock clk_i -n {len(cycles) - 1} -vcd trace.vcd"
            yosys.run_script(f"script formal/stateful/read_witness.ys\n{simulate}", folder)
            if not re.search(
                rf"Assert \S*\b{fall.rule}\b.* failed", (folder / "yosys.log").read_text("latin-1")
            ):
                raise ToolError(f"Yosys does not confirm the counterexample to {fall.rule}")
            return (folder / "trace.vcd").read_bytes()
