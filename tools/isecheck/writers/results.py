"""The results document (JSON)."""

from collections.abc import Mapping, Sequence
from typing import Any

from isecheck import __version__
from isecheck.records.check import Check, outcome
from isecheck.records.results import SCHEMA, Results

__all__ = ["SCHEMA", "document", "merged_document"]


def document(checks: Sequence[Check], about_the_run: Mapping[str, Any]) -> dict[str, Any]:
    return {
        "schema": SCHEMA,
        "status": outcome(checks),
        "isecheck": __version__,
        **about_the_run,
        "checks": [check.to_json() for check in checks],
    }


def merged_document(results: Results) -> dict[str, Any]:
    """Reads back as the same results. Each check's `run` counts from 1 among `runs`."""
    notes = {
        "gaps": results.gaps,
        "missing_shards": results.missing_shards,
        "conflicts": [failure.title for failure, _ in results.conflicts],
    }
    return {
        "schema": SCHEMA,
        "status": results.status,
        "isecheck": __version__,
        **{key: value for key, value in notes.items() if value},
        "runs": [run.about for run in results.runs],
        "checks": [{**entry.check.to_json(), "run": results.number(entry.run)} for entry in results.entries],
    }
