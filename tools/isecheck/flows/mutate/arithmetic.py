"""Mutants of a unit with products, which are beyond any engine as gates."""

import time
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from isecheck.backends import sail
from isecheck.backends.arithmetic.miter import Miter, Witness, read_miter
from isecheck.backends.arithmetic.race import race
from isecheck.backends.arithmetic.smt import Deadline
from isecheck.backends.formal import ProofDir, Refuted, Task
from isecheck.backends.netlist.mutation import Mutation, family_unit, planting_script, select_bits
from isecheck.backends.netlist.yosys import FORMAL
from isecheck.errors import ToolError, ToolTimeout
from isecheck.flows.mutate.trial import MutantTarget
from isecheck.records.instruction import InstructionSet, Operands
from isecheck.runtime import cache
from isecheck.runtime.templates import render
from isecheck.stages.prove.arithmetic import sample_words

__all__ = ["difference", "replay_each"]


class _Replay(NamedTuple):
    task: str
    fault: Mutation
    # The fault's number, or 0 to leave it off.
    select: int
    row: Operands

    @property
    def planting(self) -> str:
        return planting_script([self.fault]).strip()

    @property
    def select_literal(self) -> str:
        return f"{select_bits([self.fault])}'d{self.select}"


def difference(target: MutantTarget, fault: Mutation, seconds: float) -> Operands | None:
    """As MutantFamily's, but at word level, and only on the ISE's words. Raises ToolTimeout."""
    deadline, undecided = time.monotonic() + seconds, False
    harness = render(
        FORMAL / "mutate" / "pair.sv.j2", unit=target.unit, fault=fault, select_bits=select_bits([fault])
    )
    with cache.scratch() as folder:
        both = family_unit(target.unit, [fault], folder, seconds).netlist
        files: dict[str, Path | str] = {"spec.il": "", "unit.il": both, "proof.sv": harness}
        instructions = sail.table(target.ise).instructions
        for done, one in enumerate(instructions):
            left = deadline - time.monotonic()
            netlist = read_miter(files, "Same", one.match, one.mask, left)
            # A later instruction may show the fault at once.
            own = Deadline(time.monotonic() + left / min(len(instructions) - done, 3))
            result = race(Miter(netlist, sample_words(one), own), lambda: None)
            if isinstance(result, Witness):
                return Operands(result.insn, result.rs1, result.rs2, result.rs3)
            undecided |= result is None
    if undecided:
        raise ToolTimeout("no verdict")
    return None


def replay_each(
    proof: ProofDir, table: InstructionSet, witnesses: Mapping[Mutation, Operands]
) -> set[Mutation]:
    """The mutants that fail an assertion of the harness in this folder, each on its witness."""
    mutants = {
        fault: _Replay(f"mutant_{fault.number}", fault, fault.number, row) for fault, row in witnesses.items()
    }
    original = next(iter(mutants.values()))._replace(task="original", select=0)
    template = FORMAL / "mutate" / "replays.sby.j2"
    proof.render("kills.sby", template, table=table, replays=[*mutants.values(), original])

    def fails(replay: _Replay) -> bool:
        return isinstance(proof.solve(Task("kills", replay.task, waveform=False)), Refuted)

    if fails(original):
        raise ToolError("the run of the mutants does not confirm that the original passes")
    return {fault for fault, replay in mutants.items() if fails(replay)}
