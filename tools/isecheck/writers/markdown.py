"""A run's summary as Markdown, for a CI server's page."""

import collections
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from isecheck.records.check import Check, Status, outcome
from isecheck.records.results import Change

__all__ = ["summary"]

# GitHub drops a summary above 1 MiB.
_MAX_ROWS, _MAX_CELL = 100, 300
_GROUPS = ("passed", "failed", "no verdict", "not run", "skipped")


def _literal(text: str) -> str:
    """A code span, since in any other text GitHub makes links, mentions and emoji."""
    plain = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    if len(plain) > _MAX_CELL:
        plain = plain[:_MAX_CELL] + "..."
    fence = "`" * (1 + max(map(len, re.findall("`+", plain)), default=0))
    return f"{fence} {plain} {fence}" if plain else ""


def _listed(lines: Sequence[str]) -> list[str]:
    """A list, since a table would take a "|" in users' text for its own."""
    more = [f"and {len(lines) - _MAX_ROWS} more; see results.json"] if lines[_MAX_ROWS:] else []
    return [f"- {line}" for line in (*lines[:_MAX_ROWS], *more)]


def _group(check: Check) -> str:
    if check.data.get("not_run"):
        return "not run"
    named = {Status.FAIL: "failed", Status.SKIPPED: "skipped"}
    return "passed" if check.passed else named.get(check.status, "no verdict")


def _tally(checks: Sequence[Check]) -> list[str]:
    counts = collections.Counter((check.stage, _group(check)) for check in checks)
    rows: list[Iterable[object]] = [("stage", *_GROUPS), ("---", *["--:"] * len(_GROUPS))]
    for stage in dict.fromkeys(check.stage for check in checks):
        rows.append((stage, *(counts[stage, group] for group in _GROUPS)))
    return [f"| {' | '.join(map(str, row))} |" for row in rows]


def _line(check: Check) -> str:
    if check.data.get("not_run"):
        return _literal(check.title)
    rerun = f"; rerun with {_literal(check.details['rerun'])}" if "rerun" in check.details else ""
    return f"{_literal(check.title)} {check.status}: {_literal(check.summary)}{rerun}"


def summary(checks: Sequence[Check], about: Mapping[str, Any], changes: Sequence[Change] | None) -> str:
    """`about` has the other keys of the results document. `changes` is None without a baseline."""
    shard = "Shard {index} of {count}. ".format(**about["shard"]) if "shard" in about else ""
    time = f"{about['seconds']:.0f} s of a budget of {about['budget']:g} s"
    blocks = [
        [f"# isecheck nightly: {outcome(checks).upper()}"],
        [f"{shard}Started {about['started']} with seed {about['seed']}; took {time}."],
        [f"Of {len(checks)} checks, {sum(check.cached for check in checks)} came from the cache."],
        _tally(checks),
        ["## Changes"],
        _listed(
            [
                f"**{c.kind}** {_literal(c.check)}: {_literal(c.before)} to {_literal(c.after)}"
                for c in changes
            ]
        )
        if changes
        else ["There is no baseline." if changes is None else "Nothing changed against the baseline."],
    ]
    if "status_of_changes" in about:
        blocks.append([f"The exit status follows these changes: {about['status_of_changes'].upper()}."])
    for group in ("failed", "no verdict", "not run"):
        if lines := [_line(check) for check in checks if _group(check) == group]:
            blocks += [[f"## {group.capitalize()}"], _listed(lines)]
    assumed = dict.fromkeys((check.ise or "", one) for check in checks for one in check.assumptions)
    if assumed:
        blocks += [["## Assumed"], _listed([f"{_literal(ise)} {_literal(one)}" for ise, one in assumed])]
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"
