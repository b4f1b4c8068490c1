"""The proof of the RoCC adapter, as it is set up for an ISE's unit."""

from dataclasses import dataclass
from pathlib import Path

from isecheck.backends import core, sail
from isecheck.backends.formal import Bounded, ProofDir, Refuted, Task, sby
from isecheck.backends.netlist.yosys import FORMAL
from isecheck.backends.unit import elaborate
from isecheck.backends.unit.verilator import ROCC_ADAPTER
from isecheck.errors import ToolError
from isecheck.records.check import ADAPTER, Check, Status
from isecheck.records.ise import Ise
from isecheck.runtime.jobs import Job, Settings
from isecheck.stages.prove.combinational import DEFAULT_SECONDS

__all__ = ["DEPTH", "MEMORY_ADAPTER", "AdapterJob"]

# The most requests inside a unit at once, as on the built-in Rocket and in an exported generator.
DEPTH = 8
MEMORY_ADAPTER = ROCC_ADAPTER.with_name("isecheck_rocc_memory.sv")
_PROOF = FORMAL / "rocc"
# For each proof.
_COVERS = {
    "adapter": {"ResponseIsReached", "UnclaimedWordIsReached", "FullQueueIsReached"},
    "memory": {"StalledAccessIsReached", "NextAccessIsReached"},
}


@dataclass(frozen=True)
class AdapterJob(Job):
    ise: Ise
    # Tests plant faults in a copy.
    adapter: Path = ROCC_ADAPTER
    memory: Path = MEMORY_ADAPTER

    def expected_checks(self) -> list[Check]:
        return [Check("prove", ADAPTER, self.ise.name)]

    def folder(self) -> str:
        return f"{self.ise.name}/prove-rocc"

    def inputs(self) -> object:
        return (
            self.adapter,
            self.memory,
            _PROOF,
            elaborate(self.ise).clocked,
            sail.table(self.ise),
            sby.tools(),
        )

    def run(self, settings: Settings) -> list[Check]:
        (check,) = self.expected_checks()
        if obstacle := core.rocc_obstacle(sail.table(self.ise)):
            return [check.verdict(Status.SKIPPED, obstacle)]
        proof = ProofDir(settings.out / self.folder(), settings.seconds(DEFAULT_SECONDS), settings.out)
        check = self._prove(check, proof, "adapter", {ROCC_ADAPTER.name: self.adapter})
        if check.status is Status.PROVED and sail.table(self.ise).has_memory:
            check = self._prove(check, proof, "memory", {MEMORY_ADAPTER.name: self.memory})
        return [check]

    def _prove(self, check: Check, proof: ProofDir, name: str, sources: dict[str, Path]) -> Check:
        proof.copy(_PROOF / f"{name}_proof.sv", renamed=sources)
        values = {"xlen": self.ise.xlen, "clocked": elaborate(self.ise).clocked, "depth": DEPTH}
        config = proof.render(f"{name}.sby", _PROOF / f"{name}.sby.j2", **values)
        check = proof.attach(check, "proof", config)

        outcome = proof.solve(Task(name, "prove"))
        if isinstance(outcome, Refuted):
            if outcome.trace:
                check = proof.attach(check, "waveform", proof.keep("trace.vcd", outcome.trace))
            broken = ", ".join(sorted(outcome.failed)) or "an assertion"
            return check.verdict(Status.FAIL, f"the adapter breaks {broken}")
        if isinstance(outcome, Bounded):
            raise ToolError("SymbiYosys ended with neither a proof nor a counterexample")
        if missed := sorted(_COVERS[name] - proof.solve(Task(name, "cover")).reached.keys()):
            return check.verdict(Status.VACUOUS, f"no trace shows {', '.join(missed)}")
        return check.verdict(Status.PROVED, data={"engine": outcome.engine})
