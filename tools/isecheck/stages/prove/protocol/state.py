"""Proves by flushing that a unit with state follows its Sail under any legal traffic, or finds a fault."""

import dataclasses

from isecheck.backends.formal import Bounded, Proved, Refuted, Task, TaskOutcome, engines
from isecheck.stages.prove.clocked.design import ClockedDesign
from isecheck.stages.prove.clocked.survey import LatencySurvey
from isecheck.stages.prove.protocol.traffic import Traffic, data_bits
from isecheck.stages.prove.rules import STATE

__all__ = ["by_flushing", "flush_cycles", "prove_state"]

_FROM_RESET = ("ResultMatchesSpec", STATE)
_FLUSHING = ("StateFollowsSpec", "AnswerFollowsSpec", "IdleStateIsFlushed", "TableMatchesSpec")
_MAX_FLUSH = 96


def flush_cycles(design: ClockedDesign, survey: LatencySurvey) -> int:
    """The longest that random traffic takes, once it stops, to be answered and to reach the state."""
    words = survey.partitions[0][0].words
    traffic = Traffic(design.step, survey, [*words, *survey.unclaimed_words[: len(words) // 2]])
    sampler, longest = traffic.sampler, 1
    nothing = {port: [0] * len(bits) for port, bits in traffic.request().items()}
    starts = [cycle.state for cycle in traffic.run(24 + 4 * design.cycles, traffic.request())]
    for state in (sampler.after_reset(), *starts[:: -len(starts) // 12]):
        view = None
        for number in range(_MAX_FLUSH):
            cycle = sampler.cycle(state, nothing, 0, sampler.ones)
            if cycle.valid or cycle.ports["waits_o"][0] or view not in (None, cycle.ports["view_o"]):
                longest = max(longest, number)
            if cycle.state == state:
                break
            state, view = cycle.state, cycle.ports["view_o"]
    return longest


def by_flushing(design: ClockedDesign, survey: LatencySurvey, flush: int, share: float) -> TaskOutcome:
    pdr = engines.pdr(frames=96 + 4 * design.cycles, seconds=max(int(share * design.proof.seconds_left), 1))
    task = Task("flushing", "flushing", pdr, _FLUSHING, waveform=False)
    design.write([task], flush=flush, forgotten=sum(1 << bit for bit in data_bits(design.step, survey)))
    return design.proof.solve(task)


def prove_state(design: ClockedDesign, survey: LatencySurvey, state_latency: int) -> TaskOutcome:
    """The flushing may fail in a state that is never reached, so only its proof counts."""
    depth, flush = 16 + 3 * design.cycles + state_latency, flush_cycles(design, survey)
    simulate = Task("scoreboard", "simulate", engines.random_simulation(), _FROM_RESET, 256 + depth)
    search = Task("scoreboard", "search", engines.bmc(seconds=design.proof.share(0.05)), _FROM_RESET, depth)
    prove = Task("scoreboard", "prove", design.pdr(), _FROM_RESET)
    if isinstance(flushed := by_flushing(design, survey, flush, 0.6), Proved):
        return flushed
    design.write([simulate, search, prove])
    # The search gives the shorter trace, and random traffic reaches the deeper faults.
    if not isinstance(searched := design.proof.solve(search), Bounded):
        return searched
    if isinstance(simulated := design.proof.solve(simulate), Refuted):
        return simulated
    if isinstance(flushed, Refuted):
        # The longest flush may be one that random traffic did not meet.
        flushed = by_flushing(design, survey, 2 * flush + 2, 0.6)
    if not isinstance(
        outcome := flushed if isinstance(flushed, Proved) else design.proof.solve(prove), Bounded
    ):
        return outcome
    if isinstance(flushed, Refuted):
        reason = "the results rest on a relation between data registers that flushing does not show"
    else:
        reason = "PDR did not close the flushing in its share of --timeout"
    return dataclasses.replace(searched, reason=reason)
