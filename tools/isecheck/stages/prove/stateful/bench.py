"""The folder of a stateful unit's proofs, and the circuits from which their shape is guessed."""

import dataclasses
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from isecheck.backends import sail
from isecheck.backends.formal import sby
from isecheck.backends.netlist import aig, transition, yosys
from isecheck.backends.netlist.lanes import Circuit
from isecheck.backends.sail.translation.netlist import spec_netlist
from isecheck.backends.unit.decode_findings import Review
from isecheck.records.ise import Ise, Unit
from isecheck.records.words import WordPattern, merged, subtract
from isecheck.runtime import cache
from isecheck.runtime.templates import render
from isecheck.stages.prove.desk import Desk, Task
from isecheck.stages.prove.stateful.rules import RULES
from isecheck.stages.prove.wiring import wiring_of

__all__ = [
    "ACCESSING",
    "BUSY",
    "HOST_BITS",
    "LOADING",
    "ONLY_FOR_RULES",
    "STATEFUL",
    "Bench",
    "Harness",
    "unpacked",
]

STATEFUL = yosys.FORMAL / "stateful"
# The layout of `host` in protocol.sv.
HOST_BITS = 9
BUSY, ACCESSING, LOADING = range(3)
ONLY_FOR_RULES = range(3, 6)


def _in_order(task: Task) -> list[str]:
    """As Yosys lists them, so that the log of a plain rerun has the right names."""
    return sorted(task.assertions)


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
        ordered = [dataclasses.replace(task, assertions=_in_order(task)) for task in tasks]
        return render(STATEFUL / "top.sv.j2", harness=name, tasks=ordered, **vars(self))


class Bench(Desk):
    def __init__(self, ise: Ise, unit: Unit, findings: Review, folder: Path, seconds: float) -> None:
        self.ise, self.table, self.step = ise, sail.table(ise), transition.step_of(unit)
        self.spec, self.wiring, self.waived = (
            spec_netlist(ise, allow_state=True),
            wiring_of(self.step),
            findings.waived,
        )
        self.findings = findings
        # The illegal words that the unit claims.
        self.strays: list[WordPattern] = []
        if wrong := [word for finding in findings.findings for word in finding.words]:
            self.strays = merged(subtract(wrong, self.table.patterns))
        super().__init__(folder, seconds)
        for file in (self.step.netlist, self.spec.netlist, yosys.FORMAL / "multiplier/gates.v"):
            shutil.copyfile(file, folder / file.name)
        lowering = (yosys.FORMAL / "quick_gates.ys").read_text()
        (folder / "quick_gates.ys").write_text(lowering.replace("formal/multiplier/", ""))
        for name in ("protocol.sv", "judge.sv"):
            (folder / name).write_text(render(STATEFUL / f"{name}.j2", table=self.table))

    @property
    def registers(self) -> dict[str, int]:
        """Those that every harness has, with their widths."""
        xlen = self.step.xlen
        effect = (self.table.state_bits or 1) + 9 * xlen + 7
        return {"state": self.step.state_bits, "host": HOST_BITS, "expected": effect, "queue": 4 * xlen}

    def write(self, name: str, harness: Harness, tasks: Sequence[Task], defaults: Sequence[str]) -> Path:
        """`defaults` are the tasks that a plain `sby` runs."""
        values = {key: getattr(self, key) for key in ("table", "step", "wiring", "waived", "strays")}
        values |= {**harness.values, **vars(harness), "name": name, "rules": RULES}
        (self.folder / f"{name}.sv").write_text(render(STATEFUL / f"{harness.template}.sv.j2", **values))
        (self.folder / f"{name}_top.sv").write_text(harness.top(name, tasks))
        config = self.folder / f"{name}.sby"
        values |= {"tasks": tasks, "defaults": defaults}
        config.write_text(render(STATEFUL / "proof.sby.j2", **values))
        return config

    def run(self, config: Path, task: Task, *, traces: bool = False) -> sby.TaskResult:
        """ABC numbers the assertions as the gates do, whatever order SymbiYosys has their names in."""
        result = super().run(config, task, traces=traces)
        true_name = dict(zip(result.assertions, _in_order(task), strict=False))
        failed, proved = (frozenset(map(true_name.__getitem__, s)) for s in (result.failed, result.proved))
        return dataclasses.replace(result, failed=failed, proved=proved)

    def _gates(self, top: str, reading: str, files: Sequence[str]) -> Circuit:
        with cache.scratch() as folder:
            for name in files:
                shutil.copy(self.folder / name, folder)
            flat = f"{reading}\nhierarchy -top {top}\nproc -norom\nflatten"
            yosys.run_script(f"{flat}\n{aig.export_quickly('gates')}", folder)
            return aig.read(folder / "gates.aig")

    @cached_property
    def protocol(self) -> Circuit:
        return self._gates("isecheck_protocol", "read_verilog -sv protocol.sv", ["protocol.sv"])

    @cached_property
    def judge(self) -> Circuit:
        reading = "read_rtlil spec.il\nread_verilog -sv protocol.sv judge.sv"
        return self._gates("isecheck_judge", reading, ["spec.il", "protocol.sv", "judge.sv"])
