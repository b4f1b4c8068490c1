"""Proves that a request gets the answer that it gets alone, or looks for one that does not."""

from isecheck.errors import ToolError, ToolTimeout
from isecheck.records.instruction import Table
from isecheck.stages.prove.clocked.layout import template_values
from isecheck.stages.prove.clocked.mining import NoInvariant, TooManySituations, guess
from isecheck.stages.prove.clocked.survey import Survey
from isecheck.stages.prove.clocked.tasks import Finding, Task, Workbench

__all__ = ["prove_answers"]

_GUESSES = 8
_CASES_OF_A_SITUATION = 6
_FROM_RESET = ("AnswerIsAsAlone", "LoneRunIsAnswered")
_INDUCTIVE = (*_FROM_RESET, "ClassesCoverSpec", "InvariantIsKept")


def _induction_tasks(cases: int) -> tuple[Task, Task, Task]:
    # Unrolling lays all cases side by side, and sweeping merges them with the lone run.
    # Without -a, `&frames -i` turns every assertion into a constant that passes.
    unroll, solve = f"&get; &frames -i -a -F {cases};", "&fraig -x -C 2000; &put; addflop; bmc3"
    # Dropping unused inputs is ten times quicker, but loses their numbering in a counterexample.
    quick = f"{unroll} &trim -o; {solve}"
    return (
        Task("induction", "bmc", quick, _INDUCTIVE),
        Task("reach", "bmc", quick, ["LastCaseIsMissed"], expect="fail"),
        Task("explain", "bmc", f"{unroll} {solve}", _INDUCTIVE),
    )


def _by_induction(bench: Workbench, survey: Survey, table: Table) -> Finding:
    """Raises NoInvariant."""
    refutations: list[int] = []
    for _ in range(_GUESSES):
        invariant = guess(bench.step, survey, bench.cycles, bench.deadline, refutations)
        induction, reach, explain = tasks = _induction_tasks(
            _CASES_OF_A_SITUATION * len(invariant.situations)
        )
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


def _from_reset(bench: Workbench, table: Table, reason: str, *, try_pdr: bool) -> Finding:
    depth = 16 + 3 * bench.cycles
    search = Task("search", "bmc", f"bmc3 -T {bench.share(0.03)}", _FROM_RESET, depth)
    # Wide datapaths stall the search in the cycles where they are right, but not random traffic.
    simulate = Task("simulate", "bmc", "sim3 -W 16 -R 1", _FROM_RESET, 8 * depth)
    prove = Task("prove", "prove", bench.pdr(), _FROM_RESET)
    config = bench.write("results", [search, simulate, prove], patterns=table.patterns)
    searched = bench.find(config, search, reason)
    if searched.refutation:
        return searched
    for task in (simulate, prove) if try_pdr else (simulate,):
        finding = bench.find(config, task, reason)
        if finding.depth is None:
            return finding
    return searched


def prove_answers(bench: Workbench, survey: Survey, table: Table) -> Finding:
    try:
        return _by_induction(bench.within(0.7), survey, table)
    except ToolTimeout:
        # The rest of the time goes to the search for a fault.
        if (found := _from_reset(bench, table, "", try_pdr=False)).refutation:
            return found
        raise
    except NoInvariant as error:
        return _from_reset(bench, table, str(error), try_pdr=not isinstance(error, TooManySituations))
