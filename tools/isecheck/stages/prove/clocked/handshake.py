"""Proves by PDR that each request gets one answer, at a time that its operands do not affect."""

from isecheck.stages.prove.clocked.survey import Survey
from isecheck.stages.prove.clocked.tasks import Finding, Task, Workbench

__all__ = ["prove_handshake"]

_ASSERTIONS = (
    "AnswerHasRequest",
    "AnswerWaitsForReady",
    "CountIsInRange",
    "TimingIgnoresOperands",
    "RequestIsAnswered",
    "RequestIsTaken",
)


def prove_handshake(bench: Workbench, survey: Survey) -> tuple[Finding, Finding]:
    """The findings on claim_o, and on the handshake."""
    engine = f"pdr -F {64 + 4 * bench.cycles} -T {bench.share(0.1)}"
    claim = Task("claim", "prove", engine, ["ClaimDependsOnlyOnWord"])
    handshake = Task("handshake", "prove", engine, _ASSERTIONS)
    config = bench.write(
        "handshake", [handshake, claim], control=survey.handshake_bits, borrowed=survey.blind_mask
    )
    if survey.claim_reads_only_the_word:
        on_claim = Finding(config)
    else:
        on_claim = bench.find(config, claim, "PDR found no proof that claim_o depends on insn_i alone")
    if on_claim.refutation:
        return on_claim, on_claim
    return on_claim, bench.find(config, handshake, "PDR found no proof of the handshake")
