"""JSON objects whose every value is checked as it is taken, with its place for the message."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from isecheck.errors import InputError, suggestion
from isecheck.readers.known_answers.fields import check_count, hex_bytes
from isecheck.readers.vectors.grid import quoted

__all__ = ["JsonObject", "json_start", "load", "tests"]

_T = TypeVar("_T", str, int, bool, list[Any])
_KINDS = {str: "text in quotes", int: "a whole number", bool: "true or false", list: "a list"}
_WHOLE_NUMBER = re.compile(r"([0-9]{1,18})(?:\.0+)?")
_START = re.compile(r'^[ \t]*+(?:\[\s*+)?\{\s*+(?:"|\}|\Z)', re.MULTILINE)


@dataclass(frozen=True)
class JsonObject:
    # With keys in lower case.
    values: dict[str, Any]
    where: str

    def has(self, key: str) -> bool:
        return self.values.get(key.lower()) is not None

    def need(self, key: str, kind: type[_T]) -> _T:
        if not self.has(key):
            near = [other for other in list(self.values)[:100] if suggestion(other, [key])]
            spelt = [other for other in near if other != key.lower() and not other.endswith(("len", "size"))]
            hint = f'; there is {quoted(spelt[0])}; did you mean "{key}"?' if spelt else ""
            raise InputError(f'{self.where}: has no "{key}"{hint}')
        value = self.values[key.lower()]
        if kind is int and (whole := _WHOLE_NUMBER.fullmatch(str(value))):
            value = int(whole[1])
        if type(value) is not kind:
            raise InputError(f'{self.where}: "{key}" must be {_KINDS[kind]}, not {quoted(str(value))}')
        return value

    def get(self, key: str, default: _T) -> _T:
        return self.need(key, type(default)) if self.has(key) else default

    def choice(self, key: str, choices: list[str]) -> str:
        value = self.need(key, str).strip().lower()
        if value not in choices:
            hint = suggestion(value[:100], choices) or f"; it must be {' or '.join(choices)}"
            raise InputError(f'{self.where}: "{key}" is {quoted(value)}{hint}')
        return value

    def hex(self, key: str) -> bytes:
        return hex_bytes(self.need(key, str), f'{self.where}, "{key}"')

    def entries(self, key: str, label: str, file: str) -> Iterator["JsonObject"]:
        """The objects of a list, each placed by its own `label`."""
        for index, item in enumerate(self.need(key, list), 1):
            place = f'{self.where}: item {index} of "{key}"'
            if not isinstance(item, dict):
                raise InputError(f"{place} must be an object")
            number = item.get(label.lower())
            yield JsonObject(item, f"{file}: {label} {number}" if type(number) is int else place)


def json_start(text: str) -> int | None:
    """Where the JSON starts, below any title. None if this is not JSON."""
    found = _START.search(text, 0, 100_000)
    return found.start() if found else None


def load(text: str, file: str) -> JsonObject:
    """The object that holds `testGroups`."""

    def lowered(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for key, value in pairs:
            earlier = values.setdefault(key.strip().lower(), value)
            if earlier is not value and earlier != value:
                raise InputError(f"{file}: an object gives {quoted(key)} two values")
        return values

    start = json_start(text) or 0
    # Blank lines take the title's place, so that line numbers hold. A Markdown fence may close the text.
    body = "\n" * text.count("\n", 0, start) + text[start:].rstrip().removesuffix("```")
    try:
        document = json.loads(body, object_pairs_hook=lowered)
    except json.JSONDecodeError as error:
        cut = not error.doc[error.pos :].strip() or error.msg.startswith("Unterminated")
        raise InputError(
            f"{file}: line {error.lineno}, column {error.colno}: not valid JSON: "
            f"{error.msg.removesuffix(' at').lower()}{'; is the file cut short?' if cut else ''}"
        ) from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"{file}: not usable JSON: nested too deeply, or a number is too long") from error
    # On the wire, ACVP puts the vectors in a list after an object with its version.
    objects = [d for d in (document if isinstance(document, list) else [document]) if isinstance(d, dict)]
    holders = [values for values in objects if "testgroups" in values]
    if len(holders) > 1:
        raise InputError(f"{file}: holds {len(holders)} vector sets; put each in a file of its own")
    return JsonObject((holders or objects or [{}])[-1], file)


def tests(document: JsonObject) -> Iterator[tuple[str, JsonObject, JsonObject]]:
    """The name, the group and the object of each test."""
    count = 0
    for group in document.entries("testGroups", "tgId", document.where):
        for test in group.entries("tests", "tcId", document.where):
            count += 1
            check_count(count, document.where)
            yield test.where.removeprefix(f"{document.where}: "), group, test
