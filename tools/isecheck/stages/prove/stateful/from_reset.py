"""The tasks on traffic.sv: the handshakes, the covers, and bounded searches for a fault."""

import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

from isecheck.backends.formal import sby
from isecheck.backends.netlist import yosys
from isecheck.errors import ToolError
from isecheck.runtime import cache
from isecheck.runtime.templates import render
from isecheck.stages.prove.desk import Task
from isecheck.stages.prove.stateful.bench import HOST_BITS, STATEFUL, Bench, Harness, unpacked
from isecheck.stages.prove.stateful.rules import CLAIM, PROGRESS, PROTOCOL, RULES, SUMMARIES, TIMING
from isecheck.stages.prove.stateful.traffic import CycleInputs, Stimulus, Violation, beat_widths

__all__ = ["FromReset", "cover_label"]

_PDR_CYCLES = 600
_SEARCHED_CYCLES = 48


def cover_label(index: int) -> str:
    return f"IsNeverAnswered_{index}"


class FromReset:
    def __init__(self, bench: Bench) -> None:
        # SymbiYosys adds -l, under which ABC ignores a limit on frames and then aborts. A second undoes it.
        pdr = f"&get; &scl; &put; pdr -l -F {_PDR_CYCLES} -T {bench.share(0.04)}"
        covers = [cover_label(number) for number in range(len(bench.table.instructions))]
        tasks = [
            Task("handshake", "prove", pdr, [*PROTOCOL, TIMING, *PROGRESS]),
            Task("cover", "prove", f"--keep-going pdr -T {bench.share(0.3)}", covers, expect="fail"),
            Task("claim", "prove", pdr, [CLAIM]),
            Task("search", "bmc", f"bmc3 -T {bench.share(0.02)}", list(RULES), _SEARCHED_CYCLES),
            Task("rules", "prove", pdr, list(RULES)),
        ]
        state_bits = bench.step.state_bits
        registers = bench.registers | {"started": 1, "inside": len(covers), "twin": state_bits}
        registers |= {"marked": 1, "offered_since": 1, "marked_insn": 32}
        registers["marked_control"] = len(bench.wiring.handshake_bits) + HOST_BITS
        inputs = beat_widths(bench) | {"power_up": state_bits}
        self._harness = Harness(
            "traffic", inputs, registers, [*SUMMARIES, *covers], ("handshake", "cover", "claim")
        )
        self._bench, self._tasks = bench, {task.name: task for task in tasks}
        self.config: Path = bench.write("traffic", self._harness, tasks, ["handshake"])

    def run(self, task: str) -> sby.TaskResult:
        return self._bench.run(self.config, self._tasks[task])

    def fall_of(self, result: sby.TaskResult) -> Violation | None:
        if result.status != "FAIL":
            return None
        rule = next((rule for rule in SUMMARIES if rule in result.failed), None)
        if not (rule and result.input_bits):
            raise ToolError("SymbiYosys found a counterexample, but did not give it")
        cycles = [unpacked(line, self._harness.inputs) for line in result.input_bits]
        beats = tuple(
            CycleInputs(*(inputs.get(name, 0) for name in CycleInputs._fields)) for inputs in cycles
        )
        return Violation(rule, len(beats) - 1, Stimulus(beats, cycles[0]["power_up"]))

    def waveform(self, trace: Sequence[Mapping[str, int]], fall: Violation) -> bytes:
        """Has Yosys simulate the harness, which must break the same rule."""
        bench, widths = self._bench, self._harness.inputs
        cycles = [{name: pins.get(name, 0) for name in widths} for pins in trace]
        cycles[0]["power_up"] = fall.script.power_up
        with cache.scratch() as folder:
            for name in ("step.il", "spec.il", "protocol.sv", "judge.sv", "traffic.sv"):
                shutil.copy(bench.folder / name, folder)
            top = self._harness.top("traffic", [Task("witness", "", "", [fall.rule])])
            (folder / "witness_top.sv").write_text(top)
            (folder / "witness.sv").write_text(
                render(STATEFUL / "witness.sv.j2", widths=widths, cycles=cycles)
            )
            simulate = f"sim -zinit -clock clk_i -n {len(cycles) - 1} -vcd trace.vcd"
            yosys.run_script(f"script formal/stateful/read_witness.ys\n{simulate}", folder)
            if f"Failed assertion {fall.rule} " not in (folder / "yosys.log").read_text("latin-1"):
                raise ToolError(f"Yosys does not confirm the counterexample to {fall.rule}")
            return (folder / "trace.vcd").read_bytes()
