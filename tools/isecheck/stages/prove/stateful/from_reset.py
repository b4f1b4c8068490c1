"""The tasks on traffic.sv: the handshakes, the covers, and bounded searches for a fault."""

import functools
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

from isecheck.backends.formal import Refuted, Task, engines
from isecheck.backends.netlist import yosys
from isecheck.errors import ToolError
from isecheck.runtime import cache
from isecheck.runtime.templates import render
from isecheck.stages.prove.rules import CLAIM, PROGRESS, TIMING
from isecheck.stages.prove.stateful.design import (
    HOST_BITS,
    STATEFUL,
    Harness,
    StatefulDesign,
    stateful_task,
    unpacked,
)
from isecheck.stages.prove.stateful.traffic import CycleInputs, Stimulus, Violation, input_widths

__all__ = ["FromReset", "cover_label"]

_PDR_CYCLES = 600
_SEARCHED_CYCLES = 48


def cover_label(index: int) -> str:
    return f"IsNeverAnswered_{index}"


class FromReset:
    def __init__(self, design: StatefulDesign) -> None:
        share = design.proof.share
        pdr = engines.pdr(frames=_PDR_CYCLES, seconds=share(0.04)).without_idle_registers()
        covers = [cover_label(number) for number in range(len(design.table.instructions))]
        task = functools.partial(stateful_task, "traffic")
        self.handshake = task(
            "handshake", pdr, [*design.step.interface.rules_for(stateful=True), TIMING, *PROGRESS]
        )
        each = engines.pdr(seconds=share(0.3), keep_going=True)
        self.cover = task("cover", each, covers, meant_to_fail=True)
        self.claim = task("claim", pdr, [CLAIM])
        self.search = task("search", engines.bmc(seconds=share(0.02)), design.rules, _SEARCHED_CYCLES)
        self.rules = task("rules", pdr, design.rules)
        # In the order of blame.
        self._blamed = [*design.rules, *PROGRESS, CLAIM, TIMING]
        state_bits = design.step.state_bits
        registers = design.registers | {"started": 1, "inside": len(covers), "other": state_bits}
        registers |= {"marked": 1, "offered_since": 1, "marked_insn": 32}
        registers["marked_control"] = len(design.wiring.handshake_bits) + HOST_BITS
        inputs = input_widths(design) | {"power_up": state_bits}
        self._harness = Harness(
            "traffic", inputs, registers, [*self._blamed, *covers], ("handshake", "cover", "claim")
        )
        self._design, tasks = design, [self.handshake, self.cover, self.claim, self.search, self.rules]
        self.config: Path = design.write(self._harness, tasks, self.handshake)

    def violation(self, result: Refuted) -> Violation:
        rule = next((rule for rule in self._blamed if rule in result.failed), None)
        if not (rule and result.input_bits):
            raise ToolError("SymbiYosys found a counterexample, but did not give it")
        cycles = [unpacked(line, self._harness.inputs) for line in result.input_bits]
        items = tuple(
            CycleInputs(*(inputs.get(name, 0) for name in CycleInputs._fields)) for inputs in cycles
        )
        return Violation(rule, len(items) - 1, Stimulus(items, cycles[0]["power_up"]))

    def waveform(self, trace: Sequence[Mapping[str, int]], violation: Violation) -> bytes:
        """Has Yosys simulate the harness, which must break the same rule."""
        design, widths = self._design, self._harness.inputs
        cycles = [{name: pins.get(name, 0) for name in widths} for pins in trace]
        cycles[0]["power_up"] = violation.stimulus.power_up
        with cache.scratch() as folder:
            for name in ("step.il", "spec.il", "monitor.sv", "scoreboard.sv", "traffic.sv"):
                shutil.copy(design.proof.folder / name, folder)
            top = self._harness.top("traffic", [Task("traffic", "witness", assertions=(violation.rule,))])
            (folder / "witness_top.sv").write_text(top)
            (folder / "witness.sv").write_text(
                render(STATEFUL / "witness.sv.j2", widths=widths, cycles=cycles)
            )
            simulate = f"sim -zinit -clock clk_i -n {len(cycles) - 1} -vcd trace.vcd"
            yosys.run_script(f"script formal/stateful/read_witness.ys\n{simulate}", folder)
            if f"Failed assertion {violation.rule} " not in (folder / "yosys.log").read_text("latin-1"):
                raise ToolError(f"Yosys does not confirm the counterexample to {violation.rule}")
            return (folder / "trace.vcd").read_bytes()
