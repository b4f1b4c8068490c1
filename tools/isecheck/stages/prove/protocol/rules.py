"""Proves the rules of an interface by PDR, and shows that its host leaves room for real traffic."""

import dataclasses
import itertools
from collections.abc import Sequence

from isecheck.backends.formal import Bounded, Refuted, Task, TaskOutcome, engines
from isecheck.errors import ToolError
from isecheck.stages.prove.clocked.design import ClockedDesign
from isecheck.stages.prove.clocked.survey import LatencySurvey
from isecheck.stages.prove.protocol.traffic import Traffic
from isecheck.stages.prove.rules import TIMING
from isecheck.stages.prove.wiring import Wiring

__all__ = ["PROGRESS_RULE", "prove_rules", "reaches_traffic"]

PROGRESS_RULE = "RequestIsAnswered"
_COVER = ("TrafficIsMissed",)
# The cycles of a trace that is read at a glance.
_SHORT = 6


def _moving(design: ClockedDesign, survey: LatencySurvey) -> Wiring:
    """The wiring with only those control bits that are seen to change while the core waits.

    If these never repeat in a wait, then nor does the whole control, and PDR has far less to compare.
    """
    if not survey.partitions:
        return survey
    traffic = Traffic(design.step, survey, survey.partitions[0][0].words)
    request, moving = traffic.request(), set[int]()
    for run in (traffic.sampler.single_request(request, design.cycles + 2), traffic.run(48, request)):
        for before, cycle in itertools.pairwise(run):
            (waits,), (prompt,), (starts,) = (
                cycle.ports[name] for name in ("waits_o", "prompt_o", "starts_o")
            )
            if quiet := waits & prompt & ~starts & ~cycle.valid:
                moving.update(b for b in survey.handshake_bits if (before.state[b] ^ cycle.state[b]) & quiet)
    return dataclasses.replace(survey, handshake_bits=tuple(sorted(moving)))


def _solve(
    design: ClockedDesign, name: str, rules: Sequence[str], wiring: Wiring, *, search: bool
) -> TaskOutcome:
    pdr = engines.pdr(frames=96 + 4 * design.cycles, seconds=design.proof.share(0.3))
    prove = Task(name, "prove", pdr, tuple(rules))
    short = Task(
        name, "search", engines.bmc(seconds=design.proof.share(0.03)), tuple(rules), 12 + design.cycles
    )
    design.write([prove, short], "protocol", wiring=wiring, assertions=rules)
    if search and isinstance(outcome := design.proof.solve(short), Refuted):
        return outcome
    outcome = design.proof.solve(prove)
    if isinstance(outcome, Refuted) and not search and _SHORT < len(outcome.cycles()) <= short.depth:
        # PDR's trace may wander, and the search gives the shortest.
        return searched if isinstance(searched := design.proof.solve(short), Refuted) else outcome
    if isinstance(outcome, Bounded) and not search:
        searched = design.proof.solve(short)
        return searched if not isinstance(searched, Bounded) or searched.depth > outcome.depth else outcome
    return outcome


def prove_rules(design: ClockedDesign, survey: LatencySurvey) -> list[TaskOutcome]:
    """A refutation for each rule that can be the first to break, and then the outcome for the others."""
    outcomes: list[TaskOutcome] = []
    rules = [*(rule.name for rule in design.step.interface.rules), TIMING, PROGRESS_RULE]
    wiring = _moving(design, survey)
    while rules:
        name = f"protocol_{len(outcomes) + 1}" if outcomes else "protocol"
        outcome = _solve(design, name, rules, wiring, search=False)
        if PROGRESS_RULE in outcome.failed and wiring is not survey:
            # Only the whole control shows that a wait is endless.
            wiring = survey
            outcome = _solve(design, name, rules, wiring, search=True)
        if isinstance(outcome, Bounded):
            return [*outcomes, dataclasses.replace(outcome, reason="PDR did not close the interface's rules")]
        outcomes.append(outcome)
        if not isinstance(outcome, Refuted):
            break
        if not outcome.failed.intersection(rules):
            raise ToolError("SymbiYosys found a counterexample, but could not replay it")
        rules = [rule for rule in rules if rule not in outcome.failed]
    return outcomes


def reaches_traffic(design: ClockedDesign, wiring: Wiring) -> bool:
    """Whether one trace shows all of the interface's covers."""
    depth = 32 + 4 * design.cycles
    searches = (
        ("simulate", engines.random_simulation(), 512 + depth),
        ("search", engines.bmc(seconds=design.proof.share(0.1)), depth),
    )
    # ABC refuses a circuit without registers, which is what a cover that is never met may leave.
    tasks = [
        Task("covers", name, engine.after("addflop;"), _COVER, cycles, meant_to_fail=True, waveform=False)
        for name, engine, cycles in searches
    ]
    design.write(tasks, "protocol", wiring=wiring, assertions=())
    return any(isinstance(design.proof.solve(task), Refuted) for task in tasks)
