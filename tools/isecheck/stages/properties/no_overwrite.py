"""The proof, inside Ibex, that no place goes directly from one share to another."""

import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from isecheck.backends import sail
from isecheck.backends.core import ibex
from isecheck.backends.formal import sby
from isecheck.backends.netlist.probes import HARNESS, probed_core, probed_unit
from isecheck.backends.unit import elaborate
from isecheck.records.check import Check, Status
from isecheck.records.ise import Ise
from isecheck.records.properties import NoOverwrite
from isecheck.records.words import merged
from isecheck.runtime.jobs import Job, Settings
from isecheck.runtime.templates import render
from isecheck.stages.properties.names import protected_instructions
from isecheck.stages.properties.places import DirectTransition, StorageElement, first_leap, places_of, program
from isecheck.stages.properties.solving import Solver, cycles, rerun

__all__ = ["NoOverwriteJob"]

# The cycles in the longest counterexample, cover or control that is looked for.
_DEPTH = 40
_MODEL = (
    "only the values of flip-flops and memory at clock edges leak, each place by itself",
    "memory is RAM with any timing, and has a store buffer, a load buffer and a shared one",
    "what Ibex fetches, reads and computes takes any value; so do its buffers and older contents",
    "there is one reset, at the start, and no interrupt or debug request",
)
_FREE = "operands are free here, whichever registers the words name"
_MASKED = (
    "accesses that follow one another in a word or a memory buffer have independent random seeds",
    "the masked load reads only words that the masked store wrote, with the seed that it had",
    "a mask hides what it is added to: its statistics are not proved",
)


@dataclass(frozen=True)
class NoOverwriteJob(Job):
    ise: Ise
    promise: NoOverwrite
    # The checks that a masked promise rests on and that have not passed.
    unproved: tuple[str, ...] = ()
    # By file name, texts that take the place of the core's. Only tests plant faults this way.
    replaced: Mapping[str, str] = field(default_factory=dict)

    def expected_checks(self) -> list[Check]:
        assumptions = (*self.ise.assumptions, *_MODEL, *(_MASKED if self.promise.masked else ()))
        return [Check("prove", "no-overwrite", self.ise.name, assumptions=assumptions)]

    def folder(self) -> str:
        return f"{self.ise.name}/prove-no-overwrite"

    def inputs(self) -> object:
        design = elaborate(self.ise), sail.model(self.ise), self._sources(), self.ise.register_file
        return design, self.promise, self.ise.properties, self.unproved, sby.tools()

    def cost(self) -> float:
        return 20.0

    def _sources(self) -> dict[str, str]:
        return ibex.sources(elaborate(self.ise), sail.table(self.ise)) | dict(self.replaced)

    def places(self) -> list[StorageElement]:
        return places_of(probed_unit(elaborate(self.ise)).buffers)

    def write(self, folder: Path, *, whole: bool = False) -> Path:
        """Fill a folder that reruns under plain sby, and return its configuration file."""
        unit, renaming = elaborate(self.ise), self.ise.register_file == "renaming"
        probed, protected = probed_unit(unit), protected_instructions(self.ise, self.promise)
        copies = {
            "core.il": probed_core(self._sources(), unit, whole=whole, renaming=renaming),
            "plain_core.il": probed_core(ibex.sources(), None, whole=whole),
            "unit.il": probed.netlist,
            **{name: HARNESS / name for name in ("bus.sv", "place.sv")},
        }
        folder.mkdir(parents=True, exist_ok=True)
        for name, source in copies.items():
            shutil.copyfile(source, folder / name)
        # Only the store and the load that the mask has been proved for may rely on it.
        trip = self.ise.properties.round_trip
        masked = [
            i for i in protected if self.promise.masked and trip and i.mnemonic in (trip.store, trip.load)
        ]
        values = {
            "patterns": merged(pattern for instruction in protected for pattern in instruction.patterns),
            "masked": merged(pattern for instruction in masked for pattern in instruction.patterns),
            "writes_rd": any(i.writes_rd for i in protected),
            "loads": any(i.has_memory and i.writes_rd for i in protected),
            "stores": any(i.has_memory and not i.writes_rd for i in protected),
            "places": self.places(),
            "unit_bits": sum(buffer.width for buffer in probed.buffers),
            "renaming": renaming,
            "depth": _DEPTH,
        }
        (folder / "proof.sv").write_text(render(HARNESS / "proof.sv.j2", **values))
        config = folder / "leakage.sby"
        config.write_text(render(HARNESS / "leakage.sby.j2", **values))
        return config

    def run(self, settings: Settings) -> Sequence[Check]:
        solver = Solver(self.write(settings.out / self.folder()), settings)
        check = solver.with_proof(self.expected_checks()[0])
        if solver.solve("registers").status != "PASS":
            if (result := solver.solve("physical")).status == "PASS":
                summary = f"holds for {_DEPTH} cycles from reset, but the register file breaks its lemma"
                return [check.verdict(Status.BOUNDED, summary, data={"depth": _DEPTH})]
            return [self._refuted(solver.with_trace(check, "waveform", result), result, physical=True)]
        result = solver.solve("prove")
        # The quick model of memory may have lost sight of a word that was cleared.
        if result.status != "PASS" and self._first_leap(result).in_memory:
            result = solver.solve("thorough")
        if result.status != "PASS":
            return [self._refuted(solver.with_trace(check, "waveform", result), result)]
        if self.unproved:
            names = ", ".join(self.unproved[:3]) + (" and more" if self.unproved[3:] else "")
            return [check.verdict(Status.SKIPPED, f"for memory it rests on {names}, which did not pass")]
        goals = {
            "control": "the ordinary instructions do not break the property either",
            "cover": "the instructions are not seen to write registers and memory",
        }
        for task, missed in goals.items():
            if (result := solver.solve(task)).status != "FAIL":
                return [check.verdict(Status.VACUOUS, f"{missed}, within {_DEPTH} cycles")]
            check = solver.with_trace(check, task, result)
        return [self._proved(check)]

    def _proved(self, check: Check) -> Check:
        buffers = [buffer.name for buffer in probed_unit(elaborate(self.ise)).buffers]
        memory = "changes only from one mask to another" if self.promise.masked else "likewise"
        details = {
            "registers": "each change starts or ends at zero",
            "buffers": f"likewise: Ibex's own{', and ' * bool(buffers)}{', '.join(buffers)}",
            "memory": memory,
            "control": "the RV32I counterparts break the same property on plain Ibex",
        }
        return check.verdict(Status.PROVED, "no share overwrites another, in any program", details=details)

    def _first_leap(self, result: sby.TaskResult, *, physical: bool = False) -> DirectTransition:
        return first_leap(self.places(), cycles(result), physical=physical)

    def _refuted(self, check: Check, result: sby.TaskResult, *, physical: bool = False) -> Check:
        leap, table = self._first_leap(result, physical=physical), sail.table(self.ise)
        lines = program(table, cycles(result)[: leap.cycle + 1])
        values = {"from": table.hex(leap.old), "to": table.hex(leap.new)}
        return check.verdict(
            Status.FAIL,
            f"{leap.place} goes directly from one value to another",
            details={"program": "\n".join(lines), **values, "note": _FREE, "rerun": rerun(self.ise)},
            data={"counterexample": {"sequence": lines, "place": leap.place, **values}},
        )
