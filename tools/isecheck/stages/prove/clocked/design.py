"""A unit with a clock as its harnesses see it, and the writing of those."""

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from isecheck.backends.formal import ProofDir, Task, engines
from isecheck.backends.netlist.transition import CLOCKED, TransitionFunction, single_request_text
from isecheck.records.interface import Role

__all__ = ["ClockedDesign"]


@dataclass(frozen=True)
class ClockedDesign:
    step: TransitionFunction
    # From a reset to the answer to a single request.
    cycles: int
    proof: ProofDir
    # The folder of the harnesses, what all of them are told, and the further netlists that they read.
    harnesses: Path = CLOCKED
    values: Mapping[str, object] = field(default_factory=dict)
    netlists: Sequence[Path] = ()

    def within(self, fraction: float) -> "ClockedDesign":
        return dataclasses.replace(self, proof=self.proof.within(fraction))

    def pdr(self) -> engines.Engine:
        return engines.pdr(frames=64 + 4 * self.cycles, seconds=self.proof.share(0.1))

    def write(self, tasks: Sequence[Task], harness: str | None = None, /, **values: object) -> None:
        """The harness that these tasks share, and their configuration file."""
        (name,), proof = {task.config for task in tasks}, self.proof
        netlists = [self.step.netlist, *self.netlists]
        proof.copy(*netlists, self.step.interface.monitor, CLOCKED / "registers.sv", CLOCKED / "tracker.sv")
        proof.keep("single_request.sv", single_request_text(self.step, self.cycles).encode())
        values = {**self.values, **values, "step": self.step, "cycles": self.cycles, "Role": Role}
        proof.render(f"{name}.sv", self.harnesses / f"{harness or name}.sv.j2", **values)
        values = {"waveforms": any(task.waveform for task in tasks), "netlists": [n.name for n in netlists]}
        proof.render(f"{name}.sby", CLOCKED / "proof.sby.j2", name=name, tasks=tasks, **values)
