"""Simulates the user's own source beside the netlist that is proved, as a net under the front end.

Verilator reads the source itself, and so shares neither preprocessor nor parser with the proof.
"""

import random
import shlex
from collections.abc import Sequence
from dataclasses import dataclass

from isecheck.backends import sail
from isecheck.backends.sail.translation.comparison import corner_and_random_rows
from isecheck.backends.unit import elaborate, sequence_simulation, verilator
from isecheck.records.check import Check, Status
from isecheck.records.instruction import InstructionSet
from isecheck.records.ise import Ise, Unit
from isecheck.records.sequence import MAX_ACCESSES, Effect, Step, differences, sequence_text
from isecheck.records.vector import case_csv, vector_csv
from isecheck.runtime.jobs import Job, Settings

__all__ = ["CosimulationJob"]

_NAME = "source-against-netlist"
_SECONDS = 300.0


def _steps(table: InstructionSet) -> list[Step]:
    seeded, rows = random.Random(0), corner_and_random_rows(table)
    seeded.shuffle(rows)
    loads = MAX_ACCESSES if table.has_memory else 0
    return [Step(row, tuple(seeded.getrandbits(table.xlen) for _ in range(loads))) for row in rows]


def _simulate(
    unit: Unit, table: InstructionSet, steps: Sequence[Step], seconds: float
) -> sequence_simulation.Run:
    if unit.stateful:
        return sequence_simulation.simulate(unit, table, steps, timeout=seconds)
    try:
        results = verilator.evaluate(unit, [step.operands for step in steps], timeout=seconds)
    except verilator.UnitMisbehaved as error:
        return sequence_simulation.Run(fault=(error.row, error.reason))
    return sequence_simulation.Run([Effect(rd is not None, rd) for rd in results])


@dataclass(frozen=True)
class CosimulationJob(Job):
    ise: Ise

    def expected_checks(self) -> list[Check]:
        return [Check("archtest", _NAME, self.ise.name, assumptions=self.ise.assumptions)]

    def folder(self) -> str:
        return f"{self.ise.name}/{_NAME}"

    def inputs(self) -> object:
        unit = elaborate(self.ise)
        libraries = [verilator.build_unit(one) for one in (unit, verilator.netlist_as_source(unit))]
        return sail.model(self.ise), libraries

    def run(self, settings: Settings) -> list[Check]:
        table, unit, (check,) = sail.table(self.ise), elaborate(self.ise), self.expected_checks()
        steps, seconds = _steps(table), settings.seconds(_SECONDS)
        source = _simulate(unit, table, steps, seconds)
        netlist = _simulate(verilator.netlist_as_source(unit), table, steps, seconds)
        for index, (built, simulated) in enumerate(zip(netlist.effects, source.effects, strict=False)):
            if built != simulated:
                what, proved, actual = differences(table, built, simulated)[0]
                summary = (
                    f"Verilator gives another {what} from the source than from the netlist that is proved"
                )
                return [self._failure(summary, steps[: index + 1], settings, netlist=proved, source=actual)]
        for name, run in (("source", source), ("netlist", netlist)):
            if run.fault:
                index, reason = run.fault
                return [self._failure(f"the {name} misbehaved: {reason}", steps[: index + 1], settings)]
        summary = f"Verilator gives the same from both, on {len(steps):,} corner and random cases"
        return [check.verdict(Status.PASS, summary, data={"rows": len(steps)})]

    def _failure(self, summary: str, steps: Sequence[Step], settings: Settings, **values: str) -> Check:
        """The case has all steps, since what the source does may depend on the earlier ones."""
        table, model, (check,) = sail.table(self.ise), sail.model(self.ise), self.expected_checks()
        case = f"{self.folder()}/case.csv"
        if table.stateful:
            text = vector_csv(table, steps, model.run(steps))
        else:
            rows = [step.operands for step in steps]
            files = [case_csv(table, *pair) for pair in zip(rows, model.evaluate(rows), strict=True)]
            text = files[0] + "".join(file.partition("\n")[2] for file in files[1:])
        (settings.out / case).write_text(text)
        rerun = ["isecheck", "replay", self.ise.argument, str(settings.out / case), "--on", "rtl"]
        details = {"sequence": sequence_text(table, steps, most=3), **values}
        details["rerun"] = shlex.join([*rerun, *self.ise.rtl.options])
        return check.verdict(Status.FAIL, summary, details=details, files={"case": case})
