"""The proof, inside Ibex, that no place goes directly from one share to another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from isecheck.backends import sail
from isecheck.backends.core import ibex
from isecheck.backends.counterexample import Counterexample
from isecheck.backends.formal import Bounded, ProofDir, Proved, Refuted, Task, TaskOutcome, sby
from isecheck.backends.netlist.probes import HARNESS, probed_core, probed_unit
from isecheck.backends.unit import elaborate
from isecheck.errors import ToolError
from isecheck.records.check import Check, Status
from isecheck.records.ise import Ise, NoOverwrite
from isecheck.records.words import merged
from isecheck.runtime.jobs import Job, Settings
from isecheck.stages.properties.names import protected_instructions
from isecheck.stages.properties.places import (
    DirectTransition,
    StorageElement,
    first_transition,
    places_of,
    program,
)

__all__ = ["NoOverwriteJob"]

# The cycles in the longest counterexample, cover or control that is looked for.
_DEPTH = 40
_DEFAULT_SECONDS = 900.0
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

    def write(self, proof: ProofDir, *, whole: bool = False) -> Path:
        """Fill a folder that reruns under plain sby, and return its configuration file."""
        unit, renaming = elaborate(self.ise), self.ise.register_file == "renaming"
        probed, protected = probed_unit(unit), protected_instructions(self.ise, self.promise)
        copies = {
            "core.il": probed_core(self._sources(), unit, whole=whole, renaming=renaming),
            "plain_core.il": probed_core(ibex.sources(), None, whole=whole),
            "unit.il": probed.netlist,
        }
        proof.copy(HARNESS / "bus.sv", HARNESS / "place.sv", renamed=copies)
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
        proof.render("proof.sv", HARNESS / "proof.sv.j2", **values)
        return proof.render("leakage.sby", HARNESS / "leakage.sby.j2", **values)

    def run(self, settings: Settings) -> Sequence[Check]:
        proof = ProofDir(settings.out / self.folder(), settings.seconds(_DEFAULT_SECONDS), settings.out)
        check = proof.attach(self.expected_checks()[0], "proof", self.write(proof))
        if not isinstance(proof.solve(Task("leakage", "registers")), Proved):
            result = proof.solve(Task("leakage", "physical"))
            if isinstance(result, Bounded) and result.finished:
                summary = f"holds for {_DEPTH} cycles from reset, but the register file breaks its lemma"
                return [check.verdict(Status.BOUNDED, summary, data={"depth": _DEPTH})]
            return [self._refuted(check, proof, result, physical=True)]
        result = proof.solve(Task("leakage", "prove"))
        # The quick model of memory may have lost sight of a word that was cleared.
        if isinstance(result, Refuted) and self._first_transition(result).in_memory:
            result = proof.solve(Task("leakage", "thorough"))
        if not isinstance(result, Proved):
            return [self._refuted(check, proof, result)]
        if self.unproved:
            names = ", ".join(self.unproved[:3]) + (" and more" if self.unproved[3:] else "")
            return [check.verdict(Status.SKIPPED, f"for memory it rests on {names}, which did not pass")]
        goals = {
            "control": "the ordinary instructions do not break the property either",
            "cover": "the instructions are not seen to write registers and memory",
        }
        for task, missed in goals.items():
            if not isinstance(result := proof.solve(Task("leakage", task)), Refuted):
                return [check.verdict(Status.VACUOUS, f"{missed}, within {_DEPTH} cycles")]
            check = proof.attach(check, task, proof.keep(f"{task}.vcd", result.waveform))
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

    def _first_transition(self, result: Refuted, *, physical: bool = False) -> DirectTransition:
        return first_transition(self.places(), result.cycles(), physical=physical)

    def _refuted(
        self, check: Check, proof: ProofDir, result: TaskOutcome, *, physical: bool = False
    ) -> Check:
        if not isinstance(result, Refuted):
            raise ToolError("SymbiYosys ended with neither a proof nor a counterexample")
        check = proof.attach(check, "waveform", proof.keep("waveform.vcd", result.waveform))
        found = Counterexample(self.ise)
        transition, table = self._first_transition(result, physical=physical), sail.table(self.ise)
        lines = program(table, result.cycles()[: transition.cycle + 1])
        values = {"from": table.hex(transition.old), "to": table.hex(transition.new)}
        return check.verdict(
            Status.FAIL,
            f"{transition.place} goes directly from one value to another",
            details={"program": "\n".join(lines), **values, "note": _FREE, "rerun": found.rerun("prove")},
            data={
                "counterexample": found.to_json(
                    with_steps=False, sequence=lines, place=transition.place, **values
                )
            },
        )
