"""Joins the proofs of a unit with state or memory into one verdict for each check."""

import dataclasses
from collections.abc import Sequence
from pathlib import Path

from isecheck.backends.formal import Bounded, ProofDir, Proved, Refuted, TaskOutcome
from isecheck.backends.unit.decode_findings import Review, review
from isecheck.errors import ToolError, ToolTimeout
from isecheck.records.check import Check, Status
from isecheck.records.ise import Ise, Unit
from isecheck.runtime.jobs import Settings
from isecheck.stages.prove.decode import with_findings
from isecheck.stages.prove.rules import CLAIM, WITHOUT_STRAYS
from isecheck.stages.prove.stateful.argument import Argument
from isecheck.stages.prove.stateful.cases import CONTROL_ONLY
from isecheck.stages.prove.stateful.control import any_control, find_control
from isecheck.stages.prove.stateful.design import StatefulDesign
from isecheck.stages.prove.stateful.failures import Failure, explain
from isecheck.stages.prove.stateful.from_reset import FromReset, cover_label
from isecheck.stages.prove.stateful.induction import (
    FRAME,
    SHARED,
    Induction,
    InductionResult,
    missed_label,
    own_labels,
    planned,
)
from isecheck.stages.prove.unproved import NoInvariant, undecided
from isecheck.stages.prove.word_coverage import word_coverage

__all__ = ["prove_stateful"]

# For all the checks together.
_DEFAULT_SECONDS = 900.0


def _bounded(check: Check, depth: int, reason: str) -> Check:
    summary = (
        f"no fault within {depth} cycles of reset, but no proof: {reason}" if depth else f"no proof: {reason}"
    )
    return check.verdict(Status.BOUNDED, summary, data={**check.data, "depth": depth})


def _all_failed(checks: Sequence[Check], failure: Failure, design: StatefulDesign) -> list[Check]:
    """What goes wrong between requests can strike any of them."""
    name = failure.culprit.mnemonic if failure.culprit else checks[0].name
    blamed = failure.verdict(next(check for check in checks if check.name == name), design.proof)
    data = {key: value for key, value in blamed.data.items() if key != "counterexample"}
    return [
        blamed
        if check.name == name
        else dataclasses.replace(blamed, name=check.name, details={"see": name}, data=data)
        for check in checks
    ]


def _decode(
    check: Check,
    design: StatefulDesign,
    from_reset: FromReset,
    outcome: InductionResult | None,
    findings: Review,
    out: Path,
) -> Check:
    needed = {"TableMatchesSpec", CLAIM, "ControlIsAsListed"}
    if not (outcome and outcome.proved >= needed):
        outcome = Induction(design, any_control(design), CONTROL_ONLY).prove()
    if "TableMatchesSpec" in outcome.failed:
        raise ToolError("whether the Sail decodes a word depends on its state, or on register numbers")
    if "TableMatchesSpec" not in outcome.proved:
        raise ToolTimeout(f"no verdict within {design.proof.seconds:.3g} s")
    check = check.verdict(Status.PROVED, files={"proof": str(outcome.config.relative_to(out))})
    if CLAIM not in outcome.proved:
        result = design.proof.solve(from_reset.claim)
        if isinstance(result, Refuted):
            check = explain(design, from_reset, from_reset.violation(result)).verdict(check, design.proof)
        elif isinstance(result, Bounded):
            check = _bounded(check, result.depth, "PDR did not show that claim_o depends on insn_i alone")
    return with_findings(check, findings) if findings.waivers or check.status is Status.FAIL else check


def _obstacle(argument: Argument, number: int) -> str | None:
    """Why the induction does not prove this instruction."""
    table, outcome = argument.design.table, argument.outcome
    if outcome is None:
        raise ToolTimeout(f"no verdict within {argument.design.proof.seconds:.3g} s")
    # An instruction's wrong result harms no other, but its wrong state may.
    others = {own_labels(n).state: i for n, i in enumerate(table.instructions) if n != number}
    needed = {*own_labels(number), *others, *FRAME, *SHARED, "TableMatchesSpec"}
    if outcome.proved >= needed:
        if missed_label(number) not in outcome.failed:
            raise ToolError("the induction passed without reaching a case of this instruction")
        return None
    holds = outcome.proved.issuperset(own_labels(number))
    if culprits := [failure.culprit.mnemonic for failure in argument.failures if failure.culprit]:
        own = "its own step holds, but" if holds else "its own step fails in some state, and"
        return f"{own} the fault in {', '.join(culprits)} breaks the induction for every instruction"
    if not outcome.failed & needed:
        raise ToolTimeout(f"no verdict within {argument.design.proof.seconds:.3g} s")
    where = [i.mnemonic for label, i in others.items() if label in outcome.failed]
    step = "its step" if not holds else f"the step of {', '.join(where)}" if where else "the induction"
    return f"{step} fails in a state to which no way from reset was found"


def _instructions(
    checks: Sequence[Check], argument: Argument, handshake: Proved | Bounded, no_guess: str, out: Path
) -> list[Check]:
    design = argument.design
    if failure := argument.strikes_all:
        return _all_failed(checks, failure, design)
    blamed = {failure.culprit: failure for failure in argument.failures}
    cover: TaskOutcome | None = None
    verdicts = []
    unclaimed = [f.instruction for f in design.findings.findings if f.never_claimed]
    for number, (check, instruction) in enumerate(zip(checks, design.table.instructions, strict=True)):
        try:
            if instruction in blamed:
                verdicts.append(blamed[instruction].verdict(check, design.proof))
            elif instruction.mnemonic in unclaimed:
                verdicts.append(
                    check.verdict(Status.VACUOUS, "never claimed, so there is no result to prove")
                )
            elif reason := not argument.proved_by_pdr and (no_guess or _obstacle(argument, number)):
                verdicts.append(_bounded(check, argument.depth, reason))
            elif isinstance(handshake, Bounded):
                verdicts.append(_bounded(check, handshake.depth, "PDR did not close the handshake"))
            else:
                cover = cover or design.proof.solve(argument.from_reset.cover)
                verdicts.append(_covered(check, number, cover, argument, handshake, out))
        except (ToolError, ToolTimeout) as error:
            verdicts.append(undecided(check, error))
    return verdicts


def _covered(
    check: Check, number: int, cover: TaskOutcome, argument: Argument, handshake: Proved, out: Path
) -> Check:
    design = argument.design
    if (label := cover_label(number)) in cover.proved:
        return check.verdict(Status.VACUOUS, "never answered, so there is no result to prove")
    if label not in cover.failed:
        raise ToolTimeout(f"no cover within {design.proof.seconds:.3g} s")
    induction = None if argument.proved_by_pdr else argument.outcome
    files = {"proof": (induction or handshake).config, "handshake": handshake.config}
    return check.verdict(
        Status.PROVED,
        files={name: str(file.relative_to(out)) for name, file in files.items()},
        assumptions=(*check.assumptions, WITHOUT_STRAYS) if design.strays else check.assumptions,
        data={**check.data, "engine": handshake.engine},
    )


def prove_stateful(
    ise: Ise, unit: Unit, checks: Sequence[Check], decode: Check, folder: str, settings: Settings
) -> tuple[list[Check], Check]:
    findings, out = review(ise, unit), settings.out
    proof = ProofDir(out / folder, settings.seconds(_DEFAULT_SECONDS), out)
    design = StatefulDesign(ise, unit, findings, proof)
    induction, no_guess, outcome = None, "", None
    try:
        control = find_control(design)
        induction = Induction(design, control, planned(design, control))
    except NoInvariant as error:
        no_guess = str(error)
    from_reset = FromReset(design)

    handshake = proof.solve(from_reset.handshake)
    if isinstance(handshake, Refuted):
        failure = explain(design, from_reset, from_reset.violation(handshake))
        verdicts = _all_failed(checks, failure, design)
    else:
        argument = Argument(design, from_reset, induction, isinstance(handshake, Proved))
        argument.settle()
        verdicts, outcome = _instructions(checks, argument, handshake, no_guess, out), argument.outcome
    try:
        decode = _decode(decode, design, from_reset, outcome, findings, out)
    except (ToolError, ToolTimeout) as error:
        decode = undecided(decode, error)
    coverages = (
        word_coverage(ise, i, findings, decode_holds=decode.passed) for i in design.table.instructions
    )
    return [coverage.qualify(check) for coverage, check in zip(coverages, verdicts, strict=True)], decode
