"""Reads stored results: documents of single runs, of shards, and merged ones."""

import json
import os
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from isecheck.errors import InputError
from isecheck.readers.results.merge import merge
from isecheck.readers.results.shape import check_document
from isecheck.readers.text import MEBIBYTE, read_text
from isecheck.records.check import Check
from isecheck.records.results import SCHEMA, Results, StoredCheck, StoredRun
from isecheck.resources import shown

__all__ = ["read_results"]

_MAX_BYTES = 64 * MEBIBYTE


def _files(path: Path) -> list[Path]:
    if not os.path.isdir(path):  # noqa: PTH112 - unlike Path's, it takes any name
        return [path]
    found = sorted(path.rglob("results.json"))
    # Documents saved from --json have any name. One that is damaged must be refused, not passed over.
    beside = [file for file in sorted(path.glob("*.json")) if file not in found and _may_be_results(file)]
    if not found + beside:
        raise InputError(f"{shown(path)}: this folder holds no results; checking commands write results.json")
    return found + beside


def _may_be_results(file: Path) -> bool:
    try:
        document = json.loads(read_text(file, _MAX_BYTES))
    except (InputError, ValueError, RecursionError):
        return True
    return isinstance(document, dict) and "checks" in document


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    unique = dict(pairs)
    if len(unique) < len(pairs):
        last = {key: index for index, (key, _) in enumerate(pairs)}
        twice = next(key for index, (key, _) in enumerate(pairs) if last[key] != index)
        raise InputError(f"an object has the key {twice!r} twice")
    return unique


def _parse(text: str) -> dict[str, Any]:
    if not text.strip():
        raise InputError("is empty; the run that should have written it may have died")
    try:
        document = json.loads(text, object_pairs_hook=_unique_keys)
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno}, column {error.colno}: not JSON: {error.msg}") from error
    except (ValueError, RecursionError) as error:
        raise InputError("holds a number that is too long, or is nested too deeply") from error
    if not isinstance(document, dict) or "schema" not in document:
        raise InputError('is not a results document: it has no "schema"')
    if type(document["schema"]) is not int or document["schema"] != SCHEMA:
        raise InputError(
            f"has schema {ascii(document['schema'])[:40]}, and this isecheck reads schema {SCHEMA}"
        )
    check_document(document)
    return document


def _run(about: dict[str, Any], file: Path) -> StoredRun:
    started = datetime.fromisoformat(about["started"]) if "started" in about else None
    if started and not started.tzinfo:
        started = started.replace(tzinfo=UTC)
    return StoredRun(
        {k: v for k, v in about.items() if k not in ("schema", "status", "checks")}, started, file
    )


def _contents(document: dict[str, Any], file: Path) -> tuple[list[StoredRun], list[StoredCheck]]:
    runs = [_run(about, file) for about in document.get("runs", [document])]
    entries = []
    for index, stored in enumerate(document["checks"]):
        number = stored.pop("run", 0) if "runs" in document else 1
        if not 1 <= number <= len(runs):
            raise InputError(f'checks[{index}].run must count from 1 among the {len(runs)} "runs"')
        entries.append(StoredCheck(Check.from_json({"name": stored["stage"], **stored}), runs[number - 1]))
    return runs, entries


def read_results(paths: Sequence[Path]) -> Results:
    """Each path is a document, or a folder of them. A stored `status` is never used. Raises InputError."""
    runs: list[StoredRun] = []
    entries: list[StoredCheck] = []
    for file in {os.path.realpath(file): file for path in paths for file in _files(path)}.values():
        text = read_text(file, _MAX_BYTES)
        try:
            own_runs, own_entries = _contents(_parse(text), file)
        except InputError as error:
            raise InputError(f"{shown(file)}: {error}") from error
        runs += own_runs
        entries += own_entries
    return merge(runs, entries)
