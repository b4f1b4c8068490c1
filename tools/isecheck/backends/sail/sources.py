"""The snapshot of an ISE's Sail files, and the copy of it that Sail reads. Taking it starts no tool."""

import functools
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from isecheck.backends.sail.library import LIBRARY, library_for
from isecheck.errors import InputError
from isecheck.readers.sail.definitions import definitions
from isecheck.readers.sail.model import configuration, excerpts
from isecheck.readers.sail.tokens import without_comments
from isecheck.readers.text import decoded, read_bytes
from isecheck.readers.toml import MAX_SOURCE_BYTES
from isecheck.records.ise import Ise, SailSources
from isecheck.resources import shown
from isecheck.runtime import cache
from isecheck.runtime.snapshot import Pinned, Snapshot

__all__ = ["SailFiles", "snapshot", "sources"]

_MAX_FILES = 1000
_MAX_CLAUSES = 256
_DIRECTIVE_OR_STRING = re.compile(r'"(?:\\.|[^"\\])*"|\$(\w+)([^\n]*)', re.DOTALL)
# Others may name a file, as --splice does, or change a translation.
_HARMLESS_OPTION = re.compile(r"--?(strict[-_]\w+|(lem|coq|rocq|lean|latex)[-_][\w-]+( +[^\s-]\S*)?)")
_OUR_TARGETS = {"c", "systemverilog", "doc"}


class _Directive(NamedTuple):
    name: str
    argument: str
    line: int
    start: int
    end: int


def _directives(text: str) -> Iterator[_Directive]:
    for found in _DIRECTIVE_OR_STRING.finditer(without_comments(text)):
        if found[1]:
            line = text.count("\n", 0, found.start()) + 1
            yield _Directive(found[1], found[2].strip(), line, found.start(), found.end())


def _included_path(including: Path, name: str) -> Path:
    """Sail appends every name, even an absolute one, to the folder of the including file."""
    path = including.parent / name.lstrip("/")
    plain, folder = Path(os.path.normpath(path)), os.path.realpath(path.parent)
    # After a link to a folder, ".." leads to the parent of its target.
    return plain if os.path.realpath(plain.parent) == folder else Path(folder, path.name)


@dataclass(frozen=True)
class SailFiles:
    snapshot: Snapshot
    # The manifest's types and sources in its order, then the included files, then the prelude's library.
    paths: Sequence[Path]
    # What Sail reads for each path. It has the user's lines, and an $include names another copy.
    copies: Sequence[str]
    # For each included file, the index of the manifest's file that first brings it in, and the line there.
    roots: Mapping[int, tuple[int, int]]
    refusals: Sequence[str]
    # Those that hold only if Sail reaches their directive, by the mark that it then prints.
    marks: Mapping[str, str]
    # The index of the library, unless nothing is needed of it.
    library: int | None = None

    @functools.cached_property
    def digest(self) -> str:
        return cache.digest([path.name for path in self.paths], self.copies)

    def name(self, index: int) -> str:
        """Of a copy. Sail reports lines only for relative paths."""
        return f"s{index}/{self.paths[index].name}"

    def index(self, name: str) -> int | None:
        """Of the file behind a name that Sail reports."""
        copy = re.fullmatch(r"s(\d+)/[^/]+", os.path.normpath(name))
        return int(copy[1]) if copy else None

    def place(self, index: int, line: int) -> str:
        return shown(self.paths[index]) + (f":{line}" if line else "")

    def text(self, path: Path) -> str:
        """As the user wrote it."""
        return decoded(self.snapshot.files[path], path)

    def write(self, folder: Path) -> None:
        if self.refusals:
            raise InputError(self.refusals[0])
        for index, text in enumerate(self.copies):
            (folder / self.name(index)).parent.mkdir(exist_ok=True)
            (folder / self.name(index)).write_text(text, encoding="utf-8")


class _Reader:
    """Follows every $include, under any $ifdef. Which of them count is left to Sail."""

    def __init__(self, listed: Sequence[Path]) -> None:
        self.paths = list(listed)
        self.files = {path: read_bytes(path, MAX_SOURCE_BYTES) for path in listed}
        self.roots: dict[int, tuple[int, int]] = {}
        self.refusals: list[str] = []
        self.marks: dict[str, str] = {}

    def text(self, path: Path) -> str:
        return decoded(self.files[path], path)

    def copy(self, index: int, text: str) -> str:
        path = self.paths[index]
        # Sail refuses a directive on a last line that has no end.
        text, parts, position = text + "\n", [], 0
        for directive in _directives(text):
            try:
                replacement = self._replacement(index, directive)
            except InputError as error:
                # Sail stops at this only where no $ifdef leaves it out.
                mark = f"isecheck_refusal_{len(self.marks)}_"
                self.marks[mark] = f"{shown(path)}:{directive.line}: {error}"
                replacement = f"$include_error {mark}"
            if replacement:
                # A comment that opens behind the directive may go on in the next lines.
                comment = text[directive.start : directive.end].partition("//")[0].partition("/*")
                parts += [text[position : directive.start], replacement, *comment[1:]]
                position = directive.end
        return "".join(parts) + text[position:]

    def _replacement(self, index: int, directive: _Directive) -> str | None:
        name, argument = directive.name, directive.argument
        if name == "iftarget" and _OUR_TARGETS & set(argument.split()):
            self.refusals.append(
                f"{shown(self.paths[index])}:{directive.line}: with $iftarget {argument}, the Sail that is "
                "proved could differ from the Sail that is tested; write one definition for all targets"
            )
        if name == "option" and _HARMLESS_OPTION.sub("", argument).strip():
            raise InputError(f"$option {argument} could read a file or change a translation; remove it")
        if name in ("define", "ifdef", "ifndef") and argument == "PRINT_EFFECTS":
            # Only the translation to SystemVerilog defines this, for Sail's library.
            return f"${name} ISECHECK_{argument}"
        if name != "include":
            return None
        if re.fullmatch(r'".+"', argument):
            return self._include(index, directive)
        if not re.fullmatch(r"<.+>", argument) or ".." in Path(argument[1:-1]).parts:
            raise InputError('write $include "FILE" for your own file, or $include <FILE> for one of Sail\'s')
        return None

    def _include(self, index: int, directive: _Directive) -> str:
        path = _included_path(self.paths[index], directive.argument[1:-1])
        if path not in self.files:
            if len(self.paths) >= _MAX_FILES:
                raise InputError(f"more than the limit of {_MAX_FILES} Sail files")
            content = read_bytes(path, MAX_SOURCE_BYTES)
            decoded(content, path)
            self.files[path] = content
            self.roots[len(self.paths)] = self.roots.get(index, (index, directive.line))
            self.paths.append(path)
        return f'$include "../s{self.paths.index(path)}/{path.name}"'


def _refuse_too_many(paths: Sequence[Path], copies: Sequence[str]) -> None:
    places = [
        f"{shown(path)}:{one.line}"
        for path, text in zip(paths, copies, strict=True)
        for one in definitions(text)
        if (one.kind, one.name) == ("mapping clause", "encdec")
    ]
    if len(places) > _MAX_CLAUSES:
        raise InputError(
            f"{places[_MAX_CLAUSES]}: more than the limit of {_MAX_CLAUSES} encdec clauses; "
            "split the ISE, or let one clause decode several operations"
        )


def _take(sail: SailSources) -> SailFiles:
    reader, copies = _Reader([*sail.types, *sail.sources]), list[str]()
    if sail.model:
        texts = excerpts({path: reader.text(path) for path in reader.paths}, sail.model)
        copies = [reader.copy(index, text) for index, text in enumerate(texts)]
    while len(copies) < len(reader.paths):
        copies.append(reader.copy(len(copies), reader.text(reader.paths[len(copies)])))
    _refuse_too_many(reader.paths, copies)
    paths, index = reader.paths, None
    library = library_for(copies) + (configuration(copies, sail.model) if sail.model else "")
    if library.strip():
        paths, copies, index = [*paths, LIBRARY], [*copies, library], len(paths)
    return SailFiles(
        Snapshot(reader.files), paths, copies, reader.roots, reader.refusals, reader.marks, index
    )


_pinned = Pinned(_take)


def sources(ise: Ise) -> SailFiles:
    return _pinned(ise.sail)


def snapshot(ise: Ise) -> Snapshot:
    """The user's Sail files, included ones too, as every step of this run sees them."""
    return sources(ise).snapshot
