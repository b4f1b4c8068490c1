"""The folder in which SymbiYosys checks a core, and the tasks in it."""

import dataclasses
from dataclasses import dataclass
from pathlib import Path

from isecheck.backends import sail
from isecheck.backends.core.base_isa import base_patterns
from isecheck.backends.core.netlist import HARNESS
from isecheck.backends.core.rocc import CUSTOM_OPCODES
from isecheck.backends.formal import Bounded, ProofDir, Refuted, Task, TaskOutcome
from isecheck.backends.sail.translation.netlist import spec_netlist
from isecheck.backends.unit import elaborate
from isecheck.backends.unit.decode_findings import waived_words
from isecheck.errors import ToolError
from isecheck.records.core import Induction
from isecheck.records.ise import Ise
from isecheck.records.words import WordPattern, intersect, merged
from isecheck.stages.prove_core.traces import failed_assertion

__all__ = ["MAX_DEPTH", "CoreFolder"]

MAX_DEPTH = 1000
_OPCODE = 0x7F
# Each task's tags in core.sby. `any` stands for isecheck_any_function.
_BOUNDED_TASKS = {"abstract": "plain any", "concrete": "plain", "pair": "cover", "trap": "cover"}
_INDUCTION_TASKS = {"induction": "proof any", "search": "any", "resume": "cover any", "covers": "cover"}
_UNIT_TASK = {"unit": "proof any"}


@dataclass(frozen=True)
class CoreFolder:
    proof: ProofDir
    ise: Ise
    core: Path
    reset_cycles: int
    depth: int
    abstract: bool
    # Whether the core has the ports of an induction, which a bounded check must connect too.
    has_helpers: bool
    # None for the bounded check.
    induction: Induction | None = None
    # In the search for a fault, the step in which a helper or an assertion first fails.
    first_step: int = 0
    # The one task that plain `sby` reruns, in place of the check and its covers.
    rerun: str | None = None

    @property
    def defaults(self) -> tuple[str, ...]:
        if self.rerun:
            return (self.rerun,)
        if self.induction:
            return "unit", "induction", "pair", "trap", "resume"
        return "abstract" if self.abstract else "concrete", "pair", "trap"

    def solve(self, task: str) -> TaskOutcome:
        self._write()
        return self.proof.solve(Task("core", task))

    def trace(self, task: str) -> Refuted | None:
        """None means that the task's assertions hold to its depth."""
        result = self.solve(task)
        if isinstance(result, Refuted):
            return result
        if not (isinstance(result, Bounded) and result.finished):
            raise ToolError("SymbiYosys ended short of the depth, and with no counterexample")
        return None

    def fault(self) -> tuple[Refuted | None, bool]:
        """A counterexample within the depth, and whether the real datapaths were searched for it."""
        if self.abstract:
            fault = self._assertions("abstract")
            if not fault or failed_assertion(fault) != "ResultMatchesSpec":
                return fault, False
        # Only the real datapaths can tell whether a wrong route changes the result.
        return self._assertions("concrete"), True

    def _assertions(self, task: str) -> Refuted | None:
        return dataclasses.replace(self, rerun=task if self.induction else None).trace(task)

    def _write(self) -> None:
        proof, ise = self.proof, self.ise
        table, unit, spec = sail.table(ise), elaborate(ise), spec_netlist(ise).netlist
        modules = "rvfi_checks.sv", "any_function.sv", "induction.sv"
        netlists = {"core.il": self.core, "unit.il": unit.netlist, "spec.il": spec}
        proof.copy(*(HARNESS / name for name in modules), renamed=netlists)
        own = {variant.word & _OPCODE for each in table.instructions for variant in each.variants}
        opcodes = merged(WordPattern(opcode, _OPCODE) for opcode in {*own, *CUSTOM_OPCODES})
        words = {
            "opcodes": opcodes,
            "base": intersect(base_patterns(table.xlen), opcodes),
            "waived": waived_words(ise),
        }
        values = {"table": table, "clocked": unit.clocked, "plan": self}
        proof.render("proof.sv", HARNESS / "proof.sv.j2", **words, **values)
        tasks = dict(_BOUNDED_TASKS)
        if self.induction:
            tasks |= _INDUCTION_TASKS | (_UNIT_TASK if unit.clocked else {})
        # The cover shows real results, unless that means turning a multiplier into gates.
        multiplies = any(b"cell $mul " in file.read_bytes() for file in (unit.netlist, spec))
        proof.render(
            "core.sby",
            HARNESS / "core.sby.j2",
            tasks=tasks,
            abstract_cover=self.abstract and multiplies,
            max_depth=MAX_DEPTH,
            search_seconds=max(int(proof.seconds_left * 0.6), 1),
            **values,
        )
