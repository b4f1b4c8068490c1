"""Proves that a request gets the answer that it gets alone, or looks for one that does not."""

import contextlib
import dataclasses
import math

from isecheck.backends.netlist.transition import TransitionFunction
from isecheck.errors import ToolError, ToolTimeout
from isecheck.records.instruction import InstructionSet
from isecheck.stages.prove.clocked.layout import template_values
from isecheck.stages.prove.clocked.mining import (
    Invariant,
    MiningBudget,
    NoInvariant,
    OutOfEffort,
    TooManyStates,
    guess,
)
from isecheck.stages.prove.clocked.survey import LatencySurvey
from isecheck.stages.prove.clocked.tasks import Finding, Task, Workbench

__all__ = ["prove_answers"]

_GUESSES = 8
# In gates evaluated, which is a few seconds.
_FIRST_EFFORT = 12e6
_MANY_GATES = 20_000
_CASES_OF_A_SITUATION = 6
_FROM_RESET = ("AnswerIsAsAlone", "LoneRunIsAnswered")
_INDUCTIVE = (*_FROM_RESET, "ClassesCoverSpec", "InvariantIsKept")


def _induction_tasks(step: TransitionFunction, invariant: Invariant) -> tuple[Task, Task, Task]:
    cases = _CASES_OF_A_SITUATION * len(invariant.situations)
    # A wide multiplier is full of nets that only look equal, and telling them apart is no use.
    conflicts = 20 if len(step.circuit.gates) > _MANY_GATES else 1000
    # Unrolling lays all cases side by side, and sweeping merges them with the lone run.
    # Without -a, `&frames -i` turns every assertion into a constant that passes.
    unroll, solve = f"&get; &frames -i -a -F {cases};", f"&fraig -x -C {conflicts}; &put; addflop; bmc3"
    # Dropping unused inputs is ten times quicker, but loses their numbering in a counterexample.
    quick = f"{unroll} &trim -o; {solve}"
    return (
        Task("induction", "bmc", quick, _INDUCTIVE),
        Task("reach", "bmc", quick, ["LastCaseIsMissed"], expect="fail"),
        Task("explain", "bmc", f"{unroll} {solve}", _INDUCTIVE),
    )


def _by_induction(
    bench: Workbench, survey: LatencySurvey, table: InstructionSet, effort: float = math.inf
) -> Finding:
    """Raises NoInvariant."""
    refutations: list[int] = []
    for _ in range(_GUESSES):
        invariant = guess(bench.step, survey, bench.cycles, MiningBudget(bench.deadline, effort), refutations)
        induction, reach, explain = tasks = _induction_tasks(bench.step, invariant)
        values = template_values(invariant, bench.step.state_bits)
        config = bench.write("induction", tasks, waveforms=False, patterns=table.patterns, **values)
        if bench.run(config, induction).status == "PASS":
            if bench.run(config, reach).status != "FAIL":
                raise ToolError("the induction passed without reaching its last case")
            return Finding(config)
        choice = bench.run(config, explain).first_inputs.get("choice")
        if choice is None or choice in refutations:
            break
        refutations.append(choice)
    raise NoInvariant("the invariant that was guessed is not inductive")


def _from_reset(bench: Workbench, table: InstructionSet) -> tuple[Finding, Task]:
    """The end of a search for a fault, and a task that may yet prove that there is none."""
    depth = 16 + 3 * bench.cycles
    search = Task("search", "bmc", f"bmc3 -T {bench.share(0.03)}", _FROM_RESET, depth)
    # Wide datapaths stall the search in the cycles where they are right, but not random traffic.
    simulate = Task("simulate", "bmc", "sim3 -W 16 -R 1", _FROM_RESET, 512 + depth)
    prove = Task("prove", "prove", bench.pdr(), _FROM_RESET)
    config = bench.write("results", [search, simulate, prove], patterns=table.patterns)
    searched = bench.find(config, search, "")
    if not searched.refutation and (simulated := bench.find(config, simulate, "")).refutation:
        return simulated, prove
    return searched, prove


def prove_answers(bench: Workbench, survey: LatencySurvey, table: InstructionSet) -> Finding:
    """A short try at a proof comes first, then the search for a fault, and only then a long try."""
    failure: NoInvariant | None = None
    with contextlib.suppress(ToolTimeout):
        try:
            return _by_induction(bench.within(0.6), survey, table, _FIRST_EFFORT)
        except NoInvariant as error:
            failure = error
    searched, prove = _from_reset(bench, table)
    if searched.refutation:
        return searched
    if failure is None or isinstance(failure, OutOfEffort):
        try:
            return _by_induction(bench, survey, table)
        except NoInvariant as error:
            failure = error
    if not isinstance(failure, TooManyStates):
        finding = bench.find(searched.config, prove, "")
        if finding.depth is None:
            return finding
    return dataclasses.replace(searched, reason=str(failure))
