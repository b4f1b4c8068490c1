"""The job that checks a unit inside a core."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from isecheck.backends import sail
from isecheck.backends.core.hosting import CannotAttach, Configuration, module_of
from isecheck.backends.core.netlist import core_netlist
from isecheck.backends.formal import Bounded, ProofDir, Refuted, Task, sby
from isecheck.backends.sail.translation.comparison import compare_translations
from isecheck.backends.sail.translation.netlist import spec_netlist
from isecheck.backends.unit import elaborate
from isecheck.backends.unit.decode_findings import waived_words
from isecheck.errors import ToolError
from isecheck.readers.cores import CORES
from isecheck.records.check import Check, Status
from isecheck.records.core import FormalHarness
from isecheck.records.ise import Ise
from isecheck.records.words import count_words, intersect
from isecheck.resources import ROOT
from isecheck.runtime.jobs import Job, Settings
from isecheck.stages.prove_core.folder import write_folder
from isecheck.stages.prove_core.traces import failed_assertion, refuted, retirements

__all__ = ["MAX_DEPTH", "CoreJob"]

MAX_DEPTH = 1000
_DEFAULT_SECONDS = 900.0
_ANY_FUNCTION = (
    "one arbitrary function stands for the results of the unit and the Sail, proved equal in this run"
)


@dataclass(frozen=True)
class CoreJob(Job):
    ise: Ise
    core: str
    # None takes the first of the core's own depths at which the covers are reached.
    depth: int | None = None
    # Only for a unit that has been proved.
    abstract: bool = False
    # By file name, texts that take the place of the core's. Only tests plant faults this way.
    replaced: Mapping[str, str] = field(default_factory=dict)

    @property
    def _harness(self) -> FormalHarness:
        harness = CORES[self.core].formal
        assert harness, f"{self.core} has no formal harness"
        return harness

    @property
    def _cuts(self) -> Path:
        return ROOT / "rtl" / self.core / "formal" / "cuts.ys"

    def latency(self) -> int:
        """The harness's LATENCY. Raises CannotAttach for a unit that the harness does not fit."""
        core, table = CORES[self.core], sail.table(self.ise)
        if table.stateful:
            raise CannotAttach("the ISE has state or memory, and this check takes each instruction alone")
        if table.xlen not in core.xlens:
            bits = core.xlens[0]
            raise CannotAttach(f"{core.title} is a {bits}-bit core, and this ISE is for RV{table.xlen}")
        return module_of(core).formal_latency(elaborate(self.ise), table)

    def expected_checks(self) -> list[Check]:
        assumptions = (*self.ise.assumptions, *self._harness.assumptions)
        assumptions += tuple(
            f"waived: {waiver.finding}, because {waiver.reason}" for waiver in self.ise.waivers
        )
        return [Check("prove", self.core, self.ise.name, core=self.core, assumptions=assumptions)]

    def folder(self) -> str:
        return f"{self.ise.name}/prove-{self.core}"

    def inputs(self) -> object:
        ise = self.ise
        design = (
            elaborate(ise),
            spec_netlist(ise),
            sail.model(ise),
            self._sources(),
            self._cuts,
            self._harness,
        )
        return design, ise.waivers, self.depth, self.abstract, sby.tools()

    def cost(self) -> float:
        return self._harness.seconds

    def _sources(self) -> dict[str, str]:
        configuration = Configuration(self.ise.xlen, register_file=self.ise.register_file)
        return module_of(CORES[self.core]).formal_sources(configuration) | dict(self.replaced)

    def _scope(self) -> str:
        """Nothing is asserted of a waived word."""
        legal = sail.table(self.ise).patterns
        words, waived = count_words(legal), count_words(intersect(legal, waived_words(self.ise)))
        return (
            f", on {words - waived:,} of the {words:,} legal words; the others are waived" if waived else ""
        )

    def _solve(self, proof: ProofDir, task: str, depth: int) -> Refuted | None:
        """None means that the task's assertions hold to the depth."""
        core = core_netlist(self._sources(), self._cuts, self.ise.xlen, self.latency())
        cycles = self._harness.reset_cycles
        write_folder(proof, self.ise, core, reset_cycles=cycles, depth=depth, abstract=self.abstract)
        result = proof.solve(Task("core", task))
        if isinstance(result, Refuted):
            return result
        if not (isinstance(result, Bounded) and result.finished):
            raise ToolError("SymbiYosys ended short of the depth, and with no counterexample")
        return None

    def _assertions(self, proof: ProofDir, depth: int) -> Check:
        (check,) = self.expected_checks()
        check = dataclasses.replace(check, data={"depth": depth})
        check = proof.attach(check, "proof", proof.folder / "core.sby")
        fault = self._solve(proof, "abstract" if self.abstract else "concrete", depth)
        if self.abstract and fault and failed_assertion(fault) == "ResultMatchesSpec":
            # Only the real datapaths can tell whether a wrong route changes the result.
            fault = self._solve(proof, "concrete", depth)
        elif self.abstract:
            check = dataclasses.replace(check, assumptions=(*check.assumptions, _ANY_FUNCTION))
        if fault is None:
            return check.verdict(Status.BOUNDED, f"holds for {depth} cycles from reset{self._scope()}")
        check = proof.attach(check, "waveform", proof.keep("waveform.vcd", fault.waveform))
        options = "--core", self.core, "--depth", str(depth)
        return refuted(check, self.ise, fault, self._harness.reset_cycles, *options)

    def run(self, settings: Settings) -> list[Check]:
        proof = ProofDir(settings.out / self.folder(), settings.seconds(_DEFAULT_SECONDS), settings.out)
        if not self.abstract:
            compare_translations(self.ise, sail.table(self.ise), proof.seconds)
        usual = self._harness.clocked_depths if elaborate(self.ise).clocked else self._harness.depths
        depths = [self.depth] if self.depth else usual
        if (check := self._assertions(proof, depths[0])).status is Status.FAIL:
            return [check]
        for depth in depths:
            if pair := self._solve(proof, "pair", depth):
                break
        short = f"within {depth} cycles; try a greater --depth"
        if pair is None:
            return [check.verdict(Status.VACUOUS, f"no two dependent instructions retire {short}")]
        if depth != depths[0] and (check := self._assertions(proof, depth)).status is Status.FAIL:
            return [check]
        check = proof.attach(check, "dependent pair", proof.keep("dependent-pair.vcd", pair.waveform))
        if (trap := self._solve(proof, "trap", depth)) is None:
            return [check.verdict(Status.VACUOUS, f"no illegal word traps {short}")]
        return [self._with_pair(proof.attach(check, "trap", proof.keep("trap.vcd", trap.waveform)), pair)]

    def _with_pair(self, check: Check, pair: Refuted) -> Check:
        retired = retirements(pair, self._harness.reset_cycles)
        second = next(index for index, step in enumerate(retired) if step["dependent_pair"])
        table = sail.table(self.ise)
        shown = [
            {
                "cycle": step["cycle"],
                "insn": f"{(word := step['rvfi_insn']):#010x}",
                "text": table.disassemble(word),
            }
            for step in retired[second - 1 : second + 1]
        ]
        lines = [f"cycle {one['cycle']:<3} {one['text']}" for one in shown]
        details = {"cover": "\n".join([*lines, f"in {check.files['dependent pair']}"])}
        return dataclasses.replace(check, details=details, data={**check.data, "cover": shown})
