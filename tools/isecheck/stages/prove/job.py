"""The job that proves one ISE."""

import dataclasses
from collections.abc import Callable, Sequence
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
from isecheck.stages.prove.combinational import DEFAULT_SECONDS, prove_combinational
from isecheck.stages.prove.decode import unless_assumed

__all__ = ["ProveJob"]


@dataclass(frozen=True)
class ProveJob(Job):
    ise: Ise
    # Takes the place of the ISE's own, as a mutant does.
    unit: Unit | None = None
    stage = "prove"
    covers_follow_ups = True

    def _check(self, name: str) -> Check:
        return Check("prove", name, self.ise.name, assumptions=self.ise.assumptions)

    def expected_checks(self) -> list[Check]:
        try:
            mnemonics = [instruction.mnemonic for instruction in sail.table(self.ise).instructions]
        except (ToolError, OSError):
            mnemonics = []
        return [self._check(name) for name in (*mnemonics, "decode")]

    def folder(self) -> str:
        return f"{self.ise.name}/prove"

    def inputs(self) -> object:
        ise = self.ise
        unit = self.unit or elaborate(ise)
        shown = unit.top, unit.above, unit.choices, sail.table(ise).overlaps, self.unit is None
        return unit, sail.model(ise), ise.waivers, shown, sby.tools()

    def cost(self) -> float:
        return sum(source.stat().st_size for source in self.ise.sail.sources) / 1000

    def run(self, settings: Settings) -> Sequence[Check | Job]:
        unit = self.unit or elaborate(self.ise)
        table = sail.table(self.ise)
        seconds = settings.seconds(DEFAULT_SECONDS)
        # Made here, so that the proof of the Sail's own assertions keeps to the time limit.
        spec_netlist(self.ise, allow_state=True, seconds=seconds, workers=settings.workers)
        compared = compare_translations(self.ise, table, seconds)
        facts = {"translation_rows": compared, "top": unit.top, "above_top": list(unit.above) or None}
        facts["undefined"] = list(unit.choices) or None

        def check(name: str) -> Check:
            data = {**facts, "overlap": table.overlap_note(name) or None}
            return dataclasses.replace(self._check(name), data=data)

        checks = [check(instruction.mnemonic) for instruction in table.instructions]
        instructions, decode = _prover(unit)(self.ise, unit, checks, check("decode"), self.folder(), settings)
        # Of a mutant, the only question is whether it passes.
        return [*instructions, decode if self.unit else unless_assumed(decode, self.ise, unit)]


# Takes the checks of the instructions and that of the decoder, and gives their verdicts likewise.
_Prover = Callable[
    [Ise, Unit, Sequence[Check], Check, str, Settings], tuple[Sequence[Check | Job], Check | Job]
]


def _prover(unit: Unit) -> _Prover:
    if unit.attachment:
        from isecheck.stages.prove.protocol import prove_protocol

        return prove_protocol
    if unit.stateful:
        from isecheck.stages.prove.stateful import prove_stateful

        return prove_stateful
    if unit.clocked:
        from isecheck.stages.prove.clocked import prove_clocked

        return prove_clocked
    return prove_combinational
