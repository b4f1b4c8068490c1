"""Finds the user's files that a job may read, without running a tool.

A file too many only makes a parcel larger. One too few makes the tool on the worker say that it is missing.
"""

import os
import re
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from isecheck.errors import InputError
from isecheck.resources import shown
from isecheck.runtime.disk import view
from isecheck.runtime.text import text_of

__all__ = ["UserFiles", "gather"]

_MAX_MEBIBYTES = 256
_HEADERS = (".h", ".inc", ".sail", ".svh", ".vh")
_SOURCES = (*_HEADERS, ".c", ".ld", ".s", ".sv", ".v")
# As SystemVerilog, Sail, C and the assembler write it.
_INCLUDE = re.compile(rb'[`$#.][ \t]*(?:include|incbin)\s*\\?["<]([^"\\>\n\0]+)')


@dataclass
class UserFiles(view.Tree):
    programs: set[Path] = field(default_factory=set)
    # By file, the absolute paths in its text, which must be rewritten wherever the files are put.
    absolute_names: dict[Path, list[str]] = field(default_factory=dict)


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _strings(item)


def _names_in(path: Path, text: bytes) -> list[str]:
    if path.suffix != ".toml":
        return [os.fsdecode(name) for name in _INCLUDE.findall(text)]
    with suppress(ValueError):
        values = tomllib.loads(text_of(text))
        return [name for name in _strings(values) if name.lower().endswith(_SOURCES)]
    return []


def _listed(folder: Path, suffixes: tuple[str, ...], deep: bool) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if deep and not name.startswith(".")]
        yield from (Path(parent, name) for name in names if name.lower().endswith(suffixes))


def gather(paths: Iterable[Path], *, nearby: bool) -> UserFiles:
    """The files among `paths`, and those that they include or name.

    With `nearby`, also the headers beside them, which a macro may name, and the sources in the folders.
    """
    disk, found, size = view.current(), UserFiles(), 0
    seen = set()
    named = sorted({path.absolute() for path in paths})
    folders = [path for path in named if path.is_dir()]
    homes = sorted({path.parent for path in named if disk.is_file(path)})
    disk.extend(found, [Path.cwd(), *folders])
    pending = [*named]
    if nearby:
        pending += [file for folder in folders for file in _listed(folder, _SOURCES, deep=True)]
        pending += [file for folder in homes for file in _listed(folder, _HEADERS, deep=False)]
    while pending:
        path = pending.pop()
        if not disk.is_file(path) or (os.path.exists(path) and not os.access(path, os.R_OK)):  # noqa: PTH110
            continue
        place = disk.real(path)
        size += 0 if place in found.contents else len(disk.content(path))
        if size > _MAX_MEBIBYTES << 20:
            raise InputError(f"{shown(place)}: a job's files are past the limit of {_MAX_MEBIBYTES} MiB")
        disk.extend(found, [path])
        # A link to a file has other neighbours than the file itself.
        if (disk.real(path.parent), place) in seen:
            continue
        seen.add((disk.real(path.parent), place))
        if os.access(path, os.X_OK):
            found.programs.add(place)
        names = _names_in(path, found.contents[place])
        pending += [folder / name for name in names for folder in (path.parent, *folders, *homes)]
        found.absolute_names[place] = sorted({name for name in names if name.startswith("/")})
    return found
