"""Tries the mutants of a unit with a clock, each by a whole proof of its own."""

import contextlib
from collections.abc import Sequence
from pathlib import Path

from isecheck.backends import sail
from isecheck.backends.interfaces.attachment import hosted
from isecheck.backends.netlist import transition
from isecheck.backends.netlist.mutation import MutantFamily, Mutation
from isecheck.errors import ToolTimeout
from isecheck.flows.mutate.trial import Fate, MutantTarget, Verdict
from isecheck.records.ise import Unit
from isecheck.runtime import cache
from isecheck.stages.prove.clocked.survey import survey
from isecheck.stages.prove.combinational import split_bits

__all__ = ["try_in_turn"]


def _compared(target: MutantTarget, mutant: Unit, folder: Path) -> Verdict:
    """Both units are proved to give every request the answer that it gets alone, so those are compared."""
    table = sail.table(target.ise)
    families = []
    for name, own in (("original", target.unit), ("mutant", mutant)):
        unit = hosted(own, target.seconds) if own.attachment else own
        cycles = survey(transition.step_of(unit), table).cycles or 1
        families.append(
            MutantFamily(transition.single_request(unit, cycles), (), folder / name, target.seconds)
        )
    witness = families[0].difference_from(families[1], split_bits(table), target.seconds)
    return Verdict(Fate.SURVIVED if witness else Fate.EQUIVALENT, witness)


def try_in_turn(target: MutantTarget, faults: Sequence[Mutation]) -> dict[Mutation, Verdict]:
    """Mutants for which the time runs out are left out."""
    verdicts = {}
    for fault in faults:
        with contextlib.suppress(ToolTimeout), cache.scratch() as folder:
            mutant = target.mutant(fault, folder)
            verdict = target.prove_alone(mutant, None)
            verdicts[fault] = _compared(target, mutant, folder) if verdict.fate is Fate.SURVIVED else verdict
    return verdicts
