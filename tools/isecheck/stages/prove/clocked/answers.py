"""Proves that a request gets the answer that it gets alone, or looks for one that does not."""

import contextlib
import dataclasses
import math

from isecheck.backends.formal import Bounded, Proved, Refuted, Task, TaskOutcome, engines
from isecheck.backends.netlist.transition import TransitionFunction
from isecheck.errors import ToolError, ToolTimeout
from isecheck.records.instruction import InstructionSet
from isecheck.stages.prove.clocked.design import ClockedDesign
from isecheck.stages.prove.clocked.layout import template_values
from isecheck.stages.prove.clocked.mining import (
    Invariant,
    MiningBudget,
    OutOfEffort,
    TooManyStates,
    guess,
)
from isecheck.stages.prove.clocked.survey import LatencySurvey
from isecheck.stages.prove.unproved import NoInvariant

__all__ = ["FIRST_EFFORT", "FROM_RESET", "by_induction", "from_reset", "prove_answers"]

_GUESSES = 8
# In gates evaluated, which is a few seconds.
FIRST_EFFORT = 12e6
_MANY_GATES = 20_000
_CASES_OF_AN_ABSTRACT_STATE = 6
FROM_RESET = ("AnswerIsAsAlone", "SingleRequestIsAnswered")
_INDUCTIVE = (*FROM_RESET, "ClassesCoverSpec", "InvariantIsKept")


def _induction_tasks(step: TransitionFunction, invariant: Invariant) -> tuple[Task, Task, Task]:
    cases = _CASES_OF_AN_ABSTRACT_STATE * len(invariant.abstract_states)
    # A wide multiplier is full of nets that only look equal, and telling them apart is no use.
    conflicts = 20 if len(step.circuit.gates) > _MANY_GATES else 1000
    quick, numbered = (engines.unrolled_cases(cases, conflicts, trimmed=trim) for trim in (True, False))
    induction = Task("induction", "induction", quick, _INDUCTIVE, exhaustive=True, waveform=False)
    return (
        induction,
        Task("induction", "reach", quick, ("LastCaseIsMissed",), meant_to_fail=True, waveform=False),
        dataclasses.replace(induction, name="explain", engine=numbered),
    )


def by_induction(
    design: ClockedDesign, survey: LatencySurvey, table: InstructionSet, effort: float = math.inf
) -> Proved:
    """Raises NoInvariant."""
    refutations: list[int] = []
    for _ in range(_GUESSES):
        invariant = guess(
            design.step, survey, design.cycles, MiningBudget(design.proof.deadline, effort), refutations
        )
        induction, reach, explain = tasks = _induction_tasks(design.step, invariant)
        values = template_values(invariant, design.step.state_bits)
        design.write(tasks, patterns=table.patterns, **values)
        if isinstance(outcome := design.proof.solve(induction), Proved):
            if not isinstance(design.proof.solve(reach), Refuted):
                raise ToolError("the induction passed without reaching its last case")
            return outcome
        explained = design.proof.solve(explain)
        choice = explained.first_inputs.get("choice") if isinstance(explained, Refuted) else None
        if choice is None or choice in refutations:
            break
        refutations.append(choice)
    raise NoInvariant("the invariant that was guessed is not inductive")


def from_reset(design: ClockedDesign, table: InstructionSet) -> tuple[Refuted | Bounded, Task]:
    """The end of a search for a fault, and a task that may yet prove that there is none."""
    depth = 16 + 3 * design.cycles
    search = Task("results", "search", engines.bmc(seconds=design.proof.share(0.03)), FROM_RESET, depth)
    # Wide datapaths stall the search in the cycles where they are right, but not random traffic.
    simulate = Task("results", "simulate", engines.random_simulation(), FROM_RESET, 512 + depth)
    prove = Task("results", "prove", design.pdr(), FROM_RESET)
    design.write([search, simulate, prove], patterns=table.patterns)
    searched = design.proof.solve(search)
    assert not isinstance(searched, Proved)
    if isinstance(searched, Bounded) and isinstance(simulated := design.proof.solve(simulate), Refuted):
        return simulated, prove
    return searched, prove


def prove_answers(design: ClockedDesign, survey: LatencySurvey, table: InstructionSet) -> TaskOutcome:
    """A short try at a proof comes first, then the search for a fault, and only then a long try."""
    failure: NoInvariant | None = None
    with contextlib.suppress(ToolTimeout):
        try:
            return by_induction(design.within(0.6), survey, table, FIRST_EFFORT)
        except NoInvariant as error:
            failure = error
    searched, prove = from_reset(design, table)
    if isinstance(searched, Refuted):
        return searched
    if failure is None or isinstance(failure, OutOfEffort):
        try:
            return by_induction(design, survey, table)
        except NoInvariant as error:
            failure = error
    if not isinstance(failure, TooManyStates):
        outcome = design.proof.solve(prove)
        if not isinstance(outcome, Bounded):
            return outcome
    return dataclasses.replace(searched, reason=str(failure))
