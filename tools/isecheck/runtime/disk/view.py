"""The disk as one run sees it: each name and each file stays as it was when the run first looked.

Paths are kept as text here, since a run looks up thousands.
"""

import os
import stat
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from isecheck.errors import InputError
from isecheck.resources import shown

__all__ = ["Tree", "View", "current", "pinned", "under"]

_MAX_LINKS = 40
_MAX_MEBIBYTES = 256


def under(root: Path, path: Path) -> Path:
    """Where a copy at `root` has an absolute path."""
    return root.joinpath(*path.parts[1:])


@dataclass(frozen=True)
class _Route:
    """Where a path leads, and what it passes on the way."""

    end: str = "/"
    # A file type of `stat`, or 0 if nothing is there.
    kind: int = stat.S_IFDIR
    folders: tuple[str, ...] = ()
    links: tuple[tuple[str, str], ...] = ()


@dataclass
class Tree:
    """A part of the disk, in a copy of which each path leads where it does here."""

    # By real path.
    contents: dict[Path, bytes] = field(default_factory=dict)
    folders: set[str] = field(default_factory=set)
    links: dict[str, str] = field(default_factory=dict)

    def write(self, root: Path, edit: Callable[[Path, bytes], bytes]) -> None:
        root.mkdir()
        for folder in sorted(self.folders):
            Path(f"{root}{folder}").mkdir()
        for path, content in self.contents.items():
            under(root, path).write_bytes(edit(path, content))
        for link, target in self.links.items():
            to_the_root = "./" + "../" * (link.count("/") - 1) if target.startswith("/") else ""
            Path(f"{root}{link}").symlink_to(to_the_root + target.lstrip("/"))


class View:
    def __init__(self) -> None:
        self._routes: dict[str, _Route] = {"": _Route()}
        self._contents: dict[str, bytes] = {}
        # What the run's verdicts rest on: files by real path, links with their real targets,
        # names at which a new file would be read, and folders with the sources that they held.
        self.files: dict[Path, bytes] = {}
        self.links: dict[Path, Path] = {}
        self.absent: set[Path] = set()
        self.listings: dict[Path, list[str]] = {}

    def _step(self, start: _Route, name: str, depth: int) -> _Route:
        parent = start.end.rstrip("/")
        if start.kind != stat.S_IFDIR or depth > _MAX_LINKS:
            return _Route(f"{parent}/{name}", 0, start.folders, start.links)
        if name in ("", ".", ".."):
            end = parent.rpartition("/")[0] if name == ".." else parent
            return _Route(end or "/", start.kind, start.folders, start.links)
        path = f"{parent}/{name}"
        # After a link or "..", the same name may have been seen already under its real path.
        own = self._routes.get(path) or self._routes.setdefault(path, self._look(path, depth))
        return _Route(own.end, own.kind, (*start.folders, *own.folders), (*start.links, *own.links))

    def _look(self, path: str, depth: int) -> _Route:
        """What is at a path whose folder is real."""
        parent = self._route(path.rpartition("/")[0])
        try:
            kind = stat.S_IFMT(os.lstat(path).st_mode)
            target = os.readlink(path) if kind == stat.S_IFLNK else None  # noqa: PTH115 - keeps the text
        except (OSError, ValueError):
            kind, target = 0, None
        if target is None:
            return _Route(path, kind, (*parent.folders, path) if kind == stat.S_IFDIR else parent.folders)
        route = _Route("/" if target.startswith("/") else parent.end, stat.S_IFDIR, parent.folders)
        for name in target.split("/"):
            route = self._step(route, name, depth + 1)
        return _Route(route.end, route.kind, route.folders, ((path, target), *route.links))

    def _route(self, path: str) -> _Route:
        if path not in self._routes:
            route = self._routes[""]
            for name in path.split("/")[1:]:
                route = self._step(route, name, 0)
                route = _Route(route.end, route.kind, tuple(dict.fromkeys(route.folders)), route.links)
            self._routes.setdefault(path, route)
        return self._routes[path]

    def _to(self, path: Path) -> _Route:
        return self._route(str(path.absolute()))

    def is_file(self, path: Path) -> bool:
        return self._to(path).kind == stat.S_IFREG

    def is_folder(self, path: Path) -> bool:
        return self._to(path).kind == stat.S_IFDIR

    def real(self, path: Path) -> Path:
        return Path(self._to(path).end)

    def follow(self, path: Path) -> Path:
        """The real path, for a verdict that rests on where the links lead."""
        for link, _ in self._to(path).links:
            self.links[Path(link)] = Path(self._route(link).end)
        return self.real(path)

    def content(self, path: Path) -> bytes:
        """Of a regular file. Raises InputError."""
        real = self._to(path).end
        if real not in self._contents:
            try:
                if Path(real).stat().st_size > _MAX_MEBIBYTES << 20:
                    raise InputError(f"{shown(path)}: larger than the limit of {_MAX_MEBIBYTES} MiB")
                self._contents.setdefault(real, Path(real).read_bytes())
            except OSError as error:
                raise InputError(f"{shown(path)}: {error.strerror}") from error
        return self._contents[real]

    def read(self, path: Path) -> bytes:
        """The content, for a verdict that rests on it."""
        return self.files.setdefault(self.follow(path), self.content(path))

    def adopt(self, files: Mapping[Path, bytes]) -> None:
        """Take these files as another reader found them."""
        for path, content in files.items():
            self._contents.setdefault(str(self.follow(path)), content)

    def expect_absent(self, path: Path) -> None:
        if not self._to(path).kind:
            self.absent.add(self.follow(path))

    def extend(self, tree: Tree, paths: Iterable[Path]) -> None:
        """Add these files and folders, and the way to each."""
        for path in paths:
            route = self._to(path)
            tree.folders.update(route.folders)
            tree.links.update(route.links)
            if route.kind == stat.S_IFREG:
                tree.contents[Path(route.end)] = self.content(path)


_views: list[View] = []


def current() -> View:
    """The run's view. Outside a run, each call looks afresh."""
    return _views[-1] if _views else View()


@contextmanager
def pinned() -> Iterator[None]:
    _views.append(View())
    try:
        yield
    finally:
        _views.pop()
