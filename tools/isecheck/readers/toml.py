"""Typed access to a TOML manifest, with errors that name the file and the key."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from isecheck.errors import InputError, suggestion
from isecheck.readers.inputs import input_file, input_text
from isecheck.readers.text import MEBIBYTE
from isecheck.resources import shown
from isecheck.runtime.disk import view

__all__ = ["MAX_SOURCE_BYTES", "Section", "load_manifest"]

MAX_SOURCE_BYTES = 16 * MEBIBYTE

_T = TypeVar("_T")
_D = TypeVar("_D")
_KIND_NAMES = {str: "a string", int: "an integer", bool: "true or false", list: "a list", dict: "a table"}


@dataclass(frozen=True)
class Section:
    file: Path
    # The dotted name, ending in a dot; empty at the top.
    prefix: str
    values: Mapping[str, Any]

    def error(self, key: str, cause: str) -> InputError:
        return InputError(f'{shown(self.file)}: "{self.prefix}{key}" {cause}')

    def allow(self, *keys: str, aliases: Mapping[str, str] | None = None) -> None:
        """Refuse any other key. `aliases` maps what people often write to the right key."""
        for key in self.values.keys() - set(keys):
            meant = (aliases or {}).get(key, key)
            hint = suggestion(meant, keys).replace('"', f'"{self.prefix}', 1) or f"; known: {', '.join(keys)}"
            raise InputError(f'{shown(self.file)}: unknown key "{self.prefix}{key}"{hint}')

    def need(self, key: str, kind: type[_T]) -> _T:
        if key not in self.values:
            raise self.error(key, "is missing")
        value = self.values[key]
        if type(value) is not kind:
            raise self.error(key, f"must be {_KIND_NAMES[kind]}, not {value!r}")
        return value

    def get(self, key: str, kind: type[_T], default: _D) -> _T | _D:
        return self.need(key, kind) if key in self.values else default

    def choice(self, key: str, choices: Iterable[_T]) -> _T:
        options = list(choices)
        value = self.need(key, type(options[0]))
        if value not in options:
            names = [str(option) for option in options]
            hint = suggestion(str(value), names) or f"; it may be {', '.join(names)}"
            raise self.error(key, f"cannot be {value!r}{hint}")
        return value

    def items(self, key: str, kind: type[_T]) -> list[_T]:
        """A list, empty if absent. One item may stand without its brackets."""
        value = self.values.get(key, [])
        items = value if isinstance(value, list) else [value]
        for item in items:
            if type(item) is not kind:
                raise self.error(
                    key, f"must be a list of which each item is {_KIND_NAMES[kind]}, not {item!r}"
                )
        return items

    def section(self, key: str) -> "Section":
        """A table, empty if absent."""
        return Section(self.file, f"{self.prefix}{key}.", self.get(key, dict, {}))

    def sections(self, key: str) -> list["Section"]:
        tables = self.items(key, dict)
        return [Section(self.file, f"{self.prefix}{key}[{n}].", table) for n, table in enumerate(tables, 1)]

    def paths(self, key: str) -> list[Path]:
        """Paths relative to the manifest."""
        names = self.items(key, str)
        if any("\0" in name for name in names):
            raise self.error(key, "holds a NUL character")
        return [self.file.parent / name.replace("\\", "/") for name in names]

    def files(self, key: str) -> tuple[Path, ...]:
        context = f'{shown(self.file)}: "{self.prefix}{key}": '
        return tuple(input_file(path, MAX_SOURCE_BYTES, context) for path in self.paths(key))

    def folders(self, key: str) -> tuple[Path, ...]:
        for path in self.paths(key):
            if not path.is_dir():
                raise self.error(key, f"names {shown(path)}, which is not a folder")
        return tuple(map(view.current().follow, self.paths(key)))


def load_manifest(path: Path, newest_version: int = 1) -> Section:
    """Read a manifest and check its `version`."""
    try:
        top = Section(view.current().real(path), "", tomllib.loads(input_text(path, MEBIBYTE)))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{shown(path)}: {error}") from error
    except RecursionError as error:
        raise InputError(f"{shown(path)}: nested too deeply") from error
    if "version" not in top.values:
        raise top.error("version", f"is missing; start the file with: version = {newest_version}")
    if not 1 <= top.need("version", int) <= newest_version:
        raise top.error(
            "version", f"is {top.values['version']}, but this isecheck reads up to {newest_version}"
        )
    return top
