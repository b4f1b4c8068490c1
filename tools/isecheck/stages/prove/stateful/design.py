"""A unit with state or memory beside its Sail: its harnesses, and the circuits that guesses come from."""

import copy
import dataclasses
import shutil
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from isecheck.backends import sail
from isecheck.backends.formal import ProofDir, Task, engines
from isecheck.backends.netlist import aig, transition, yosys
from isecheck.backends.netlist.lanes import Circuit
from isecheck.backends.sail.translation.netlist import spec_netlist
from isecheck.backends.unit.decode_findings import Review
from isecheck.records.interface import Role
from isecheck.records.ise import Ise, Unit
from isecheck.records.words import WordPattern, merged, subtract
from isecheck.runtime import cache
from isecheck.runtime.templates import render
from isecheck.stages.prove.rules import SCOREBOARD
from isecheck.stages.prove.wiring import wiring_of

__all__ = [
    "ACCESSING",
    "BUSY",
    "HOST_BITS",
    "LOADING",
    "ONLY_FOR_RULES",
    "STATEFUL",
    "Harness",
    "StatefulDesign",
    "stateful_task",
    "unpacked",
]

STATEFUL = yosys.FORMAL / "stateful"
# The layout of `host` in monitor.sv.
HOST_BITS = 9
BUSY, ACCESSING, LOADING = range(3)
ONLY_FOR_RULES = range(3, 6)


def unpacked(bits: str, widths: Mapping[str, int]) -> dict[str, int]:
    """The values in a line of a counterexample, in which each has its lowest bit first."""
    rest, values = int(bits[::-1], 2), {}
    for name, width in widths.items():
        rest, values[name] = divmod(rest, 1 << width)
    return values


@dataclass(frozen=True)
class Harness:
    template: str
    # With their widths.
    inputs: Mapping[str, int]
    registers: Mapping[str, int]
    labels: Sequence[str]
    # The tasks that do not read the Sail.
    without_spec: Sequence[str] = ()
    values: Mapping[str, object] = field(default_factory=dict)

    def top(self, name: str, tasks: Sequence[Task]) -> str:
        # As Yosys lists them, so that the log of a plain rerun has the right names.
        ordered = [dataclasses.replace(task, assertions=tuple(sorted(task.assertions))) for task in tasks]
        return render(STATEFUL / "top.sv.j2", harness=name, tasks=ordered, **vars(self))


def stateful_task(
    config: str,
    name: str,
    engine: engines.Engine,
    assertions: Iterable[str],
    depth: int = 1,
    *,
    meant_to_fail: bool = False,
) -> Task:
    """The script writes the gates, so SymbiYosys could not convert a counterexample."""
    return Task(config, name, engine, tuple(assertions), depth, meant_to_fail, waveform=False, own_gates=True)


class StatefulDesign:
    def __init__(self, ise: Ise, unit: Unit, findings: Review, proof: ProofDir) -> None:
        self.ise, self.table, self.step = ise, sail.table(ise), transition.step_of(unit)
        self.spec, self.wiring, self.waived = (
            spec_netlist(ise, allow_state=True),
            wiring_of(self.step),
            findings.waived,
        )
        self.findings, self.proof = findings, proof
        # The illegal words that the unit claims.
        self.strays: list[WordPattern] = []
        if wrong := [word for finding in findings.findings for word in finding.words]:
            self.strays = merged(subtract(wrong, self.table.patterns))
        # Those that are checked cycle by cycle, in the order of blame.
        self.rules = [*self.step.interface.rules_for(stateful=True), *SCOREBOARD]
        proof.copy(
            self.step.netlist,
            self.step.interface.monitor,
            self.spec.netlist,
            yosys.FORMAL / "multiplier/gates.v",
        )
        lowering = (yosys.FORMAL / "quick_gates.ys").read_text()
        proof.keep("quick_gates.ys", lowering.replace("formal/multiplier/", "").encode())
        proof.render(
            "scoreboard.sv", STATEFUL / "scoreboard.sv.j2", table=self.table, step=self.step, rules=self.rules
        )

    def within(self, fraction: float) -> "StatefulDesign":
        hurried = copy.copy(self)
        hurried.proof = self.proof.within(fraction)
        return hurried

    @property
    def registers(self) -> dict[str, int]:
        """Those that every harness has, with their widths."""
        xlen = self.step.xlen
        effect = (self.table.state_bits or 1) + 9 * xlen + 7
        return {"state": self.step.state_bits, "host": HOST_BITS, "expected": effect, "queue": 4 * xlen}

    def write(self, harness: Harness, tasks: Sequence[Task], default: Task) -> Path:
        """`default` is the task that a plain `sby` runs."""
        name, proof = default.config, self.proof
        values = {key: getattr(self, key) for key in ("table", "step", "wiring", "waived", "strays", "rules")}
        values |= {**harness.values, **vars(harness), "name": name, "Role": Role}
        proof.render(f"{name}.sv", STATEFUL / f"{harness.template}.sv.j2", **values)
        proof.keep(f"{name}_top.sv", harness.top(name, tasks).encode())
        return proof.render(f"{name}.sby", STATEFUL / "proof.sby.j2", **values, tasks=tasks, default=default)

    def _gates(self, reading: str, *files: str) -> Circuit:
        with cache.scratch() as folder:
            for name in ("monitor.sv", "scoreboard.sv", *files):
                shutil.copy(self.proof.folder / name, folder)
            read = f"{reading} monitor.sv scoreboard.sv\nhierarchy -top isecheck_scoreboard"
            yosys.run_script(f"{read}\nproc -norom\nflatten\n{aig.export_quickly('gates')}", folder)
            return aig.read(folder / "gates.aig")

    @cached_property
    def monitor(self) -> Circuit:
        """The scoreboard without the Sail, which is enough for the handshakes."""
        return self._gates("read_verilog -sv -DWITHOUT_SPEC")

    @cached_property
    def scoreboard(self) -> Circuit:
        return self._gates("read_rtlil spec.il\nread_verilog -sv", "spec.il")
