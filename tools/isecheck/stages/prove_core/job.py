"""The jobs that prove a unit, and then check it inside a core."""

import dataclasses
import shlex
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from isecheck.backends import sail
from isecheck.backends.core.netlist import core_netlist
from isecheck.backends.core.ports import CannotAttach
from isecheck.backends.formal import sby
from isecheck.backends.sail.translation.comparison import compare_translations
from isecheck.backends.sail.translation.netlist import spec_netlist
from isecheck.backends.unit import elaborate
from isecheck.backends.unit.decode_findings import waived_words
from isecheck.errors import ToolError
from isecheck.records.check import Check, RunStatus, Status, outcome
from isecheck.records.ise import Ise
from isecheck.records.words import count_words, intersect
from isecheck.runtime.jobs import Job, Settings, run_jobs
from isecheck.stages import prove
from isecheck.stages.prove_core.folder import write_folder
from isecheck.stages.prove_core.hosts import HOSTS
from isecheck.stages.prove_core.traces import failed_assertion, refuted, retirements

__all__ = ["MAX_DEPTH", "CoreJob", "UnitThenCoreJob", "jobs_for"]

MAX_DEPTH = 1000
_DEFAULT_SECONDS = 900.0
_ONE_ENTRY = "one register, which the solver picks, holds its value; reading another gives any"
_ANY_FUNCTION = (
    "one arbitrary function stands for the results of the unit and the Sail, proved equal in this run"
)
# For each cover task: the label of its trace, and what it shows.
_COVERS = {
    "pair": ("dependent pair", "no two dependent instructions retire"),
    "trap": ("trap", "no illegal word traps"),
}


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

    def expected_checks(self) -> list[Check]:
        assumptions = (*self.ise.assumptions, *HOSTS[self.core].assumptions, _ONE_ENTRY)
        assumptions += tuple(
            f"waived: {waiver.finding}, because {waiver.reason}" for waiver in self.ise.waivers
        )
        return [Check("prove", self.core, self.ise.name, core=self.core, assumptions=assumptions)]

    def folder(self) -> str:
        return f"{self.ise.name}/prove-{self.core}"

    def inputs(self) -> object:
        ise = self.ise
        design = elaborate(ise), spec_netlist(ise), sail.model(ise), self._sources()
        return design, ise.waivers, self.depth, self.abstract, sby.tools()

    def cost(self) -> float:
        return 20.0

    def _sources(self) -> dict[str, str]:
        return HOSTS[self.core].sources(self.ise.xlen) | dict(self.replaced)

    def _scope(self) -> str:
        """Nothing is asserted of a waived word."""
        legal = sail.table(self.ise).patterns
        words, waived = count_words(legal), count_words(intersect(legal, waived_words(self.ise)))
        return (
            f", on {words - waived:,} of the {words:,} legal words; the others are waived" if waived else ""
        )

    def _write(self, depth: int, settings: Settings) -> Path:
        host, unit = HOSTS[self.core], elaborate(self.ise)
        latency = host.latency(unit, sail.table(self.ise))
        netlist = core_netlist(self._sources(), f"{self.core}_cuts.ys", self.ise.xlen, latency)
        values = {"reset_cycles": host.reset_cycles, "depth": depth}
        return write_folder(
            self.ise, unit, netlist, settings.out / self.folder(), abstract=self.abstract, **values
        )

    def run(self, settings: Settings) -> list[Check]:
        seconds = settings.seconds(_DEFAULT_SECONDS)
        deadline = time.monotonic() + seconds
        if not self.abstract:
            compare_translations(self.ise, sail.table(self.ise), seconds)

        def solve(task: str, depth: int) -> sby.TaskResult:
            config = self._write(depth, settings)
            result = sby.run(config, [task], max(deadline - time.monotonic(), 0.01))[task].concluded(seconds)
            if result.status != "PASS" and not (result.status == "FAIL" and result.failed and result.traces):
                raise ToolError(f"SymbiYosys ended with {result.status} and no counterexample")
            return result

        def assertions(depth: int) -> Check:
            (check,) = self.expected_checks()
            check = dataclasses.replace(
                check, files={"proof": f"{self.folder()}/core.sby"}, data={"depth": depth}
            )
            result = solve("abstract", depth) if self.abstract else None
            # Only the real datapaths can tell whether a wrong route changes the result.
            if result is None or failed_assertion(result) == "ResultMatchesSpec":
                result = solve("concrete", depth)
            else:
                check = dataclasses.replace(check, assumptions=(*check.assumptions, _ANY_FUNCTION))
            if result.status == "PASS":
                return check.verdict(Status.BOUNDED, f"holds for {depth} cycles from reset{self._scope()}")
            rerun = ["isecheck", "prove", self.ise.argument, "--core", self.core, "--depth", str(depth)]
            check = self._with_trace(check, "waveform", result, settings)
            check = refuted(check, self.ise, result, HOSTS[self.core].reset_cycles)
            details = {**check.details, "rerun": shlex.join([*rerun, *self.ise.rtl.options])}
            return dataclasses.replace(check, details=details)

        depths = [self.depth] if self.depth else HOSTS[self.core].depths(elaborate(self.ise))
        if (check := assertions(depths[0])).status is Status.FAIL:
            return [check]
        for depth in depths:
            if (pair := solve("pair", depth)).traces:
                break
        if pair.traces and depth != depths[0] and (check := assertions(depth)).status is Status.FAIL:
            return [check]
        for task, (label, missing) in _COVERS.items():
            if not (cover := pair if task == "pair" else solve(task, depth)).traces:
                return [
                    check.verdict(Status.VACUOUS, f"{missing} within {depth} cycles; try a greater --depth")
                ]
            check = self._with_trace(check, label, cover, settings)
        return [self._with_pair(check, pair)]

    def _with_trace(self, check: Check, label: str, result: sby.TaskResult, settings: Settings) -> Check:
        file = f"{self.folder()}/{label.replace(' ', '-')}.vcd"
        (settings.out / file).write_bytes(next(iter(result.traces.values())))
        return dataclasses.replace(check, files={**check.files, label: file})

    def _with_pair(self, check: Check, pair: sby.TaskResult) -> Check:
        retired = retirements(pair, HOSTS[self.core].reset_cycles)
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


@dataclass(frozen=True)
class UnitThenCoreJob(Job):
    """The unit's own proof comes first, since the check of the core leans on it if it passes."""

    core: CoreJob

    def expected_checks(self) -> list[Check]:
        return self.core.expected_checks()

    def cost(self) -> float:
        return self.core.cost()

    def run(self, settings: Settings) -> Sequence[Check | Job]:
        ise = self.core.ise
        try:
            if sail.table(ise).stateful:
                raise CannotAttach("the ISE has state or memory, and this check takes each instruction alone")
            HOSTS[self.core.core].latency(elaborate(ise), sail.table(ise))
        except CannotAttach as obstacle:
            return [
                check.verdict(Status.SKIPPED, str(obstacle), assumptions=())
                for check in self.expected_checks()
            ]
        checks = run_jobs(prove.jobs_for(ise), dataclasses.replace(settings, workers=1))
        return [*checks, dataclasses.replace(self.core, abstract=outcome(checks) is RunStatus.PASS)]


def jobs_for(ise: Ise, core: str, depth: int | None = None) -> list[Job]:
    """The unit's proof, and the check named after the core. That is `skipped` if the core cannot host it."""
    return [UnitThenCoreJob(CoreJob(ise, core, depth))]
