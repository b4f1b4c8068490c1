"""The types of the keys of a results document. Keys that are not listed may hold anything."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from isecheck.errors import InputError
from isecheck.records.check import Status
from isecheck.records.results import ENDED_EARLY, UNHASHED

__all__ = ["check_document"]

_MAX_SHARDS = 10_000


@dataclass(frozen=True)
class _Value:
    wanted: str
    accepts: Callable[[Any], object]


@dataclass(frozen=True)
class _Object:
    required: dict[str, Any]
    optional: dict[str, Any]
    # What must hold of the whole, once each key has its type.
    rule: _Value | None = None


def _whole(low: int, high: int) -> _Value:
    return _Value(f"a whole number from {low} to {high}", lambda v: type(v) is int and low <= v <= high)


def _matching(wanted: str, pattern: str) -> _Value:
    return _Value(wanted, lambda v: isinstance(v, str) and re.fullmatch(pattern, v, re.DOTALL))


def _is_time(value: object) -> bool:
    try:
        return isinstance(value, str) and 1 < datetime.fromisoformat(value).year < 9999
    except ValueError:
        return False


def _fills_a_word(instruction: Any) -> bool:
    tops = [field["low"] + field["width"] for field in instruction["fields"]]
    return [*tops, 0] == [32, *(field["low"] for field in instruction["fields"])]


_TEXT = _Value("text", lambda v: isinstance(v, str))
_FLAG = _Value("true or false", lambda v: isinstance(v, bool))
_COUNT = _whole(0, 10**15)
_SECONDS = _Value("a number of seconds", lambda v: type(v) in (int, float) and 0 <= v < 1e12)
_HASH = _matching("a SHA-256", f"[0-9a-f]{{64}}|{UNHASHED}")

_FIELD = _Object(
    {"kind": _TEXT, "name": _TEXT, "low": _whole(0, 31), "width": _whole(1, 32)},
    {"value": _whole(0, 2**32 - 1), "defined": _TEXT},
)
_INSTRUCTION = _Object(
    {
        **dict.fromkeys(("mnemonic", "execute", "file"), _TEXT),
        **dict.fromkeys(("line", "variants"), _COUNT),
        "operands": [_TEXT],
        "fields": [_FIELD],
        "words": [_matching("MATCH/MASK in hexadecimal", "[0-9a-f]{8}/[0-9a-f]{8}")],
    },
    {
        "synopsis": _TEXT,
        "description": _TEXT,
        "implicit": [_TEXT],
        "memory": _FLAG,
        "reads_rd": _FLAG,
        "pair": _FLAG,
    },
    _Value("an instruction whose fields run from bit 31 to bit 0", _fills_a_word),
)
_ISE = _Object(
    {"title": _TEXT, "xlen": _whole(32, 64)},
    {
        **{"rtl": [_TEXT], "top": _TEXT, "assumptions": [_TEXT], "sail": {str: _TEXT}},
        "waivers": [_Object({"finding": _TEXT, "reason": _TEXT}, {"instruction": _TEXT})],
        "instructions": [_INSTRUCTION],
        "model": _Object({"extensions": [_TEXT], "sha256": {str: _TEXT}}, {"commit": _TEXT}),
        "state": [_Object({"name": _TEXT, "type": _TEXT, "reset": [_TEXT]}, {})],
        **{"memory": _FLAG, "properties": [_TEXT]},
    },
)
_SHARD = _Object(
    {"index": _whole(1, _MAX_SHARDS), "count": _whole(1, _MAX_SHARDS), "plan": _TEXT},
    {},
    _Value("a shard whose index is at most its count", lambda shard: shard["index"] <= shard["count"]),
)
_RUN = {
    **dict.fromkeys(("isecheck", "out", "directory", ENDED_EARLY), _TEXT),
    **{"tools": {str: _TEXT}, "digests": {str: _TEXT}, "inputs": {str: _HASH}, "ises": {str: _ISE}},
    **{"command": [_TEXT], "seconds": _SECONDS, "shard": _SHARD},
    **{"links": {str: _TEXT}, "absent": [_TEXT], "listings": {str: [_TEXT]}},
    "started": _Value("a time in ISO 8601", _is_time),
}
_FIGURES = [f"{side}_{what}" for side in ("base", "ise") for what in ("cycles", "bytes")] + ["luts"]
_FIGURES += ["fastest_base_cycles", "fastest_base_bytes", "flip_flops", "total_luts", "total_flip_flops"]
_FIGURES += ["base_instructions", "ise_instructions", "icache_kib", "xlen"]
_CELL = ("compiler", "level", "isa", "cache", "host", "protection", "implementation", "base_implementation")
_BASELINE = _Object({"implementation": _TEXT, "settings": _TEXT, "cycles": _COUNT}, {"bytes": _COUNT})
_COUNTS = ["cases", "tests", "sampled_from", "depth", "run", "skipped", "translation_rows"]
_COUNTS += ["mutants", "killed", "killed_by_proof", "killed_by_simulation", "equivalent"]
_CHECK = _Object(
    {"stage": _TEXT, "status": _matching(f"one of {', '.join(Status)}", "|".join(Status))},
    {
        **dict.fromkeys(("name", "ise", "algorithm", "core", "summary", "engine", "work", "on"), _TEXT),
        **dict.fromkeys([*_COUNTS, *_FIGURES, *(f"published_{name}" for name in _FIGURES)], _COUNT),
        **dict.fromkeys(("never_used", "stale_waivers", "assumptions", "above_top", "undefined"), [_TEXT]),  # noqa: RUF024 - never changed
        **{"details": {str: _TEXT}, "files": {str: _TEXT}, "counterexample": _Object({}, {})},
        **dict.fromkeys((*_CELL, "fastest_base", "fastest_base_settings"), _TEXT),
        **{"not_covered": [_TEXT], "unreached": [_TEXT], "unread": [_TEXT], "lengths": [_COUNT]},
        **{"top": _TEXT, "overlap": _TEXT},
        **{"seconds": _SECONDS, "cached": _FLAG, "baselines": [_BASELINE]},
    },
)
_DOCUMENT = _Object({"checks": [_CHECK]}, {**_RUN, "runs": [_Object({}, _RUN)]})


def _verify(value: Any, shape: Any, place: str) -> None:
    def refuse(wanted: str) -> InputError:
        found = "" if isinstance(value, dict) else f", not {ascii(value)[:60]}"
        return InputError(f"{place.lstrip('.')} must be {wanted}{found}")

    if isinstance(shape, _Value):
        if not shape.accepts(value):
            raise refuse(shape.wanted)
    elif isinstance(shape, list):
        if not isinstance(value, list):
            raise refuse("a list")
        for index, item in enumerate(value):
            _verify(item, shape[0], f"{place}[{index}]")
    elif not isinstance(value, dict):
        raise refuse("an object")
    elif isinstance(shape, dict):
        for key, item in value.items():
            _verify(item, shape[str], f"{place}[{key!r}]")
    else:
        if missing := [key for key in shape.required if key not in value]:
            raise InputError(f'{place.lstrip(".") or "the document"} has no "{missing[0]}"')
        for key, item in value.items():
            if inner := shape.required.get(key) or shape.optional.get(key):
                _verify(item, inner, f"{place}.{key}")
        if shape.rule:
            _verify(value, shape.rule, place)


def check_document(document: dict[str, Any]) -> None:
    """Raises InputError with the place and the cause."""
    _verify(document, _DOCUMENT, "")
