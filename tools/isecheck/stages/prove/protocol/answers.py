"""Proves that under any legal traffic a request gets the answer that it gets alone, or finds a fault."""

import contextlib
import dataclasses
import math

from isecheck.backends.formal import Bounded, Proved, Refuted, Task, TaskOutcome, engines
from isecheck.backends.netlist.transition import CLOCKED
from isecheck.errors import ToolTimeout
from isecheck.records.instruction import InstructionSet
from isecheck.records.interface import Host
from isecheck.stages.prove.clocked.answers import FIRST_EFFORT, FROM_RESET, by_induction, from_reset
from isecheck.stages.prove.clocked.design import ClockedDesign
from isecheck.stages.prove.clocked.layout import runs
from isecheck.stages.prove.clocked.survey import LatencySurvey
from isecheck.stages.prove.protocol.predicates import guess_predicates
from isecheck.stages.prove.unproved import NoInvariant

__all__ = ["by_abstraction", "comes_in_order", "prove_answers"]


def comes_in_order(design: ClockedDesign, host: Host) -> bool:
    """Whether the induction applies, which knows only one answer for each request, and those in order."""
    if host.speculates:
        return False
    if not host.tag_bits:
        return True
    task = Task("order", "order", design.pdr(), ("AnswersComeInOrder",), waveform=False)
    design.write([task], "results")
    return isinstance(design.proof.solve(task), Proved)


def _by_induction(
    design: ClockedDesign, survey: LatencySurvey, table: InstructionSet, effort: float
) -> Proved | None:
    with contextlib.suppress(NoInvariant, ToolTimeout):
        return by_induction(dataclasses.replace(design.within(0.6), harnesses=CLOCKED), survey, table, effort)
    return None


def by_abstraction(design: ClockedDesign, survey: LatencySurvey, share: float) -> TaskOutcome | None:
    """A counterexample here may be no real one, so only a proof counts."""
    if not (predicates := guess_predicates(design.step, survey, design.cycles)):
        return None
    pdr = engines.pdr(frames=96 + 4 * design.cycles, seconds=design.proof.share(share))
    task = Task("abstraction", "abstraction", pdr, FROM_RESET, waveform=False)
    forgotten = sum(1 << bit for bit in {bit for predicate in predicates for bit in predicate.bits})
    design.write([task], "results", predicates=predicates, forgotten=forgotten, runs=runs)
    return design.proof.solve(task)


def prove_answers(
    design: ClockedDesign, survey: LatencySurvey, host: Host, table: InstructionSet
) -> TaskOutcome:
    """A short try at a proof comes first, then the search for a fault, and only then the long tries."""
    in_order = comes_in_order(design, host)
    first = (
        _by_induction(design, survey, table, FIRST_EFFORT)
        if in_order
        else by_abstraction(design, survey, 0.4)
    )
    if isinstance(first, Proved):
        return first
    searched, prove = from_reset(design, table)
    if isinstance(searched, Refuted):
        return searched
    if in_order:
        second = _by_induction(design, survey, table, math.inf) or by_abstraction(design, survey, 0.2)
        if isinstance(second, Proved):
            return second
    if not isinstance(outcome := design.proof.solve(prove), Bounded):
        return outcome
    return dataclasses.replace(searched, reason="the answer cannot be traced back to its request")
