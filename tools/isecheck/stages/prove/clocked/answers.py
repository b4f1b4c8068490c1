"""Proves that a request gets the answer that it gets alone, or looks for one that does not."""

from isecheck.errors import ToolError
from isecheck.records.instruction import Table
from isecheck.stages.prove.clocked.layout import template_values
from isecheck.stages.prove.clocked.mining import NoInvariant, TooManySituations, guess
from isecheck.stages.prove.clocked.survey import Survey
from isecheck.stages.prove.clocked.tasks import Finding, Task, Workbench

__all__ = ["prove_answers"]

_GUESSES = 8
_CASES_OF_A_SITUATION = 6
_FROM_RESET = ("AnswerIsAsAlone", "LoneRunIsAnswered")


def _by_induction(bench: Workbench, survey: Survey, table: Table) -> Finding:
    """Raises NoInvariant."""
    refutations: list[int] = []
    for _ in range(_GUESSES):
        invariant = guess(bench.step, survey, bench.cycles, refutations)
        cases = _CASES_OF_A_SITUATION * len(invariant.situations)
        # Unrolling lays all cases side by side, and sweeping merges them with the lone run.
        # Not `&frames -i`, which can turn every assertion into a constant.
        engine = f"frames -i -F {cases}; &get -n; &fraig -x -C 2000; &put; addflop; bmc3"
        task = Task("induction", "bmc", engine, (*_FROM_RESET, "ClassesCoverSpec", "InvariantIsKept"))
        reach = Task("reach", "bmc", engine, ["LastCaseIsMissed"], expect="fail")
        values = template_values(invariant, bench.step.state_bits)
        config = bench.write("induction", [task, reach], waveforms=False, patterns=table.patterns, **values)
        result = bench.run(config, task)
        if result.status == "PASS":
            if bench.run(config, reach).status != "FAIL":
                raise ToolError("the induction passed without reaching its last case")
            return Finding(config)
        if result.status != "FAIL" or "choice" not in result.first_inputs:
            raise ToolError(f"the induction ended with {result.status} and no counterexample")
        if result.first_inputs["choice"] in refutations:
            break
        refutations.append(result.first_inputs["choice"])
    raise NoInvariant("the invariant that was guessed is not inductive")


def prove_answers(bench: Workbench, survey: Survey, table: Table) -> Finding:
    try:
        return _by_induction(bench, survey, table)
    except NoInvariant as error:
        reason, hopeless = str(error), isinstance(error, TooManySituations)

    depth = 16 + 3 * bench.cycles
    search = Task("search", "bmc", f"bmc3 -T {bench.share(0.03)}", _FROM_RESET, depth)
    # Wide datapaths stall the search in the cycles where they are right, but not random traffic.
    simulate = Task("simulate", "bmc", "sim3 -W 16 -R 1", _FROM_RESET, 8 * depth)
    prove = Task("prove", "prove", f"pdr -T {bench.share(0.1)}", _FROM_RESET)
    config = bench.write("results", [search, simulate, prove], patterns=table.patterns)
    searched = bench.find(config, search, reason)
    if searched.refutation:
        return searched
    for task in (simulate,) if hopeless else (simulate, prove):
        finding = bench.find(config, task, reason)
        if finding.depth is None:
            return finding
    return searched
