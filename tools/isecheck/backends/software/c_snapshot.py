"""The snapshot of C and assembly sources with all that they may include, and the copy that compilers read."""

import codecs
import functools
import glob
import os
import re
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from isecheck.runtime import cache
from isecheck.runtime.disk.view import Tree, View, under
from isecheck.runtime.snapshot import Snapshot

__all__ = ["CSources", "Copy"]

_SPLICE = re.compile(rb"\\[ \t]*\r?\n")
_GAP = rb"(?>[ \t]|/\*.*?\*/)*+"
_INCLUDE = re.compile(
    rb"(?:(?:#|%:)" + _GAP + rb"(?:include_next|include|import|embed)\b"
    rb"|__has_(?:include_next|include|embed)"
    + _GAP
    + rb"\()"
    + _GAP
    + rb'(?:"([^"\n]+)"|<([^>\n]+)>|([^\n]*))',
    re.DOTALL,
)
# The assembler follows these after the preprocessor has run. In inline assembly their quotes are escaped.
_ASSEMBLER_INCLUDE = re.compile(rb'\.(?:include|incbin)\b\s*(?:\\?"([^"\n]+?)\\?")?', re.IGNORECASE)
_STRING = re.compile(rb'(?=["<]([^"<>\\\n\0]{1,4096})\\?[">])')
_BETWEEN_STRINGS = re.compile(rb'(?<!\\)"\s*"')
_BARE_NAME = re.compile(rb"[\w./+-]++(?<=\w)")
# What a macro may replace within a name: an argument of the assembler's, or a word in capitals.
_VARIABLE = re.compile(r"\\\w+(?:\\\(\))?|\b[A-Z][A-Z0-9_]*\b")
# The preprocessor enters a file that is not the system's.
_LINE_MARKER = re.compile(rb'^# \d+ "(/.*)" 1$', re.MULTILINE)


@dataclass(frozen=True)
class _Names:
    """Those by which a text may refer to other files."""

    quoted: tuple[str, ...]
    angled: tuple[str, ...]
    assembled: tuple[str, ...]
    # Names of which a macro gives a part.
    templates: tuple[str, ...]
    # Whether only the preprocessor can tell all of them.
    computed: bool


def _decoded(names: Iterable[bytes]) -> tuple[str, ...]:
    return tuple(os.fsdecode(name) for name in dict.fromkeys(names) if name)


@functools.lru_cache(maxsize=512)
def _names(content: bytes) -> _Names:
    """Comments and conditions are not heeded, since a file too many does no harm."""
    text = _SPLICE.sub(b"", content)
    includes, assembled = _INCLUDE.findall(text), _ASSEMBLER_INCLUDE.findall(text)
    by_macro = [rest for quoted, angled, rest in includes if not quoted and not angled]
    templates = [name for name in assembled if b"\\" in name]
    arguments = _BARE_NAME.findall(text if templates else b"")
    templates += [name for rest in by_macro for name in _BARE_NAME.findall(rest) if b"." in name]
    return _Names(
        _decoded(quoted for quoted, _, _ in includes),
        _decoded(angled for _, angled, _ in includes),
        _decoded(name for name in assembled if b"\\" not in name),
        _decoded([*templates, *(name for name in arguments if b"/" in name)]),
        bool(by_macro or assembled),
    )


def _strings(text: bytes) -> tuple[str, ...]:
    """Any of them may be what a macro hands to an include."""
    return _decoded(_STRING.findall(text + b"\n" + _BETWEEN_STRINGS.sub(b"", text)))


@dataclass(frozen=True)
class Copy:
    root: Path
    # The absolute names in the sources, which would lead out of the copy.
    _absolute: Sequence[bytes]
    # All that it holds, and where the assembler looks.
    _whole: object

    def path(self, path: Path) -> Path:
        return under(self.root, path.absolute())

    def redirected(self, text: bytes) -> bytes:
        if not self._absolute:
            return text
        names = b"|".join(map(re.escape, self._absolute))
        return re.sub(rb'["<](?=(?:%b)\\?[">])' % names, lambda quote: quote[0] + bytes(self.root), text)

    def define(self, name: str, value: object) -> str:
        return f"-D{name}={os.fsdecode(self.redirected(os.fsencode(str(value))))}"

    def restored(self, text: bytes) -> bytes:
        """A compiler's output, with the user's paths."""
        return text.replace(bytes(self.root), b"")

    def key(self, preprocessed: bytes) -> object:
        """All that decides what is built from the preprocessor's output."""
        return self.restored(preprocessed), self._whole if _ASSEMBLER_INCLUDE.search(preprocessed) else None

    @property
    def options(self) -> list[str]:
        """These keep the copy's path out of the program."""
        return [f"-ffile-prefix-map={self.root}="]


class CSources:
    """Taking it starts no tool. Where a macro names a file, `learn` adds what the guesses here missed."""

    def __init__(
        self, disk: View, sources: Sequence[Path], folders: Sequence[Path], defines: Iterable[str] = ()
    ) -> None:
        self._disk, self._tree, self._lock = disk, Tree(), threading.RLock()
        self.folders = [folder.absolute() for folder in folders]
        # The assembler starts in the folder of the source.
        self._homes = list(dict.fromkeys(source.absolute().parent for source in sources))
        # A link to a header has other neighbours than the header itself.
        self._seen: dict[tuple[Path, Path], None] = {}
        self._absolute: set[bytes] = set()
        self.computed = False
        # Each file as it was found, with any links and ".." on the way.
        self.paths: set[Path] = set()
        # Object files by the options that gave them.
        self.objects: dict[tuple[object, ...], Path] = {}
        disk.extend(self._tree, [*self.folders, *self._homes])
        self._add([source.absolute() for source in sources if disk.is_file(source)])
        self._guess(os.fsencode("\n".join(defines)))

    def _find(self, name: str, folders: Sequence[Path], certain: bool = True) -> list[Path]:
        """In every folder, since #include_next goes on past the first."""
        found: list[Path] = []
        for path in dict.fromkeys(folder / name for folder in folders):
            if self._disk.is_file(path) and (certain or os.access(path, os.R_OK)):
                found.append(path)
        if certain or found:
            for path in (folder / name for folder in folders):
                if path in found:
                    break
                self._disk.expect_absent(path)
        if found and name.startswith("/") and (certain or Path(name).suffix):
            self._absolute.add(os.fsencode(name))
        return found

    def _included(self, names: _Names, home: Path) -> Iterator[Path]:
        anywhere = [home, *self._homes, *self.folders]
        for name in names.quoted:
            yield from self._find(name, [home, *self.folders])
        for name in names.angled:
            yield from self._find(name, self.folders)
        for name in names.assembled:
            yield from self._find(name, anywhere)
        for template in names.templates:
            pattern = "*".join(map(glob.escape, _VARIABLE.split(template)))
            matches = {name for folder in anywhere for name in glob.glob(pattern, root_dir=folder)}  # noqa: PTH207
            for name in sorted(matches):
                yield from self._find(name, anywhere, certain=False)

    def _add(self, paths: Iterable[Path]) -> None:
        waiting = list(paths)
        while waiting:
            path = waiting.pop(0)
            self.paths.add(path)
            self._disk.extend(self._tree, [path])
            content, home = self._disk.read(path), self._disk.real(path.parent)
            if (home, self._disk.real(path)) not in self._seen:
                self._seen[home, self._disk.real(path)] = None
                self.computed |= _names(content).computed
                waiting += self._included(_names(content), home)

    def _guess(self, text: bytes) -> None:
        count = 0
        while self.computed and count < len(self._seen):
            count = len(self._seen)
            homes = [home for home, file in self._seen if _names(self._tree.contents[file]).computed]
            folders = list(dict.fromkeys([*homes, *self._homes, *self.folders]))
            for name in _strings(b"\n".join([text, *self._tree.contents.values()])):
                self._add(self._find(name, folders, certain=False))

    def learn(self, preprocessed: bytes, others: Sequence[Path] = ()) -> None:
        """Add the files that the preprocessor's output names, but for those in the folders `others`."""
        names = (codecs.escape_decode(name)[0] for name in _LINE_MARKER.findall(preprocessed))
        entered = [path for path in map(Path, _decoded(names)) if path.parent not in others]
        with self._lock:
            self._add(path for path in entered if self._disk.is_file(path))
            if _ASSEMBLER_INCLUDE.search(preprocessed):
                self._guess(re.sub(rb"(?m)^#.*", b"", preprocessed))

    @property
    def snapshot(self) -> Snapshot:
        with self._lock:
            return Snapshot(dict(self._tree.contents))

    @contextmanager
    def copied(self) -> Iterator[Copy]:
        with cache.scratch() as folder:
            with self._lock:
                files = sorted((str(path), content) for path, content in self._tree.contents.items())
                whole = files, sorted(self._tree.links.items()), list(map(str, (*self._homes, *self.folders)))
                copy = Copy(folder / "copy", sorted(self._absolute), whole)
                self._tree.write(copy.root, lambda _, content: copy.redirected(content))
            yield copy
