"""What changed against a baseline run."""

from collections.abc import Iterator, Sequence

from isecheck.records.check import Check, RunStatus, Status
from isecheck.records.results import Change, ChangeKind

__all__ = ["changes", "status_of_changes"]

# A proof must be slower by both, since machines and their loads differ.
_SLOWER_FACTOR, _SLOWER_SECONDS = 2, 5
_PROOFS = (Status.PROVED, Status.BOUNDED)
_Found = tuple[ChangeKind, str, str]


def _figure(check: Check, key: str) -> int | None:
    value = check.data.get(key)
    return value if isinstance(value, int) else None


def _state(check: Check) -> str:
    depth = _figure(check, "depth")
    if check.status is Status.BOUNDED and depth is not None:
        return f"bounded to depth {depth}"
    return "not run" if check.data.get("not_run") else check.status.value


def _weaker(before: Check, after: Check) -> bool:
    if after.status is Status.PROVED:
        return False
    if before.status is Status.BOUNDED and after.status is Status.BOUNDED:
        return (_figure(after, "depth") or 0) < (_figure(before, "depth") or 0)
    return True


def _causes(check: Check) -> set[str]:
    """What a failure is known to consist of, beyond its example, which varies from run to run."""
    findings = check.data.get("findings")
    listed = [one for one in findings if isinstance(one, dict)] if isinstance(findings, list) else []
    causes = {str(one.get("cause")) for one in listed if "waived" not in one}
    return causes | {str(check.data[key]) for key in ("property", "blame") if check.data.get(key)}


def _of_known_failure(before: Check, after: Check) -> Iterator[_Found]:
    if added := sorted(_causes(after) - _causes(before)):
        yield ChangeKind.NEW_FAILURE, "fail", f"fail, now also for {'; '.join(added)}"
    elif (old := _figure(before, "wrong")) and (new := _figure(after, "wrong") or 0) > old:
        yield ChangeKind.NEW_FAILURE, f"{old} wrong", f"{new} wrong"


def _of_verdict(before: Check, after: Check) -> Iterator[_Found]:
    states = _state(before), _state(after)
    if after.status is Status.FAIL:
        if before.status is not Status.FAIL:
            yield ChangeKind.NEW_FAILURE, *states
        else:
            yield from _of_known_failure(before, after)
    elif before.status in _PROOFS and _weaker(before, after):
        yield ChangeKind.LOST_PROOF, *states
    elif before.status in _PROOFS and not set(after.assumptions) <= set(before.assumptions):
        added = "; ".join(one for one in after.assumptions if one not in before.assumptions)
        yield ChangeKind.LOST_PROOF, states[0], f"{states[1]}, assuming {added}"
    elif (before.passed or before.status is Status.FAIL) and not after.passed:
        yield ChangeKind.LOST_VERDICT, *states
    elif before.status is Status.FAIL:
        yield ChangeKind.FIXED, *states


def _of_figures(before: Check, after: Check) -> Iterator[_Found]:
    slow = max(before.seconds * _SLOWER_FACTOR, before.seconds + _SLOWER_SECONDS)
    if before.status in _PROOFS and after.status in _PROOFS and after.seconds > slow:
        yield ChangeKind.SLOWER_PROOF, f"{before.seconds:.1f} s", f"{after.seconds:.1f} s"
    for side in ("base", "ise"):
        old, new = _figure(before, f"{side}_cycles"), _figure(after, f"{side}_cycles")
        if old is not None and new is not None and new > old:
            yield ChangeKind.MORE_CYCLES, f"{side} {old}", f"{side} {new}"


def changes(baseline: Sequence[Check], checks: Sequence[Check], *, whole: bool = True) -> list[Change]:
    """Unless `checks` are those of a `whole` run, one that is missing may be in another shard."""
    earlier = {check.identity: check for check in baseline}
    found = []
    for check in checks:
        if before := earlier.get(check.identity):
            own = [*_of_verdict(before, check), *_of_figures(before, check)]
        else:
            own = [(ChangeKind.NEW_FAILURE, "absent", _state(check))] if check.status is Status.FAIL else []
        found += [Change(kind, check.title, old, new) for kind, old, new in own]
    present = {check.identity for check in checks}
    gone = [check for identity, check in earlier.items() if whole and identity not in present]
    found += [Change(ChangeKind.VANISHED, check.title, _state(check), "absent") for check in gone]
    return sorted(found, key=lambda change: list(ChangeKind).index(change.kind))


def status_of_changes(
    baseline: Sequence[Check], checks: Sequence[Check], found: Sequence[Change]
) -> RunStatus:
    """As the verdicts give it, but a failure or a missing verdict that the baseline lists is excused."""
    kinds = {change.kind for change in found}
    if ChangeKind.NEW_FAILURE in kinds:
        return RunStatus.FAIL
    known = {(check.identity, check.status) for check in baseline if not check.data.get("not_run")}
    ran = [check for check in checks if check.status is not Status.SKIPPED]
    unexcused = [
        c for c in ran if not c.passed and (c.data.get("not_run") or (c.identity, c.status) not in known)
    ]
    is_weaker = kinds & {ChangeKind.LOST_PROOF, ChangeKind.LOST_VERDICT, ChangeKind.VANISHED}
    has_verdicts = any(check.passed or check.status is Status.FAIL for check in ran)
    return RunStatus.PASS if has_verdicts and not (unexcused or is_weaker) else RunStatus.INCONCLUSIVE
