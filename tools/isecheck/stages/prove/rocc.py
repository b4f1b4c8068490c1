"""The proof of the RoCC adapter, as it is set up for an ISE's unit."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from isecheck.backends import core, sail
from isecheck.backends.formal import sby
from isecheck.backends.netlist.yosys import FORMAL
from isecheck.backends.unit import elaborate
from isecheck.backends.unit.verilator import ROCC_ADAPTER
from isecheck.errors import ToolError
from isecheck.records.check import Check, Status
from isecheck.records.ise import Ise
from isecheck.runtime.jobs import Job, Settings
from isecheck.runtime.templates import render
from isecheck.stages.prove.combinational import DEFAULT_SECONDS

__all__ = ["DEPTH", "AdapterJob"]

# The most requests inside a unit at once, as on the built-in Rocket and in an exported generator.
DEPTH = 8
_PROOF = FORMAL / "rocc"
_COVERS = {"ResponseIsReached", "UnclaimedWordIsReached", "FullQueueIsReached"}


@dataclass(frozen=True)
class AdapterJob(Job):
    ise: Ise
    # Tests plant faults in a copy.
    adapter: Path = ROCC_ADAPTER

    def expected_checks(self) -> list[Check]:
        return [Check("prove", "rocc-adapter", self.ise.name)]

    def folder(self) -> str:
        return f"{self.ise.name}/prove-rocc"

    def inputs(self) -> object:
        return self.adapter, _PROOF, elaborate(self.ise).clocked, sail.table(self.ise), sby.tools()

    def run(self, settings: Settings) -> list[Check]:
        (check,) = self.expected_checks()
        if obstacle := core.rocc_obstacle(sail.table(self.ise)):
            return [check.verdict(Status.SKIPPED, obstacle)]
        if sail.table(self.ise).has_memory:
            return [check.verdict(Status.SKIPPED, "the adapter's proof does not cover the memory port")]
        folder, seconds = settings.out / self.folder(), settings.seconds(DEFAULT_SECONDS)
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(self.adapter, folder / ROCC_ADAPTER.name)
        shutil.copyfile(_PROOF / "adapter_proof.sv", folder / "adapter_proof.sv")
        values = {"xlen": self.ise.xlen, "clocked": elaborate(self.ise).clocked, "depth": DEPTH}
        (folder / "adapter.sby").write_text(render(_PROOF / "adapter.sby.j2", **values))
        files = {"proof": f"{self.folder()}/adapter.sby"}

        proof = sby.run(folder / "adapter.sby", ["prove"], seconds)["prove"].concluded(seconds)
        if proof.status == "FAIL":
            if proof.traces:
                (folder / "trace.vcd").write_bytes(next(iter(proof.traces.values())))
                files["waveform"] = f"{self.folder()}/trace.vcd"
            broken = ", ".join(sorted(proof.failed)) or "an assertion"
            return [check.verdict(Status.FAIL, f"the adapter breaks {broken}", files=files)]
        if proof.status != "PASS":
            raise ToolError(f"SymbiYosys ended with {proof.status}")
        cover = sby.run(folder / "adapter.sby", ["cover"], seconds)["cover"].concluded(seconds)
        if missed := sorted(_COVERS - cover.reached):
            return [check.verdict(Status.VACUOUS, f"no trace shows {', '.join(missed)}", files=files)]
        return [check.verdict(Status.PROVED, files=files, data={"engine": proof.engine})]
