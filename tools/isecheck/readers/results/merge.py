"""Joins runs. A newer verdict replaces an older one, but nothing replaces a failure."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime

from isecheck.records.check import Status
from isecheck.records.results import DATA, ENDED_EARLY, UNHASHED, Results, StoredCheck, StoredRun, digest_key

__all__ = ["merge"]

# Keys that tell apart checks of one name.
_VARIANTS = ("on", "seed", "port", "units", "implementation")


def _identity(entry: StoredCheck, hashed: bool) -> tuple[object, ...]:
    """Equal for the same check on the same inputs. Inputs with no hash are the same as no others."""
    check, digests = entry.check, entry.run.mapping("digests")
    keys = [digest_key(ise) for ise in (check.ise, *(check.ise or "").split("+"))]
    keys += [digest_key(None, check.algorithm), digest_key(check.ise, check.algorithm), DATA]
    return (
        *(check.stage, check.ise, check.algorithm, check.name, check.core, check.assumptions),
        json.dumps([check.data.get(key) for key in _VARIANTS], sort_keys=True),
        tuple(digests.get(key) for key in keys) if hashed else entry.run,
    )


def _standing(history: Sequence[StoredCheck]) -> list[StoredCheck]:
    """Of one check's entries, oldest first: the newest that ran, and the newest failure."""
    ran = [e for e in history if e.check.status is not Status.SKIPPED and not e.check.data.get("not_run")]
    cut_off = [e for e in history if e.check.status is not Status.SKIPPED]
    failures = [e for e in ran if e.check.status is Status.FAIL]
    newest = (failures or ran or cut_off or history)[-1].run
    passes = [e for e in ran if e.check.passed][-1:] if failures else []
    return [e for e in history if e.run is newest or e in passes]


def _repeated(run: StoredRun, later: Sequence[StoredRun]) -> bool:
    """Whether the run ended early, and the same command then ran to its end."""
    return ENDED_EARLY in run.about and any(
        ENDED_EARLY not in other.about and other.about.get("command") == run.about.get("command")
        for other in later
    )


def merge(runs: Sequence[StoredRun], entries: Sequence[StoredCheck]) -> Results:
    """Runs that started in the same second keep their order."""
    ordered = sorted(runs, key=lambda run: run.started or datetime.min.replace(tzinfo=UTC))
    age = {run: index for index, run in enumerate(ordered)}
    hashed = {
        run: bool(run.mapping("digests")) and UNHASHED not in run.mapping("inputs").values() for run in runs
    }
    histories: dict[tuple[object, ...], list[StoredCheck]] = {}
    repeated = {run for run in runs if _repeated(run, ordered[age[run] + 1 :])}
    kept, conflicts, replaced = [], [], []
    for entry in sorted(entries, key=lambda entry: age[entry.run]):
        if entry.run in repeated and entry.check.status is not Status.FAIL:
            replaced.append(entry)
        else:
            histories.setdefault(_identity(entry, hashed[entry.run]), []).append(entry)
    for history in histories.values():
        standing = _standing(history)
        kept += standing
        replaced += [entry for entry in history if entry not in standing]
        failures = [entry for entry in standing if entry.check.status is Status.FAIL]
        passes = [entry for entry in standing if entry.check.passed]
        if failures and passes and failures[-1].run is not passes[-1].run:
            conflicts.append((failures[-1], passes[-1]))
    return Results(tuple(ordered), tuple(kept), tuple(conflicts), tuple(replaced))
