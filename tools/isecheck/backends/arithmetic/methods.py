"""The methods that race on a miter. Each gives a proof, a witness or nothing."""

from collections.abc import Callable

from isecheck.backends.arithmetic import smt
from isecheck.backends.arithmetic.bit_vectors import BitVectorScript
from isecheck.backends.arithmetic.by_integers import by_integers
from isecheck.backends.arithmetic.by_rewriting import Rewriter
from isecheck.backends.arithmetic.miter import Case, Miter, Proof, Witness

__all__ = ["in_integers", "prove_low_bits", "rewritten"]

_QUICK_SECONDS = 2.0
_Result = Proof | Witness | None


def _by_structure(case: Case) -> Proof:
    case.refuse_proof_of_fault(not case.planted_goal())
    return Proof("equal structure")


def _ask(case: Case, goal: int, seconds: float) -> tuple[BitVectorScript, smt.Answer]:
    script = BitVectorScript(case.graph, [goal])
    return script, smt.ask("bitwuzla", script.text, list(script.inputs), seconds, case.miter.deadline)


def _by_bit_vectors(case: Case, seconds: float) -> _Result:
    script, answer = _ask(case, case.goal, seconds)
    if answer.unsatisfiable:
        case.refuse_proof_of_fault(_ask(case, case.planted_goal(), _QUICK_SECONDS)[1].unsatisfiable)
        return Proof("bitwuzla", [("bitwuzla", script.text)])
    return None if answer.model is None else case.confirmed(script.row(answer.model))


def _each_case(miter: Miter, method: Callable[[Case], _Result]) -> _Result:
    proofs = []
    for case in miter.cases():
        # Such a case is of an undefined immediate.
        if not case.goal and not case.applies():
            continue
        result = method(case) if case.goal else _by_structure(case)
        if not isinstance(result, Proof):
            return result
        proofs.append(result)
    engine = ", ".join(dict.fromkeys(proof.engine for proof in proofs))
    scripts = [*miter.scripts, *(script for proof in proofs for script in proof.scripts)]
    return Proof(engine, scripts) if proofs else None


def in_integers(miter: Miter) -> _Result:
    return _each_case(miter, by_integers)


def _rewritten(case: Case) -> _Result:
    rewriter = Rewriter(case)
    if not (rewriter.merge_products() or rewriter.merge_carryless()):
        return None
    if not case.goal:
        return Proof("rewriting", [*rewriter.scripts, *_by_structure(case).scripts])
    rest = _by_bit_vectors(case, _QUICK_SECONDS) or by_integers(case)
    rest = rest or _by_bit_vectors(case, case.miter.deadline.seconds_left())
    if isinstance(rest, Proof):
        return Proof(f"rewriting, {rest.engine}", [*rewriter.scripts, *rest.scripts])
    return rest


def rewritten(miter: Miter) -> _Result:
    """Merges the products that rewriting proves equal, and leaves the rest to a solver."""
    return _each_case(miter, _rewritten)


def prove_low_bits(miter: Miter) -> None:
    """Notes how many of the result's bits a solver proves, from the lowest up. That is no verdict."""
    # Until half of the time is gone, the processor is better spent on a verdict.
    miter.deadline.decided.wait(miter.deadline.seconds_left() / 2)
    case = Case(miter, {})
    for place, bits in enumerate(zip(case.ports["spec_rd"], case.ports["unit_rd"], strict=True)):
        goal = case.graph.both(case.goal, case.graph.xor(*bits))
        if goal and not _ask(case, goal, _QUICK_SECONDS)[1].unsatisfiable:
            return
        miter.findings.low_bits = place + 1
