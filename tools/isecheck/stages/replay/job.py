"""One replay of a file: a check for each mnemonic in it."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from isecheck.backends import sail
from isecheck.records.check import Check, Status
from isecheck.records.instruction import InstructionSet
from isecheck.records.ise import Ise
from isecheck.records.vector import Vector
from isecheck.runtime.jobs import Job, Settings
from isecheck.stages.replay.findings import disagreement, explain, listed
from isecheck.stages.replay.results import ReplayResults, on_core, on_rtl, on_sail

__all__ = ["TARGETS", "ReplayJob"]

TARGETS = {"sail": (on_sail, "the Sail"), "rtl": (on_rtl, "the RTL"), "core": (on_core, "the core")}
_SECONDS = 600.0


def _count(rows: int) -> str:
    return f"{rows} row{'s' * (rows != 1)}"


@dataclass(frozen=True)
class ReplayJob(Job):
    ise: Ise
    file: Path
    rows: tuple[Vector, ...]
    on: str
    stage = "replay"

    def _by_mnemonic(self) -> dict[str, list[Vector]]:
        groups: dict[str, list[Vector]] = {}
        for row in self.rows:
            groups.setdefault(row.mnemonic, []).append(row)
        return groups

    def _check(self, mnemonic: str, cases: int) -> Check:
        assumptions = () if self.on == "sail" else self.ise.assumptions
        data = {"on": self.on, "cases": cases}
        return Check("replay", mnemonic, self.ise.name, assumptions=assumptions, data=data)

    def expected_checks(self) -> Sequence[Check]:
        return [self._check(mnemonic, 0) for mnemonic in self._by_mnemonic()]

    def run(self, settings: Settings) -> Sequence[Check]:
        table, groups = sail.table(self.ise), self._by_mnemonic()
        unsound = {row.row: cause for row in self.rows if (cause := disagreement(table, row))}
        seconds = settings.seconds(_SECONDS) * len(groups)
        # In the file's order, since a clocked unit may go wrong only from one instruction to the next.
        # An unsound row has failed already, but may leave state that later rows need.
        offered = [row for row in self.rows if table.stateful or row.row not in unsound]
        results = TARGETS[self.on][0](self.ise, offered, seconds)
        return [self._verdict(table, rows, unsound, results) for rows in groups.values()]

    def _verdict(
        self, table: InstructionSet, rows: list[Vector], unsound: dict[int, str], results: ReplayResults
    ) -> Check:
        target = TARGETS[self.on][1]
        judged = [row for row in rows if row.row in unsound or results.ran(row)]
        wrong = [row for row in judged if row.row in unsound or results.wrong(row)]
        check = self._check(rows[0].mnemonic, len(judged))
        notes = {}
        if moved := [row.row for row in rows if row.row in results.renumbered]:
            notes["renumbered"] = (
                f"{listed(moved)} ran with other register numbers: "
                "x0, or one register named twice, cannot hold the values"
            )
        if alone := [row.row for row in rows if row.row in results.unit_alone]:
            why = "would not trap on the word" + " or has no memory at the address" * table.has_memory
            notes["unit alone"] = f"{listed(alone)} ran without the core, which {why}"
        if moved := [row.row for row in rows if row.row in results.relocated]:
            notes["relocated"] = f"{listed(moved)} ran with other accesses, which the core's memory can serve"
        if wrong:
            first = wrong[0]
            cause, details, found = explain(
                self.ise, self.on, self.rows, first, unsound.get(first.row), results
            )
            others = {"also wrong": listed([row.row for row in wrong[1:]])} if wrong[1:] else {}
            return check.verdict(
                Status.FAIL,
                f"{len(wrong)} of {_count(len(rows))} wrong on {target}: {cause}",
                details={"row": f"{first.row} of {self.file}", **details, **others, **notes}
                | {"rerun": found.replay(self.file, self.on)},
                data={**check.data, "wrong": len(wrong), "row": first.row, "counterexample": found.to_json()},
            )
        check = dataclasses.replace(check, details=notes)
        if len(judged) < len(rows):
            unjudged = _count(len(rows) - len(judged))
            return check.verdict(
                Status.ERROR, f"no result for {unjudged}: row {min(results.stopped)} ended the run"
            )
        return check.verdict(Status.PASS, f"{_count(len(rows))} on {target}")
