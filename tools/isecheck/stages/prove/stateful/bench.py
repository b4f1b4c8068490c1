"""The folder of a stateful unit's proofs, and the circuits from which their shape is guessed."""

import shutil
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from isecheck import cache, toolchain
from isecheck.backends import sail, transition, yosys
from isecheck.backends.lanes import Circuit, read_circuit
from isecheck.backends.spec_netlist import spec_netlist
from isecheck.records.ise import Ise, Unit
from isecheck.records.words import WordPattern, merged, subtract
from isecheck.stages.decode_findings import Review
from isecheck.stages.prove.desk import Desk, Task
from isecheck.stages.prove.stateful.rules import RULES
from isecheck.stages.prove.wiring import wiring_of
from isecheck.templates import render

__all__ = ["ACCESSING", "BUSY", "HOST_BITS", "LOADING", "STATEFUL", "Bench"]

STATEFUL = yosys.FORMAL / "stateful"
# The layout of `host` in protocol.sv.
HOST_BITS = 9
BUSY, ACCESSING, LOADING = range(3)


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
        for file in (self.step.netlist, self.spec.netlist, transition.CLOCKED / "registers.sv"):
            shutil.copyfile(file, folder / file.name)
        for name in ("protocol.sv", "judge.sv"):
            (folder / name).write_text(render(STATEFUL / f"{name}.j2", table=self.table))

    def write(
        self, name: str, harness: str, tasks: Sequence[Task], defaults: Sequence[str], **values: object
    ) -> Path:
        """`defaults` are the tasks that a plain `sby` runs."""
        values |= {key: getattr(self, key) for key in ("table", "step", "wiring", "waived", "strays")}
        (self.folder / f"{name}.sv").write_text(render(STATEFUL / f"{harness}.sv.j2", rules=RULES, **values))
        config = self.folder / f"{name}.sby"
        config.write_text(render(STATEFUL / "proof.sby.j2", name=name, tasks=tasks, defaults=defaults))
        return config

    def _gates(self, top: str, reading: str, files: Sequence[str]) -> Circuit:
        sources = [self.folder / name for name in files]
        lowering = [yosys.FORMAL / "to_gates.ys", STATEFUL / "write_gates.ys"]

        def fill(entry: Path) -> None:
            with cache.scratch() as folder:
                for source in sources:
                    shutil.copy(source, folder)
                yosys.run_script(
                    f"{reading}\nhierarchy -top {top}\nscript formal/stateful/write_gates.ys", folder
                )
                shutil.copy(folder / "gates.aag", entry)

        key = cache.digest(
            toolchain.require("yosys"), reading, [s.read_text("latin-1") for s in sources], lowering
        )
        return read_circuit((cache.build("judge", key, fill) / "gates.aag").read_text())

    @cached_property
    def protocol(self) -> Circuit:
        return self._gates("isecheck_protocol", "read_verilog -sv protocol.sv", ["protocol.sv"])

    @cached_property
    def judge(self) -> Circuit:
        reading = "read_rtlil spec.il\nread_verilog -sv protocol.sv judge.sv"
        return self._gates("isecheck_judge", reading, ["spec.il", "protocol.sv", "judge.sv"])
