"""The snapshot of a unit's RTL: its files, and every file that an include or a library folder could add."""

import dataclasses
import functools
import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from isecheck.errors import InputError
from isecheck.readers.text import existing_file
from isecheck.readers.toml import MAX_SOURCE_BYTES
from isecheck.records.ise import Rtl
from isecheck.resources import shown
from isecheck.runtime import cache
from isecheck.runtime.snapshot import Pinned, Snapshot

__all__ = ["Origin", "RtlSources", "Shadowed", "snapshot", "sources"]

_INCLUDE = re.compile(rb'(`include\s*["<])([^">\n\0]+)(?=[">])')
_INCLUDE_BY_MACRO = re.compile(rb'`include\s*(?![\s<]|"[^`])')
_COMMENT = re.compile(rb"//[^\n]*|/\*.*?\*/", re.DOTALL)
_HEADING = rb"\b(?:macromodule|module|interface|package)\s+(?:(?:automatic|static)\s+)?"
_DEFINITION = re.compile(_HEADING + rb"([A-Za-z_][\w$]*)")
_WORD = re.compile(rb"[A-Za-z_][\w$]*")


# A library's file, and a module in it that the sources or an earlier library define too.
Shadowed = tuple[Path, str]


class Origin(NamedTuple):
    """The VHDL behind a line of GHDL's Verilog."""

    file: Path
    line: int
    # Whether it assigns a signal, which takes a delta cycle.
    is_delta: bool


def _include_dirs(rtl: Rtl) -> tuple[Path, ...]:
    """Tools differ on whether a file's own folder is searched, so it is always named."""
    folders = [*rtl.include_dirs, *(source.parent for source in rtl.sources)]
    return tuple(dict.fromkeys(folder.resolve() for folder in folders))


@dataclass(frozen=True)
class RtlSources:
    rtl: Rtl
    snapshot: Snapshot
    include_dirs: tuple[Path, ...]
    # The file that a library has for each name in the text.
    libraries: dict[str, Path]
    # For each line, where the one file is GHDL's.
    origins: tuple[Origin, ...] = ()

    @functools.cached_property
    def root(self) -> Path:
        """The folder that a copy stands for."""
        return Path(os.path.commonpath([*self.include_dirs, *(file.parent for file in self.snapshot.files)]))

    @functools.cached_property
    def digest(self) -> str:
        """The same for the same files and settings, wherever they are."""
        rtl = self.rtl
        orders = rtl.sources, self.include_dirs, self.libraries.values()
        return cache.digest(
            sorted((str(self.copy(file, Path())), sha) for file, sha in self.snapshot.hashes.items()),
            [[str(self.copy(path, Path())) for path in paths] for paths in orders],
            [len(rtl.include_dirs), list(self.libraries), rtl.tops, rtl.defines, rtl.parameters, rtl.ports],
        )

    @property
    def defines(self) -> str:
        return "".join(f"`define {name} {value}\n" for name, value in self.rtl.defines.items())

    def copy(self, path: Path, folder: Path) -> Path:
        """Where `write` puts a file or folder of the user's."""
        return folder / path.relative_to(self.root)

    def write(
        self, folder: Path, edit: Callable[[bytes], bytes] = bytes, shadowed: Iterable[Shadowed] = ()
    ) -> None:
        """A shadowed module gets another name, so that no tool can take it."""
        files = dict(self.snapshot.files)
        for number, (file, name) in enumerate(shadowed):
            naming = rb"(%s|\bend(?:module|interface|package)\s*:\s*)%s(?![\w$])" % (
                _HEADING,
                re.escape(name.encode()),
            )
            files[file] = re.sub(naming, rb"\g<0>_shadowed_%d" % number, files[file])
        for searched in self.include_dirs:
            self.copy(searched, folder).mkdir(parents=True, exist_ok=True)
        for file, content in files.items():
            self.copy(file, folder).parent.mkdir(parents=True, exist_ok=True)
            relative = _INCLUDE.sub(functools.partial(_made_relative, file.parent), content)
            self.copy(file, folder).write_bytes(edit(relative))


def _made_relative(folder: Path, include: re.Match[bytes]) -> bytes:
    """An absolute path would lead out of the copy."""
    name = include[2]
    return include[1] + (os.path.relpath(name, os.fsencode(folder)) if name.startswith(b"/") else name)


def _offers(library: Path) -> list[tuple[str, Path]]:
    """The names that a library may define, each with its file."""
    if library.is_dir():
        return [(file.stem, file) for suffix in (".sv", ".v") for file in library.glob(f"*{suffix}")]
    content = existing_file(library, MAX_SOURCE_BYTES).read_bytes()
    return [(name.decode(), library) for name in _DEFINITION.findall(_COMMENT.sub(b" ", content))]


class _Collector:
    def __init__(self, rtl: Rtl) -> None:
        self.sources = RtlSources(rtl, Snapshot({}), _include_dirs(rtl), {})
        self.files: dict[Path, bytes] = {}
        self.offered = {name: file for library in reversed(rtl.libraries) for name, file in _offers(library)}

    def included(self, name: str, by: Path) -> Iterator[tuple[Path, Path]]:
        """Each file that some tool would take for the name: its place in the snapshot, and on disk."""
        for folder in (by.parent, *self.sources.include_dirs):
            # Tools differ on whether a linked file's neighbours are the link's or the target's.
            starts = [folder, by.resolve().parent] if folder == by.parent else [folder]
            if found := next(filter(os.path.isfile, (start / name for start in starts)), None):
                yield Path(os.path.normpath(folder / name)), found

    def add(self, waiting: list[tuple[Path, Path]]) -> None:
        while waiting:
            path, on_disk = waiting.pop()
            if path in self.files:
                if not on_disk.samefile(path if path.exists() else on_disk):
                    raise InputError(
                        f'{shown(on_disk)}: ".." after a link is ambiguous; name the real folder'
                    )
                continue
            content = self.files[path] = existing_file(on_disk, MAX_SOURCE_BYTES).read_bytes()
            for _, name in _INCLUDE.findall(content):
                waiting += self.included(os.fsdecode(name), path)
            waiting += self.from_libraries(map(bytes.decode, _WORD.findall(content)))

    def from_libraries(self, names: Iterable[str]) -> list[tuple[Path, Path]]:
        found = {name: self.offered[name] for name in sorted(self.offered.keys() & names)}
        self.sources.libraries.update(found)
        return [(file, file) for file in found.values()]

    def taken(self) -> RtlSources:
        so_far = self.sources
        return RtlSources(so_far.rtl, Snapshot(dict(self.files)), so_far.include_dirs, dict(so_far.libraries))


def _take(rtl: Rtl) -> RtlSources:
    # A copy, since the snapshot is kept only as long as the record itself is.
    collector = _Collector(dataclasses.replace(rtl))
    collector.add([(file, file) for file in reversed(rtl.sources)])
    collector.add(collector.from_libraries(rtl.tops))
    count = 0
    while count < len(collector.files) and any(map(_INCLUDE_BY_MACRO.search, collector.files.values())):
        from isecheck.backends.unit.frontend.parsing import includes

        count = len(collector.files)
        collector.add(
            [found for name, by in includes(collector.taken()) for found in collector.included(name, by)]
        )
    return collector.taken()


sources = Pinned(_take)


def snapshot(rtl: Rtl) -> Snapshot:
    return sources(rtl).snapshot
