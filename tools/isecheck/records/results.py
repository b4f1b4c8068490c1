"""Stored results: runs, and what several of them say together."""

import collections
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import Any

from isecheck.records.check import Check, RunStatus, outcome
from isecheck.records.words import number_ranges

__all__ = [
    "DATA",
    "ENDED_EARLY",
    "SCHEMA",
    "UNHASHED",
    "Change",
    "ChangeKind",
    "Results",
    "StoredCheck",
    "StoredRun",
    "digest_key",
]

SCHEMA = 1
# In place of the hash of a pipe, or of a file that changed while the run went on.
UNHASHED = "unknown"
# The digest of the files of vectors, known answers or cases that a run was given.
DATA = "data"
# The key with the cause, in the document of a run that did not finish.
ENDED_EARLY = "ended_early"


def digest_key(ise: str | None, algorithm: str | None = None) -> str:
    """Names the files of an ISE, of an algorithm's reference C, or of its kernels for an ISE."""
    return f"{ise or ''}/{algorithm or ''}"


@dataclass(frozen=True, eq=False)
class StoredRun:
    # The document, less its checks and its status.
    about: Mapping[str, Any]
    started: datetime | None
    file: Path

    def mapping(self, key: str) -> Mapping[str, Any]:
        found: Mapping[str, Any] = self.about.get(key, {})
        return found


@dataclass(frozen=True, eq=False)
class StoredCheck:
    """A check, and the run that made it."""

    check: Check
    run: StoredRun

    @property
    def is_early_end(self) -> bool:
        """Whether it only stands for all that its run did not get to."""
        return ENDED_EARLY in self.run.about and (self.check.name, self.check.ise) == ("run", None)

    @property
    def title(self) -> str:
        check = self.check
        return " ".join(
            dict.fromkeys(filter(None, [check.ise, check.stage, check.core, check.algorithm, check.name]))
        )


@dataclass(frozen=True)
class Results:
    # Oldest first.
    runs: tuple[StoredRun, ...]
    entries: tuple[StoredCheck, ...]
    # A failure, and a pass of the same check on the same inputs. Both are among the entries.
    conflicts: tuple[tuple[StoredCheck, StoredCheck], ...] = ()
    # Those that a newer verdict took the place of.
    replaced: tuple[StoredCheck, ...] = ()

    @property
    def checks(self) -> list[Check]:
        return [entry.check for entry in self.entries]

    @property
    def verdicts(self) -> list[Check]:
        return [entry.check for entry in self.entries if not entry.is_early_end]

    def number(self, run: StoredRun) -> int:
        return self.runs.index(run) + 1

    @cached_property
    def inputs(self) -> dict[str, dict[str, list[StoredRun]]]:
        """For each file: the hashes that it had in the runs whose verdicts stand."""
        standing = {entry.run for entry in self.entries}
        found: dict[str, dict[str, list[StoredRun]]] = {}
        for run in (run for run in self.runs if run in standing):
            for name, digest in run.mapping("inputs").items():
                found.setdefault(name, {}).setdefault(digest, []).append(run)
        return dict(sorted(found.items()))

    @cached_property
    def missing_shards(self) -> list[dict[str, Any]]:
        present = collections.defaultdict(set)
        for shard in filter(None, (run.mapping("shard") for run in self.runs)):
            present[shard["plan"], shard["count"]].add(shard["index"])
        return [
            {"plan": plan, "count": count, "missing": missing}
            for (plan, count), indices in present.items()
            if (missing := [index for index in range(1, count + 1) if index not in indices])
        ]

    @cached_property
    def gaps(self) -> list[str]:
        """Why these results cannot pass, whatever their checks say."""
        gaps = [
            f"missing shard{'s' * (len(one['missing']) > 1)} {number_ranges(one['missing'])} "
            f"of {one['count']} (plan {one['plan'][:12]})"
            for one in self.missing_shards
        ]
        if mixed := [name for name, found in self.inputs.items() if len(found.keys() - {UNHASHED}) > 1]:
            others = f" and of {len(mixed) - 1} more" if mixed[1:] else ""
            gaps.append(f"the runs read different versions of {mixed[0]}{others}")
        return gaps

    @property
    def gap_checks(self) -> list[Check]:
        """The gaps as checks with no verdict, for formats that hold nothing but checks."""
        return [Check("report", f"gap {n}", summary=gap) for n, gap in enumerate(self.gaps, 1)]

    @property
    def status(self) -> RunStatus:
        return outcome([*self.checks, *self.gap_checks])


class ChangeKind(StrEnum):
    """The worst come first."""

    NEW_FAILURE = "new failure"
    LOST_PROOF = "lost proof"
    LOST_VERDICT = "lost verdict"
    VANISHED = "vanished"
    SLOWER_PROOF = "slower proof"
    MORE_CYCLES = "more cycles"
    FIXED = "fixed"


@dataclass(frozen=True)
class Change:
    """How a check differs from the same check of an earlier run."""

    kind: ChangeKind
    check: str
    before: str
    after: str
