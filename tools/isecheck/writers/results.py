"""The results document (JSON)."""

from collections.abc import Mapping, Sequence
from typing import Any

from isecheck import __version__
from isecheck.records.check import Check, outcome

__all__ = ["SCHEMA", "document"]

SCHEMA = 1


def document(checks: Sequence[Check], about_the_run: Mapping[str, Any]) -> dict[str, Any]:
    return {
        "schema": SCHEMA,
        "status": outcome(checks),
        "isecheck": __version__,
        **about_the_run,
        "checks": [check.to_json() for check in checks],
    }
