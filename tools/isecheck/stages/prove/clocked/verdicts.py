"""Joins the three proofs of a unit with a clock into one verdict for each check."""

from collections.abc import Sequence

from isecheck.backends import sail
from isecheck.backends.formal import Bounded, ProofDir, Refuted, TaskOutcome
from isecheck.backends.netlist import transition
from isecheck.errors import ToolError, ToolTimeout
from isecheck.records.check import Check
from isecheck.records.ise import Ise, Unit
from isecheck.runtime.jobs import Job, Settings
from isecheck.stages.prove.clocked.answers import prove_answers
from isecheck.stages.prove.clocked.design import ClockedDesign
from isecheck.stages.prove.clocked.failures import failed
from isecheck.stages.prove.clocked.handshake import prove_claim, prove_handshake
from isecheck.stages.prove.clocked.joining import concluded, with_single_request
from isecheck.stages.prove.clocked.survey import MAX_LATENCY, LatencySurvey, survey
from isecheck.stages.prove.combinational import DEFAULT_SECONDS
from isecheck.stages.prove.unproved import undecided

__all__ = ["prove_clocked"]


def _verdicts(
    checks: Sequence[Check], ise: Ise, design: ClockedDesign, outcomes: Sequence[TaskOutcome]
) -> list[Check]:
    for outcome in outcomes:
        if isinstance(outcome, Refuted):
            return failed(checks, ise, design, outcome)
    return concluded(checks, outcomes, design.proof)


def _outcomes(design: ClockedDesign, surveyed: LatencySurvey, ise: Ise) -> list[TaskOutcome]:
    handshake = prove_handshake(design, surveyed)
    if isinstance(handshake, Refuted):
        return [handshake]
    if not surveyed.partitions:
        return [handshake, Bounded(config=handshake.config, reason="it claims none of the sampled words")]
    if surveyed.cycles is None:
        raise ToolError(f"a request takes more than the limit of {MAX_LATENCY} cycles")
    return [handshake, prove_answers(design, surveyed, sail.table(ise))]


def prove_clocked(
    ise: Ise, unit: Unit, checks: Sequence[Check], decode: Check, folder: str, settings: Settings
) -> tuple[Sequence[Check | Job], Check | Job]:
    step = transition.step_of(unit)
    surveyed = survey(step, sail.table(ise))
    cycles = surveyed.cycles or 1
    proof = ProofDir(settings.out / folder / "clocked", settings.seconds(DEFAULT_SECONDS), settings.out)
    design = ClockedDesign(step, cycles, proof)

    claim = prove_claim(design, surveyed)
    if isinstance(claim, Refuted):
        decode, *others = failed([decode, *checks], ise, design, claim, blamed=decode.name)
        return others, decode
    try:
        clocked = _verdicts(checks, ise, design, [claim, *_outcomes(design, surveyed, ise)])
    except (ToolError, ToolTimeout) as error:
        # The decoder may yet be proved, and the answer to a single request refuted.
        clocked = [undecided(check, error) for check in checks]
    clocked += _verdicts([decode], ise, design, [claim])
    pairs = list(zip((*checks, decode), clocked, strict=True))
    return with_single_request(ise, unit, surveyed.cycles, pairs, folder, settings)
