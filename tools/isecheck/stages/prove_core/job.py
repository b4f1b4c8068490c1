"""The job that checks a unit inside a core."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from isecheck.backends import sail
from isecheck.backends.core.hosting import CannotAttach, Configuration, module_of
from isecheck.backends.core.netlist import core_netlist
from isecheck.backends.formal import ProofDir, Refuted, sby
from isecheck.backends.sail.translation.comparison import compare_translations
from isecheck.backends.sail.translation.netlist import spec_netlist
from isecheck.backends.unit import elaborate
from isecheck.backends.unit.decode_findings import waived_words
from isecheck.readers.cores import CORES
from isecheck.records.check import Check, Status
from isecheck.records.core import FormalHarness, Induction
from isecheck.records.ise import Ise
from isecheck.records.words import count_words, intersect
from isecheck.resources import ROOT
from isecheck.runtime.jobs import Job, Settings
from isecheck.stages.prove_core.folder import CoreFolder
from isecheck.stages.prove_core.traces import failed_assertion, refuted, retirements
from isecheck.stages.prove_core.unbounded import prove_for_all_time

__all__ = ["CoreJob"]

_DEFAULT_SECONDS = 900.0
_ANY_FUNCTION = (
    "one arbitrary function stands for the results of the unit and the Sail, proved equal in this run"
)


@dataclass(frozen=True)
class CoreJob(Job):
    ise: Ise
    core: str
    # None asks for a proof. Without one, it takes the first of the core's depths that reaches the covers.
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
    def _induction(self) -> Induction | None:
        """A proof for all time leans on the unit's, and `depth` asks for the bounded check in its place."""
        return self._harness.induction if self.abstract and not self.depth else None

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
        assumptions += tuple(self._induction.assumptions if self._induction else ())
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

    def _failure(self, check: Check, folder: CoreFolder, fault: Refuted) -> Check:
        check = folder.proof.attach(check, "waveform", folder.proof.keep("waveform.vcd", fault.waveform))
        options = "--core", self.core, *(() if folder.induction else ("--depth", str(folder.depth)))
        return refuted(check, self.ise, fault, folder.reset_cycles, *options)

    def _to_depth(self, check: Check, folder: CoreFolder) -> Check:
        fault, concrete = folder.fault()
        assumptions = check.assumptions if concrete else (*check.assumptions, _ANY_FUNCTION)
        check = dataclasses.replace(check, data={"depth": folder.depth}, assumptions=assumptions)
        if fault:
            return self._failure(check, folder, fault)
        return check.verdict(Status.BOUNDED, f"holds for {folder.depth} cycles from reset{self._scope()}")

    def _for_all_time(self, check: Check, folder: CoreFolder) -> Check:
        found = prove_for_all_time(folder, self._sources())
        if not (isinstance(found, Refuted) and failed_assertion(found) == "ResultMatchesSpec"):
            check = dataclasses.replace(check, assumptions=(*check.assumptions, _ANY_FUNCTION))
        if isinstance(found, Refuted):
            return self._failure(check, folder, found)
        if found:
            if found.failed:
                check = folder.proof.attach(check, "waveform", folder.proof.folder / "helper.vcd")
            details = {"learnt": f"holds for {found.depth} cycles from reset"} if found.depth else {}
            details["try"] = "a greater --timeout, or --depth N for the bounded check"
            status = Status.ERROR if found.failed else Status.TIMEOUT
            return check.verdict(status, f"no proof: {found.reason}", details=details)
        scope = self._scope()
        return check.verdict(Status.PASS if scope else Status.PROVED, f"holds in every cycle{scope}")

    def run(self, settings: Settings) -> list[Check]:
        proof = ProofDir(settings.out / self.folder(), settings.seconds(_DEFAULT_SECONDS), settings.out)
        if not self.abstract:
            compare_translations(self.ise, sail.table(self.ise), proof.seconds)
        usual = self._harness.clocked_depths if elaborate(self.ise).clocked else self._harness.depths
        depths = [self.depth] if self.depth else usual
        core = core_netlist(self._sources(), self._cuts, self.ise.xlen, self.latency())
        folder = CoreFolder(
            proof,
            self.ise,
            core,
            self._harness.reset_cycles,
            depths[0],
            self.abstract,
            has_helpers=self._harness.induction is not None,
            induction=self._induction,
        )
        blank = proof.attach(self.expected_checks()[0], "proof", proof.folder / "core.sby")
        check = self._for_all_time(blank, folder) if folder.induction else self._to_depth(blank, folder)
        if not check.passed:
            return [check]
        # Yosys's work on a task is most of its time, and a proof for all time needs no cover to be short.
        joint = folder.trace("covers") if folder.induction else None
        for depth in depths:
            folder = dataclasses.replace(folder, depth=depth)
            if pair := joint or folder.trace("pair"):
                break
        short = f"within {depth} cycles; try a greater --depth"
        if pair is None:
            return [check.verdict(Status.VACUOUS, f"no two dependent instructions retire {short}")]
        deeper = depth != depths[0] and not folder.induction
        if deeper and not (check := self._to_depth(blank, folder)).passed:
            return [check]
        check = proof.attach(check, "dependent pair", proof.keep("dependent-pair.vcd", pair.waveform))
        missed = {"trap": f"no illegal word traps {short}"}
        if folder.induction:
            missed["resume"] = "no instruction retires after a wait in which memory is fair"
        for goal, summary in missed.items():
            if (trace := joint or folder.trace(goal)) is None:
                return [check.verdict(Status.VACUOUS, summary)]
            check = proof.attach(check, goal, proof.keep(f"{goal}.vcd", trace.waveform))
        return [self._with_pair(check, pair)]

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
