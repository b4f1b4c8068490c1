"""The job that proves one ISE."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass

from isecheck.backends import sail
from isecheck.backends.formal import sby
from isecheck.backends.sail.translation.comparison import compare_translations
from isecheck.backends.sail.translation.netlist import spec_netlist
from isecheck.backends.unit import elaborate
from isecheck.errors import ToolError
from isecheck.records.check import Check
from isecheck.records.ise import Ise, Unit
from isecheck.runtime.jobs import Job, Settings
from isecheck.stages.properties import with_properties
from isecheck.stages.prove.combinational import DEFAULT_SECONDS, prove_combinational
from isecheck.stages.prove.decode import unless_assumed

__all__ = ["ProveJob", "jobs_for"]


@dataclass(frozen=True)
class ProveJob(Job):
    ise: Ise
    # Takes the place of the ISE's own, as a mutant does.
    unit: Unit | None = None
    stage = "prove"

    def expected_checks(self) -> list[Check]:
        try:
            mnemonics = [instruction.mnemonic for instruction in sail.table(self.ise).instructions]
        except (ToolError, OSError):
            mnemonics = []
        names = [*mnemonics, "decode"]
        return [Check("prove", name, self.ise.name, assumptions=self.ise.assumptions) for name in names]

    def folder(self) -> str:
        return f"{self.ise.name}/prove"

    def inputs(self) -> object:
        ise = self.ise
        spec = spec_netlist(ise, allow_state=True)
        unit = self.unit or elaborate(ise)
        shown = unit.top, unit.above, unit.choices, sail.table(ise).overlaps, self.unit is None
        return unit, spec, sail.model(ise), ise.waivers, shown, sby.tools()

    def cost(self) -> float:
        return sum(source.stat().st_size for source in self.ise.sail.sources) / 1000

    def run(self, settings: Settings) -> Sequence[Check | Job]:
        unit = self.unit or elaborate(self.ise)
        table = sail.table(self.ise)
        compared = compare_translations(self.ise, table, settings.seconds(DEFAULT_SECONDS))
        facts = {"translation_rows": compared, "top": unit.top, "above_top": list(unit.above) or None}
        facts["undefined"] = list(unit.choices) or None
        checks = [
            dataclasses.replace(check, data={**facts, "overlap": table.overlap_note(check.name) or None})
            for check in self.expected_checks()
        ]
        *instructions, decode = self._prove(unit, checks, settings)
        # Of a mutant, the only question is whether it passes.
        return [*instructions, decode if self.unit else unless_assumed(decode, self.ise)]

    def _prove(self, unit: Unit, checks: Sequence[Check], settings: Settings) -> Sequence[Check | Job]:
        if unit.stateful:
            from isecheck.stages.prove.stateful import prove_stateful

            return prove_stateful(self.ise, unit, checks, self.folder(), settings)
        if unit.clocked:
            from isecheck.stages.prove.clocked import prove_clocked

            return prove_clocked(self.ise, unit, checks, self.folder(), settings)
        return prove_combinational(self.ise, unit, checks, self.folder(), settings)


def jobs_for(ise: Ise) -> list[Job]:
    return with_properties(ise, ProveJob(ise))
