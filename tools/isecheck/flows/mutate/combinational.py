"""Tries all the mutants of a combinational unit together."""

import contextlib
from collections.abc import Mapping, Sequence
from pathlib import Path

from isecheck.backends import sail
from isecheck.backends.formal import Bounded, ProofDir, Task
from isecheck.backends.netlist.mutation import MutantFamily, Mutation, planting_script, select_bits
from isecheck.backends.netlist.yosys import FORMAL, has_wide_arithmetic
from isecheck.backends.unit.decode_findings import review
from isecheck.errors import ToolError, ToolTimeout
from isecheck.flows.mutate import arithmetic
from isecheck.flows.mutate.trial import Fate, MutantTarget, Verdict
from isecheck.records.instruction import Operands
from isecheck.runtime import cache
from isecheck.stages.prove.combinational import multiplies, split_bits, write_proof

__all__ = ["try_together"]

# Past this many rows, a solver finds a difference sooner.
_QUICK_ROWS = 168
# One hard mutant must leave time for the others.
_SHARE_OF_ONE_MUTANT = 0.1
# As gates, a fault ahead of a multiplier gets an answer at once or never.
_SECONDS_AS_GATES = 3.0


def _refuted(
    target: MutantTarget, faults: Sequence[Mutation], witnesses: Mapping[Mutation, Operands], folder: Path
) -> set[Mutation]:
    """The mutants that fail an assertion of the real harness, each on its witness."""
    ise, unit = target.ise, target.unit
    # This run needs the harness and the netlists, but not the proof's own tasks.
    write_proof(ise, unit, review(ise, unit).waived if ise.waivers else (), folder).unlink()
    proof = ProofDir(folder, target.seconds)
    if any(has_wide_arithmetic(folder / name, ("div", "mod")) for name in ("spec.il", "unit.il")):
        return arithmetic.replay_each(proof, sail.table(ise), witnesses)
    proof.keep("faults.ys", planting_script(faults).encode())
    numbered = {fault.number: witnesses[fault] for fault in faults if fault in witnesses}
    for name in ("kills.sv", "kills.sby"):
        template = FORMAL / "mutate" / f"{name}.j2"
        proof.render(name, template, select_bits=select_bits(faults), xlen=ise.xlen, witnesses=numbered)
    result = proof.solve(Task("kills", "all", waveform=False))
    if "OriginalHolds" in result.failed or isinstance(result, Bounded):
        raise ToolError(
            "the run of the mutants does not confirm that the original passes, so it shows nothing"
        )
    return {fault for fault in witnesses if f"Mutant_{fault.number}" in result.failed}


def _may_be_waived(target: MutantTarget, fault: Mutation, word: int) -> bool:
    """A waiver excuses a cause, so in a faulty decoder it can cover other words than in the original."""
    if not target.ise.waivers or fault.part != "decoder":
        return False
    with cache.scratch() as folder:
        return any(word in pattern for pattern in review(target.ise, target.mutant(fault, folder)).waived)


def _difference(
    target: MutantTarget, family: MutantFamily, fault: Mutation, rows: Sequence[Operands], products: bool
) -> Operands | None:
    splits, seconds = split_bits(sail.table(target.ise)), target.seconds * _SHARE_OF_ONE_MUTANT
    # The word-level comparison takes only the ISE's words, so both must claim just those.
    if not products or fault.part == "decoder" or target.ise.waivers or target.ise.decoder:
        return family.difference(fault, splits, seconds)
    try:
        return family.difference(fault, splits, min(seconds, _SECONDS_AS_GATES))
    except ToolTimeout:
        simulated = family.first_differences([fault], rows[_QUICK_ROWS:], seconds)
        return simulated.get(fault) or arithmetic.difference(target, fault, seconds)


def try_together(
    target: MutantTarget,
    faults: Sequence[Mutation],
    family: MutantFamily,
    rows: Sequence[Operands],
    folder: Path,
) -> dict[Mutation, Verdict]:
    """`rows` only suggest witnesses. Mutants for which the time runs out are left out."""
    verdicts: dict[Mutation, Verdict] = {}
    with contextlib.suppress(ToolTimeout):
        products = multiplies(target.ise, target.unit)
        witnesses = family.first_differences(faults, rows[:_QUICK_ROWS], target.seconds)
        for fault in [fault for fault in faults if fault not in witnesses]:
            with contextlib.suppress(ToolTimeout):
                if witness := _difference(target, family, fault, rows, products):
                    witnesses[fault] = witness
                else:
                    verdicts[fault] = Verdict(Fate.EQUIVALENT)
        sure = {f: witness for f, witness in witnesses.items() if not _may_be_waived(target, f, witness.insn)}
        for fault in _refuted(target, faults, sure, folder) if sure else ():
            verdicts[fault] = Verdict(Fate.KILLED, witnesses[fault])

        # The harness may yet fail on some other input.
        for fault in [fault for fault in faults if fault not in verdicts]:
            with cache.scratch() as scratch:
                verdict = target.prove_alone(target.mutant(fault, scratch), witnesses.get(fault))
            if verdict.fate is Fate.SURVIVED and not verdict.witness:
                verdict = Verdict(
                    Fate.UNDECIDED, reason="passes, but was not compared with the original in time"
                )
            verdicts[fault] = verdict
    return verdicts
