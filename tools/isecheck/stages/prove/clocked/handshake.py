"""Proves by PDR that each request gets one answer, at a time that its operands do not affect."""

import dataclasses

from isecheck.backends.formal import Bounded, Proved, Task, TaskOutcome
from isecheck.stages.prove.clocked.design import ClockedDesign
from isecheck.stages.prove.clocked.survey import LatencySurvey
from isecheck.stages.prove.rules import PROGRESS, TIMING

__all__ = ["prove_claim", "prove_handshake"]


def _written(design: ClockedDesign, survey: LatencySurvey) -> tuple[Task, Task]:
    claim = Task("handshake", "claim", design.pdr(), ("ClaimDependsOnlyOnWord",))
    rules = (*design.step.interface.rules_for(stateful=False), TIMING, *PROGRESS)
    handshake = Task("handshake", "handshake", design.pdr(), rules)
    design.write([claim, handshake], wiring=survey, assertions=[*claim.assertions, *rules])
    return claim, handshake


def _explained(outcome: TaskOutcome, reason: str) -> TaskOutcome:
    return dataclasses.replace(outcome, reason=reason) if isinstance(outcome, Bounded) else outcome


def prove_claim(design: ClockedDesign, survey: LatencySurvey) -> TaskOutcome:
    task, _ = _written(design, survey)
    if survey.claim_reads_only_the_word:
        return Proved(config=design.proof.config(task))
    return _explained(design.proof.solve(task), "PDR did not show that claim_o depends on insn_i alone")


def prove_handshake(design: ClockedDesign, survey: LatencySurvey) -> TaskOutcome:
    _, task = _written(design, survey)
    return _explained(design.proof.solve(task), "PDR did not close the handshake")
