"""Proves by PDR that each request gets one answer, at a time that its operands do not affect."""

from pathlib import Path

from isecheck.stages.prove.clocked.survey import LatencySurvey
from isecheck.stages.prove.clocked.tasks import Finding, Task, Workbench

__all__ = ["prove_claim", "prove_handshake"]

_ASSERTIONS = (
    "AnswerHasRequest",
    "AnswerWaitsForReady",
    "CountIsInRange",
    "TimingIgnoresOperands",
    "RequestIsAnswered",
    "RequestIsTaken",
)


def _written(bench: Workbench, survey: LatencySurvey) -> tuple[Path, Task, Task]:
    claim = Task("claim", "prove", bench.pdr(), ["ClaimDependsOnlyOnWord"])
    handshake = Task("handshake", "prove", bench.pdr(), _ASSERTIONS)
    config = bench.write(
        "handshake", [claim, handshake], control=survey.handshake_bits, borrowed=survey.blind_mask
    )
    return config, claim, handshake


def prove_claim(bench: Workbench, survey: LatencySurvey) -> Finding:
    config, task, _ = _written(bench, survey)
    if survey.claim_reads_only_the_word:
        return Finding(config)
    return bench.find(config, task, "PDR did not show that claim_o depends on insn_i alone")


def prove_handshake(bench: Workbench, survey: LatencySurvey) -> Finding:
    config, _, task = _written(bench, survey)
    return bench.find(config, task, "PDR did not close the handshake")
