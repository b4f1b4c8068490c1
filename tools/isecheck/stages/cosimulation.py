"""Simulates the user's own source beside the netlist that is proved, as a net under the front end.

Verilator reads the source itself, and so shares neither preprocessor nor parser with the proof.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from isecheck.backends import sail
from isecheck.backends.counterexample import CASE_FILE, Counterexample
from isecheck.backends.sail.translation.comparison import corner_and_random_rows
from isecheck.backends.unit import elaborate, verilator
from isecheck.backends.unit.executor import NOISY, STEADY, UnitExecutor
from isecheck.records.check import COSIMULATION, Check, Status
from isecheck.records.instruction import InstructionSet
from isecheck.records.ise import Ise
from isecheck.records.sequence import MAX_ACCESSES, Step, differences
from isecheck.runtime.jobs import Job, Settings

__all__ = ["CosimulationJob"]

_SECONDS = 300.0


def _steps(table: InstructionSet) -> list[Step]:
    seeded, rows = random.Random(0), corner_and_random_rows(table)
    seeded.shuffle(rows)
    loads = MAX_ACCESSES if table.has_memory else 0
    return [Step(row, tuple(seeded.getrandbits(table.xlen) for _ in range(loads))) for row in rows]


@dataclass(frozen=True)
class CosimulationJob(Job):
    ise: Ise

    def expected_checks(self) -> list[Check]:
        return [Check("archtest", COSIMULATION, self.ise.name, assumptions=self.ise.assumptions)]

    def folder(self) -> str:
        return f"{self.ise.name}/{COSIMULATION}"

    def inputs(self) -> object:
        unit = elaborate(self.ise)
        libraries = [verilator.build_unit(one) for one in (unit, verilator.netlist_as_source(unit))]
        return sail.model(self.ise), libraries

    def run(self, settings: Settings) -> list[Check]:
        table, unit, (check,) = sail.table(self.ise), elaborate(self.ise), self.expected_checks()
        steps, seconds = _steps(table), settings.seconds(_SECONDS)
        # Only a run without stalls shows the state after every step.
        seed, units = STEADY if table.stateful else NOISY, (unit, verilator.netlist_as_source(unit))
        source, netlist = (UnitExecutor(one, table, seed).run(steps, seconds) for one in units)
        for index, built in netlist.effects.items():
            if built != (simulated := source.effects.get(index, built)):
                what, proved, actual = differences(table, built, simulated)[0]
                summary = (
                    f"Verilator gives another {what} from the source than from the netlist that is proved"
                )
                return [self._failure(summary, steps[: index + 1], settings, netlist=proved, source=actual)]
        for name, trace in (("source", source), ("netlist", netlist)):
            if trace.fault:
                index, reason = trace.fault
                return [self._failure(f"the {name} misbehaved: {reason}", steps[: index + 1], settings)]
        summary = f"Verilator gives the same from both, on {len(steps):,} corner and random cases"
        return [check.verdict(Status.PASS, summary, data={"rows": len(steps)})]

    def _failure(self, summary: str, steps: Sequence[Step], settings: Settings, **values: str) -> Check:
        """The case has all steps, since what the source does may depend on the earlier ones."""
        found, (check,) = Counterexample(self.ise, steps), self.expected_checks()
        rerun = found.write_case(settings.out / self.folder())
        details = {"sequence": found.sequence_text(most=3), **values, "rerun": rerun}
        files = {"case": f"{self.folder()}/{CASE_FILE}"}
        return check.verdict(Status.FAIL, summary, details=details, files=files)
