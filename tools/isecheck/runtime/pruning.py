"""Measures the cache and drops entries from it. Whatever isecheck did not write there is left alone."""

import re
import shutil
import time
import uuid
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from isecheck.runtime import leases
from isecheck.runtime.cache import SEAL

__all__ = ["CacheEntry", "Pruned", "entries", "prune"]

_KEY = "[0-9a-f]{32}"
_ENTRY = re.compile(_KEY)
_DROPPED = re.compile(rf"\.{_KEY}\.dropped")
_PARTIAL = re.compile(rf"\.{_KEY}\.partial")
_LOCK = re.compile(rf"\.{_KEY}\.lock")


@dataclass(frozen=True)
class CacheEntry:
    folder: Path
    size: int
    last_used: float

    @property
    def kind(self) -> str:
        return self.folder.parent.name


@dataclass(frozen=True)
class Pruned:
    dropped: list[CacheEntry]
    # Those that would have gone too, if no running job held them.
    in_use: list[CacheEntry]


def _named(root: Path, pattern: re.Pattern[str]) -> list[Path]:
    found = (path for path in root.glob("*/*") if pattern.fullmatch(path.name))
    return [path for path in found if not path.is_symlink() and not path.parent.is_symlink()]


def entries(root: Path) -> list[CacheEntry]:
    """The longest unused come first."""
    found = []
    for folder in _named(root, _ENTRY):
        with suppress(OSError):
            if (folder / SEAL).is_file():
                size = sum(path.lstat().st_size for path in folder.rglob("*") if path.is_file())
                found.append(CacheEntry(folder, size, folder.stat().st_mtime))
    return sorted(found, key=lambda entry: entry.last_used)


def _drop(folder: Path) -> None:
    folder.rename(folder.with_name(f".{uuid.uuid4().hex}.dropped"))


def _sweep(root: Path) -> None:
    """What builds leave behind. Only safe while nothing uses the cache."""
    for partial in _named(root, _PARTIAL):
        _drop(partial)
    for lock in _named(root, _LOCK):
        lock.unlink()


def prune(root: Path, older_than: float | None, max_size: int | None) -> Pruned:
    """Drop what has not been used for `older_than` seconds, then the longest unused down to `max_size`."""
    result, found = Pruned([], []), entries(root)
    if not root.is_dir():
        return result
    size = sum(entry.size for entry in found)
    with leases.oldest_lease(root) as held_since:
        for entry in found:
            with suppress(FileNotFoundError):
                last_used = entry.folder.stat().st_mtime
                too_old = older_than is not None and last_used <= time.time() - older_than
                if not too_old and (max_size is None or size <= max_size):
                    continue
                if held_since is not None and last_used >= held_since:
                    result.in_use.append(entry)
                    continue
                _drop(entry.folder)
                result.dropped.append(entry)
                size -= entry.size
        if held_since is None:
            _sweep(root)
    # Deleting is slow, so jobs need not wait for it.
    for folder in _named(root, _DROPPED):
        shutil.rmtree(folder, ignore_errors=True)
    return result
